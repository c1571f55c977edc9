"""A tuning session surveys the problems, compares strategies on them, and builds a schedule."""

import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hammer.errors import InputError
from hammer.runs.pool import Failure, Pool, Shipped
from hammer.runs.tuning_log import Log, Run
from hammer.search.plan import COMPLETE
from hammer.strategies.catalog import load_strategy
from hammer.strategies.strategy import WORK_PER_SECOND, Schedule, Strategy, Value
from hammer.strategies.widths import narrowed, with_cutoffs
from hammer.tuning.cover import LoggedSlice, cost, cover, covered
from hammer.tuning.evaluation import Measurement, Trial, run_trial
from hammer.tuning.folds import Folds
from hammer.tuning.scores import Scores
from hammer.tuning.space import ModelUse, Space
from hammer.tuning.successive_halving import Entry, SuccessiveHalving
from hammer.tuning.tail import Tail
from hammer.tuning.tiers import Tier, later_tiers, long_runs, tiered_schedule

SURVEY_WORK_SHARE = 0.2  # Of a usual run. A problem that is proved within it counts as easy.
SURVEY_TIME_SHARE = 0.4  # Of the budget. Problems not surveyed by then wait for the next session.
LEAST_SLICE_SHARE = 0.25  # Of a usual run.
SEARCH_TIME_SHARE = 0.9  # Of the time limit. The rest is for starting, reading and checking.
COMPLETE_DELAY = 10  # The complete slice comes once this many times its cost has been spent.

_Job = tuple[LoggedSlice, Path, bool]  # A slice, a problem, and whether to check a proof.


@dataclass(frozen=True)
class Objective:
    """What the tuner is asked to find, and what it may start from."""

    time_limit: float  # Of the schedule.
    run_work: int
    single: bool
    starts: Sequence[Strategy]
    models: Sequence[Folds]
    seed: int
    translates: bool = False  # Whether some of the problems go beyond first-order logic.
    computes: bool = False  # Whether some have arithmetic.
    tiers: Sequence[Tier] = ()  # Those after the first, which lasts for `time_limit`.
    tail_share: float = 0.0  # Of the time, for the problems that the first tier misses.
    long_runs: int = 0  # At most this many strategies of a schedule with tiers become long runs.


def with_model(strategy: Strategy, model: str) -> Strategy:
    """The options' defaults are the ENIGMA paper's, which prove fewer than these."""
    options: dict[str, Value] = {"model_ranking": "probability", "model_share": 0.8}
    return replace(strategy, guidance="coop", model=model, options={**options, **strategy.options})


