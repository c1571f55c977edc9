"""A tuning session: survey the problems, race strategies on them, and cover them with slices."""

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
from hammer.strategies.strategy import WORK_PER_SECOND, Schedule, Slice, Strategy
from hammer.strategies.widths import narrowed
from hammer.tuning.cover import Piece, cost, cover, covered
from hammer.tuning.evaluation import Measurement, Trial, run_trial
from hammer.tuning.folds import Folds
from hammer.tuning.scores import Scores
from hammer.tuning.space import ModelUse, Space
from hammer.tuning.successive_halving import SuccessiveHalving

SURVEY_WORK_SHARE = 0.2  # Of a usual run. What falls within it is easy.
SURVEY_TIME_SHARE = 0.4  # Of the budget. Problems not surveyed by then wait for the next session.
LEAST_SLICE_SHARE = 0.25  # Of a usual run.
SEARCH_TIME_SHARE = 0.9  # Of the time limit. The rest is for starting, reading and checking.
COMPLETE_DELAY = 10  # The complete slice comes once this many times its cost has been spent.


@dataclass(frozen=True)
class Aim:
    time_limit: float  # Of the schedule.
    run_work: int
    single: bool
    starts: Sequence[Strategy]
    models: Sequence[Folds]
    seed: int


class Tuner:
    def __init__(
        self, problems: Sequence[Path], aim: Aim, log: Log, pool: Pool, warn: Callable[[str], None]
    ) -> None:
        self.ledger = Scores(problems, aim.run_work)
        self._aim, self._log, self._pool, self._warn = aim, log, pool, warn
        self._chance = random.Random(f"{aim.seed}/{len(log.runs)}")
        self._models = {folds.name: folds for folds in aim.models}
        self._space = Space(self._chance, [ModelUse(m.name, m.guides, m.ranks) for m in aim.models])
        self._shipped: dict[Path, Shipped] = {}
        self._unseen = {folds.name: self._unseen_by(folds) for folds in aim.models}
        self._complete = log.number(load_strategy(COMPLETE))
        self._starts = list(dict.fromkeys(map(log.number, self._starting_strategies())))
        for run in log.runs:
            self.ledger.add(run)

    def explore(self, seconds: float) -> Iterator[Run]:
        """Yields each run once it is in the log."""
        ledger, started = self.ledger, time.monotonic()
        places = {path: place for place, path in enumerate(ledger.problems)}
        surveyor = self._log.number(Space(self._chance).tidy(self._aim.starts[0]))  # No models.
        work = max(1, int(self._aim.run_work * SURVEY_WORK_SHARE))
        waiting = [path for path, place in places.items() if not ledger.surveyed[place]]
        self._chance.shuffle(waiting)
        survey = ((Piece(surveyor, work), path, False) for path in waiting)
        racing = SuccessiveHalving(
            self._log, ledger, self._space, self._chance, self._aim.single, self._may_meet
        )
        # Only a problem's first proof is checked: that is where an unsound strategy would shine.
        races = (
            (Piece(strategy, work), ledger.problems[place], not ledger.solved[place])
            for strategy, place, work in racing.entries(self._starts)
        )
        for jobs, share in ((survey, SURVEY_TIME_SHARE), (races, 1)):
            for run in self._run_all(jobs, started + seconds * share):
                racing.running[run.strategy] -= jobs is races
                if run.outcome == "unreadable":
                    ledger.dismissed[places[Path(run.problem)]] = True
                else:
                    self._log.add(run)
                    ledger.add(run)
                    yield run

    def best_single(self) -> int:
        standing = self.ledger.standing(len(self._log.strategies), prize_rarity=False)
        field = [n for n in self._allowed() if standing.runs[n]] or self._starts
        return max(field, key=list(standing.sure_merit).__getitem__)

    def pieces(self) -> list[Piece]:
        """The best schedule that the log supports."""
        if not self.ledger.wins:
            raise InputError("no problem has been proved yet: allow more time, or longer runs")
        if self._aim.single:
            return [Piece(self.best_single(), self._aim.run_work)]
        costs = self.ledger.costs(len(self._log.strategies))
        wins = {n: self.ledger.wins[n] for n in self._allowed() if n in self.ledger.wins}
        least = max(1, int(self._aim.run_work * LEAST_SLICE_SHARE))
        budget = self._aim.time_limit * SEARCH_TIME_SHARE * WORK_PER_SECOND
        pieces = cover(wins, costs, budget, least) or [Piece(self.best_single(), least)]
        if all(piece.strategy != self._complete for piece in pieces):
            complete = Piece(self._complete, least)
            ends = np.cumsum([cost(piece, costs) for piece in pieces])
            place = np.searchsorted(ends, COMPLETE_DELAY * cost(complete, costs))
            pieces.insert(int(place) + 1, complete)
        return pieces

    def schedule(self, pieces: Sequence[Piece]) -> Schedule:
        slices = tuple(Slice(self._log.strategies[number], work) for number, work in pieces)
        return Schedule.of(slices[0].strategy) if self._aim.single else Schedule("", slices)

    def known_wins(self, pieces: Iterable[Piece]) -> int:
        return len({problem for piece in pieces for problem in covered(piece, self.ledger.wins)})

    def examine(
        self, pieces: Sequence[Piece], problems: Sequence[Path], seconds: float
    ) -> tuple[int, int]:
        """How many slices there was time to run on other problems, and how many they proved."""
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
        """With models, each start gets each of them, unless it has one already.

        With a premise selector, each also comes cut to one of several widths.
        """
        starts = list(self._aim.starts)
        if self._space.ranks:
            starts[:0] = narrowed(each for each in starts if not each.ranks)
        guides = [folds.name for folds in self._aim.models if folds.guides]
        for strategy in starts:
            if strategy.model in guides or not guides:
                yield self._space.tidy(strategy)
                continue
            for name in guides:
                yield self._space.tidy(replace(strategy, guidance="coop", model=name))

    def _unseen_by(self, folds: Folds) -> NDArray[np.bool_]:
        unseen = np.array([bool(folds.stranger_to(path)) for path in self.ledger.problems])
        if not unseen.any():
            raise InputError(
                f"the model {folds.name} was trained on all these problems: train two more on "
                f"disjoint folds, and give --model {folds.name}=A,B"
            )
        if seen := np.count_nonzero(~unseen):
            self._warn(f"{folds.name} will not run on the {seen} problems that it was trained on")
        return unseen

    def _may_meet(self, strategy: Strategy) -> NDArray[np.bool_]:
        unseen = np.ones(len(self.ledger.problems), dtype=bool)
        for name in strategy.models:
            unseen &= self._unseen[name]
        return unseen

    def _stand_ins(self, strategy: Strategy, problem: Path) -> dict[str | None, Path | None]:
        """For each of the strategy's models, the folder of one that never saw the problem."""
        bundles = {name: self._models[name].stranger_to(problem) for name in strategy.models}
        return {name: bundle.folder if bundle else None for name, bundle in bundles.items()}

    def _ship(self, path: Path) -> Shipped:
        if path not in self._shipped:
            self._shipped[path] = self._pool.ship(path)
        return self._shipped[path]

    def _run_all(self, jobs: Iterator[tuple[Piece, Path, bool]], deadline: float) -> Iterator[Run]:
        """A job is a slice, a problem, and whether to check a proof."""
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
