"""The finite model finder as an engine. Each of its slices goes on where the last one paused."""

from hammer import _prover
from hammer.countermodels.structure import Steps, Structure
from hammer.search.engines.interface import Counts, Finding, Limits, Outcome, Satisfied
from hammer.search.prepared_problem import PreparedProblem
from hammer.strategies.strategy import Strategy, split_seed

# A paused search stays in memory beside the slices that run meanwhile.
_MEMORY_SHARE = 4
_DEFAULT_MEMORY = 1 << 30
# A model must satisfy every premise, and interpret every symbol.
_KEEP_EVERYTHING = {
    "sine_tolerance": 0,
    "premise_limit": 0,
    "remove_unused": False,
    "unfold_definitions": False,
}


class ModelFinder:
    """An `Engine`. Where it is paused makes no difference to the model that it finds."""

    def __init__(
        self, prepared: PreparedProblem, strategy: Strategy, control: _prover.Control
    ) -> None:
        self._prepared, self._strategy, self._control = prepared, strategy, control
        self._work = 0

    def run(self, limits: Limits) -> Finding:
        # Taking the search out keeps it from other threads, which then start their own.
        name = split_seed(self._strategy.name)[0]
        steps, due = self._prepared.paused.pop(name, (None, 0))
        steps = steps or self._search(limits.memory)
        try:
            while not limits.work or self._work + due <= limits.work:
                if self._control.stopped:
                    return Finding(Outcome.STOPPED)
                self._work += due
                due = next(steps)
        except StopIteration as end:
            self._prepared.paused[name] = steps, 0
            if end.value is None:
                return Finding(Outcome.GAVE_UP)
            return Finding(Outcome.SATISFIED, Satisfied(end.value))
        except MemoryError:
            self._prepared.paused[name] = steps, 0
            return Finding(Outcome.GAVE_UP)
        self._prepared.paused.setdefault(name, (steps, due - (limits.work - self._work)))
        self._work = limits.work
        return Finding(Outcome.WORK_LIMIT)

    def _search(self, memory: int) -> Steps[Structure | None]:
        problem, memory = self._prepared.problem, (memory or _DEFAULT_MEMORY) // _MEMORY_SHARE
        if problem.needs_translation:
            from hammer.countermodels import typed

            return typed.find_model(problem, memory, self._control)
        from hammer.countermodels import first_order

        options = Strategy("", (), {**self._strategy.options, **_KEEP_EVERYTHING}).native()
        return first_order.find_model(problem, options, memory, self._control)

    def counts(self) -> Counts:
        return Counts(work=self._work)

    def watchlist_progress(self) -> tuple[tuple[str, int, int], ...]:
        return ()