class Tuner:
    def __init__(
        self,
        problems: Sequence[Path],
        objective: Objective,
        log: Log,
        pool: Pool,
        warn: Callable[[str], None],
    ) -> None:
        self.scores = Scores(problems, objective.run_work)
        self._objective, self._log, self._pool, self._warn = objective, log, pool, warn
        self._chance = random.Random(f"{objective.seed}/{len(log.runs)}")
        self._models = {folds.name: folds for folds in objective.models}
        self._uses = [ModelUse(m.name, m.guides, m.ranks) for m in objective.models]
        instantiates = any(each["engine"] == "instantiation" for each in objective.starts)
        self._space = self._new_space(instantiates)
        self._shipped: dict[Path, Shipped] = {}
        self._unseen = {folds.name: self._unseen_by(folds) for folds in objective.models}
        self._complete = log.number(load_strategy(COMPLETE))
        self._starts = list(dict.fromkeys(map(log.number, self._starting_strategies())))
        for run in log.runs:
            self.scores.add(run)

    def explore(self, seconds: float) -> Iterator[Run]:
        """Yields each run once it is in the log."""
        scores, started = self.scores, time.monotonic()
        places = {path: place for place, path in enumerate(scores.problems)}
        without_models = Space(self._chance)
        surveyor = self._log.number(without_models.tidy(self._objective.starts[0]))
        work = max(1, int(self._objective.run_work * SURVEY_WORK_SHARE))
        waiting = [path for path, place in places.items() if not scores.surveyed[place]]
        self._chance.shuffle(waiting)
        survey = ((LoggedSlice(surveyor, work), path, False) for path in waiting)
        halving = SuccessiveHalving(
            self._log, scores, self._space, self._chance, self._objective.single, self._may_meet
        )
        tail_share = self._objective.tail_share if self._objective.tiers else 0
        stages: list[tuple[Iterator[_Job], float]] = [(survey, SURVEY_TIME_SHARE)]
        if tail_share < 1:
            stages.append((self._jobs(halving.entries(self._starts)), 1 - tail_share))
        if tail_share > 0:
            stages.append((self._jobs(self._tail().entries()), 1))
        for jobs, share in stages:
            for run in self._run_all(jobs, started + seconds * share):
                halving.running[run.strategy] -= jobs is not survey
                if run.outcome == "unreadable":
                    scores.dismissed[places[Path(run.problem)]] = True
                else:
                    self._log.add(run)
                    scores.add(run)
                    yield run

    def _jobs(self, entries: Iterator[Entry]) -> Iterator[_Job]:
        """Only a problem's first proof is checked: an unsound strategy would gain most there."""
        scores = self.scores
        for strategy, place, work in entries:
            yield LoggedSlice(strategy, work), scores.problems[place], not scores.solved[place]

    def _new_space(self, instantiates: bool) -> Space:
        aim = self._objective
        return Space(self._chance, self._uses, aim.translates, instantiates, aim.computes)

    def _tail(self) -> Tail:
        space = self._new_space(instantiates=True)
        longest = max(tier.longest_work for tier in self._objective.tiers)

        def first_tier() -> list[LoggedSlice]:
            return self.pieces() if self.scores.wins else []

        return Tail(
            self._log, self.scores, space, self._chance, longest, first_tier, self._may_meet
        )

    def best_single(self) -> int:
        standing = self.scores.standing(len(self._log.strategies), prize_rarity=False)
        candidates = [n for n in self._allowed() if standing.runs[n]] or self._starts
        return max(candidates, key=list(standing.sure_merit).__getitem__)

    def pieces(self) -> list[LoggedSlice]:
        """Returns the slices of the best first tier that the log supports."""
        if not self.scores.wins:
            raise InputError("no problem has been proved yet: allow more time, or longer runs")
        if self._objective.single:
            return [LoggedSlice(self.best_single(), self._objective.run_work)]
        costs, wins = self.scores.costs(len(self._log.strategies)), self._wins()
        least = max(1, int(self._objective.run_work * LEAST_SLICE_SHARE))
        budget = self._objective.time_limit * SEARCH_TIME_SHARE * WORK_PER_SECOND
        pieces = cover(wins, costs, budget, least) or [LoggedSlice(self.best_single(), least)]
        if all(piece.strategy != self._complete for piece in pieces):
            complete = LoggedSlice(self._complete, least)
            ends = np.cumsum([cost(piece, costs) for piece in pieces])
            place = np.searchsorted(ends, COMPLETE_DELAY * cost(complete, costs))
            pieces.insert(int(place) + 1, complete)
        return pieces

    def tiers(self) -> list[list[LoggedSlice]]:
        """Returns the slices of each tier. The work of each is that of a search from the start."""
        first, strategies = self.pieces(), self._log.strategies
        # The finder's disproofs count too. Saturation's are the job of the complete slice.
        disproofs = self.scores.disproofs.items()
        wins = self._wins() | {
            n: won for n, won in disproofs if strategies[n]["engine"] == "finder"
        }
        costs = self.scores.costs(len(strategies))
        return [first, *later_tiers(first, self._objective.tiers, wins, costs)]

    def schedule(self, *tiers: Sequence[LoggedSlice]) -> Schedule:
        strategies = self._log.strategies
        if self._objective.single:
            return Schedule.of(strategies[tiers[0][0].strategy])
        wins = {
            n: won for n, won in self._wins().items() if strategies[n]["engine"] == "saturation"
        }
        return tiered_schedule(tiers, long_runs(tiers, wins, self._objective.long_runs), strategies)

    def _wins(self) -> dict[int, dict[int, int]]:
        return {n: self.scores.wins[n] for n in self._allowed() if n in self.scores.wins}

    def known_wins(self, pieces: Iterable[LoggedSlice]) -> int:
        return len({problem for piece in pieces for problem in covered(piece, self.scores.wins)})

    def examine(
        self, pieces: Sequence[LoggedSlice], problems: Sequence[Path], seconds: float
    ) -> tuple[int, int]:
        """Runs the slices on other problems.

        Returns how many slices there was time for, and how many problems they proved.
        """
        deadline, unproved = time.monotonic() + seconds, set(problems)
        for done, piece in enumerate(pieces):
            strategy = self._log.strategies[piece.strategy]
            fair = [p for p in sorted(unproved) if all(self._stand_ins(strategy, p).values())]
            runs = list(self._run_all(((piece, path, True) for path in fair), deadline))
            if len(runs) < len(fair):
                return done, len(problems) - len(unproved)
            unproved -= {Path(run.problem) for run in runs if run.won}
        return len(pieces), len(problems) - len(unproved)

    def _allowed(self) -> list[int]:
        return [n for n, each in enumerate(self._log.strategies) if self._space.allows(each)]

    def _starting_strategies(self) -> Iterator[Strategy]:
        """Yields the strategies to start from.

        A start that has none of the given models comes once with each of them. If a model ranks
        premises, each start also comes limited to one of several widths, and by a cut-off.
        """
        starts = list(self._objective.starts)
        if self._space.ranks:
            whole = [each for each in starts if not each.ranks]
            starts[:0] = *with_cutoffs(whole), *narrowed(whole)
        guides = [folds.name for folds in self._objective.models if folds.guides]
        for strategy in starts:
            if strategy.model in guides or not guides:
                yield self._space.tidy(strategy)
                continue
            for name in guides:
                yield self._space.tidy(with_model(strategy, name))

    def _unseen_by(self, folds: Folds) -> NDArray[np.bool_]:
        unseen = np.array([bool(folds.not_trained_on(path)) for path in self.scores.problems])
        if not unseen.any():
            raise InputError(
                f"the model {folds.name} was trained on all these problems: train two more on "
                f"disjoint folds, and give --model {folds.name}=A,B"
            )
        if seen := np.count_nonzero(~unseen):
            self._warn(f"{folds.name} will not run on the {seen} problems that it was trained on")
        return unseen

    def _may_meet(self, strategy: Strategy) -> NDArray[np.bool_]:
        unseen = np.ones(len(self.scores.problems), dtype=bool)
        for name in strategy.models:
            unseen &= self._unseen[name]
        return unseen

    def _stand_ins(self, strategy: Strategy, problem: Path) -> dict[str | None, Path | None]:
        """Maps each of the strategy's models to the folder of one that never saw the problem."""
        bundles = {name: self._models[name].not_trained_on(problem) for name in strategy.models}
        return {name: bundle.folder if bundle else None for name, bundle in bundles.items()}

    def _ship(self, path: Path) -> Shipped:
        if path not in self._shipped:
            self._shipped[path] = self._pool.ship(path)
        return self._shipped[path]

    def _run_all(self, jobs: Iterator[_Job], deadline: float) -> Iterator[Run]:
        labels: dict[int, tuple[int, Path, list[Path | None]]] = {}

        def trials() -> Iterator[Trial]:
            while time.monotonic() < deadline and (job := next(jobs, None)):
                (number, work), path, check = job
                strategy = self._log.strategies[number]
                stand_ins = self._stand_ins(strategy, path)
                folders = [stand_ins.get(strategy.model), stand_ins.get(strategy.selector)]
                model, selector = (self._ship(folder) if folder else None for folder in folders)
                trial = Trial(strategy, model, self._ship(path), work, check, selector)
                labels[id(trial)] = number, path, folders
                yield trial

        for trial, answer in self._pool.run(run_trial, trials()):
            number, path, folders = labels.pop(id(trial))
            if isinstance(answer, Failure):
                answer = Measurement("failed", message=f"s{number} on {path}: {answer.message}")
            if answer.message:
                self._warn(answer.message)
            model, selector = (str(folder) if folder else None for folder in folders)
            yield Run(number, str(path), *answer[:4], model, selector)
