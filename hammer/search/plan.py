"""Decides which slices a request runs: which schedule, with which models, and in what order.

A schedule repeats until the time is up. Each round doubles the work and changes the seeds, as a
shuffled search often succeeds where a longer one would not. Nothing here reads the clock.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from hammer.errors import InputError
from hammer.guidance.bundle import Bundle, load_bundle
from hammer.guidance.premise_ranker import has_ranker, load_ranker
from hammer.reading import Problem
from hammer.search.defaults import (
    countermodel_shares,
    default_model,
    default_rule,
    default_schedule,
)
from hammer.search.request import Request
from hammer.strategies.catalog import load_schedule, shipped_names, shipped_schedule
from hammer.strategies.strategy import Schedule, Slice, Strategy, split_seed
from hammer.strategies.strategy_file import MAX_WORK, schedule_table

COMPLETE = "complete"
COUNTERMODELS, FINDER = "countermodels", "finder"
HEAD_START = 100_000  # Of work. An easy theorem does not pay for loading the model finder.
LATE_START = 800_000  # Of work. A small theorem that is still open then is seldom proved.
FIRST_NEW_SEED = 100  # The tuner draws only smaller seeds.


class Plan:
    """A request's choice of schedule and models.

    It is made before the problem is read, so that a bad name fails at once.
    """

    def __init__(self, request: Request) -> None:
        self._guidance = request.guidance
        model = request.model
        self._bundle = load_bundle(model) if isinstance(model, str) else model
        self._named = _named_schedule(request.strategy, self._bundle)
        self.seeks_countermodels = request.strategy is None  # A named schedule runs as it is.
        self._model_is_default = request.model_is_default
        self._learned = request.learned
        self._bundles: dict[str, Bundle] = {}
        for piece in self._named or ():
            self.guide(piece.strategy)

    def schedule(self, problem: Problem) -> Schedule:
        """Returns the slices of the first round. Each guided strategy in it has a model."""
        if self._model_is_default and self._bundle and not _suits(self._bundle, problem):
            self._bundle = self._named = None
        models = self._guidance != "none"
        schedule = _with_complete_strategy(self._named or self._default(problem, models))
        if self.seeks_countermodels and not schedule.endless:
            schedule = _with_countermodel_turns(schedule, *countermodel_shares(problem, models))
        if not any(self._lacks_model(piece.strategy) for piece in schedule):
            return schedule
        model = default_model(problem, split_seed(schedule.name)[0])
        slices = (
            replace(piece, strategy=replace(piece.strategy, model=model))
            if self._lacks_model(piece.strategy)
            else piece
            for piece in schedule
        )
        return replace(schedule, slices=tuple(slices))

    def guide(self, strategy: Strategy) -> tuple[Strategy, Bundle | None]:
        """Returns the strategy as it will run, and its model.

        The request's guidance and model take precedence over the strategy's own.
        """
        if self._guidance == "none" or _seeks_models(strategy):
            return replace(strategy, guidance="none", model=None, selector=None), None
        if self._bundle and has_ranker(self._bundle):
            strategy = replace(strategy, selector=None)
        elif strategy.selector is not None:
            load_ranker(self._load(strategy.selector))
        guidance = self._guidance or strategy.guidance
        if bundle := self._bundle:
            guidance = "coop" if guidance == "none" else guidance
        elif strategy.model:
            bundle = self._load(strategy.model)
        else:
            return strategy, None
        return replace(strategy, guidance=guidance, model=bundle.name), bundle

    def _default(self, problem: Problem, models: bool) -> Schedule:
        shipped = default_schedule(problem, models)
        if not self._learned or self._guidance or self._bundle:
            return shipped
        from hammer.search.learned import with_learned

        return with_learned(shipped, self._learned, problem)

    def _lacks_model(self, strategy: Strategy) -> bool:
        guided = (self._guidance or strategy.guidance) != "none"
        return guided and not (self._bundle or strategy.model or _seeks_models(strategy))

    def _load(self, name: str) -> Bundle:
        if name not in self._bundles:
            self._bundles[name] = load_bundle(name)
        return self._bundles[name]


def rounds(schedule: Schedule, cores: int, retired: set[int]) -> Iterator[tuple[int, Slice]]:
    """Yields the slices of all rounds, each with its place in the schedule.

    A place that the caller adds to `retired` does not come again. A single strategy runs once on
    each core, with different seeds.
    """
    seeds = count(FIRST_NEW_SEED)
    yield from enumerate(schedule)
    for number in range(1, cores) if schedule.endless else count(1):
        if len(retired) == len(schedule.slices):
            return
        for place, piece in enumerate(schedule):
            if place not in retired:
                work = min(piece.work << number, MAX_WORK)
                yield place, Slice(piece.strategy.reseeded(next(seeds)), work)


def _with_complete_strategy(schedule: Schedule) -> Schedule:
    """Only a complete strategy can show that a problem is no theorem, so a schedule needs one."""
    if schedule.endless or any(piece.strategy.complete for piece in schedule):
        return schedule
    complete = shipped_schedule(COMPLETE).slices[0].strategy
    added = Slice(complete, sum(piece.work for piece in schedule) // len(schedule.slices))
    return replace(schedule, slices=(*schedule.slices, added))


def _with_countermodel_turns(schedule: Schedule, early: float, late: float) -> Schedule:
    """Each turn comes once the slices before it have earned it. Those left over are dropped.

    In the later tiers the turns start again when they run out, each time with twice the work.
    """
    turns, repeats = list(shipped_schedule(COUNTERMODELS)), count(1)
    slices: list[Slice] = []
    proving = seeking = 0
    for piece in schedule:
        slices.append(piece)
        proving += piece.work
        share = early if proving < LATE_START or piece.tier > 1 else late
        if not turns and piece.tier > 1:
            factor = 1 << next(repeats)
            turns = [replace(x, work=x.work * factor) for x in shipped_schedule(COUNTERMODELS)]
        while turns and proving >= HEAD_START:
            if (with_turn := seeking + turns[0].work) > share * (proving + with_turn):
                break
            seeking = with_turn
            slices.append(turns.pop(0))
    return replace(schedule, slices=tuple(slices))


def _seeks_models(strategy: Strategy) -> bool:
    """Learned models know only which clauses lead to proofs."""
    return strategy["engine"] == "finder" or strategy.name.startswith(f"{COUNTERMODELS}:")


def _named_schedule(
    choice: str | Strategy | Schedule | None, bundle: Bundle | None
) -> Schedule | None:
    if isinstance(choice, str):
        return load_schedule(choice)
    if isinstance(choice, Strategy):
        return Schedule.of(choice)
    return _trained_for(bundle) if choice is None and bundle else choice


def _suits(bundle: Bundle, problem: Problem) -> bool:
    """A typed problem needs the translations and engines of its own schedule."""
    if not problem.needs_translation:
        return True
    return bundle.strategy_name == default_rule(problem, models=True).schedule


def _trained_for(bundle: Bundle) -> Schedule:
    """Returns the bundle's own schedule, under the shipped name as long as the two agree."""
    if not bundle.strategy_file.is_file():
        raise InputError(f"the model in {bundle.folder} has no {bundle.strategy_file.name}")
    own = load_schedule(str(bundle.strategy_file))
    if bundle.strategy_name in shipped_names():
        shipped = shipped_schedule(bundle.strategy_name)
        if schedule_table(shipped) == schedule_table(own):
            return shipped
    return own
