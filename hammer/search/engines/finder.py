"""The finite model finder as an engine. Each of its slices goes on where the last one paused."""

from hammer import _prover
from hammer.countermodels.structure import Steps, Structure
from hammer.countermodels.turns import SharedSearch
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
        name, new = split_seed(self._strategy.name)[0], SharedSearch(self._search(limits.memory))
        search = self._prepared.model_searches.setdefault(name, new)
        spent = search.advance(limits.work, self._control)
        self._work = min(spent, limits.work or spent)
        if search.ended:
            model, search.model = search.model, None  # If it cannot be checked, once is enough.
            return (
                Finding(Outcome.SATISFIED, Satisfied(model)) if model else Finding(Outcome.GAVE_UP)
            )
        if self._control.stopped:
            return Finding(Outcome.STOPPED)
        self._work = limits.work  # What the steps took more or less, the next turn makes up for.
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
