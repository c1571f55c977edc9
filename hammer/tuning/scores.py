"""What the runs so far say about problems and strategies.

Strategies meet different problems, so their wins cannot be compared directly. A strategy's
*merit* is what it scored over what the other strategies score on the same problems. A problem's
first run is its survey: it only tells whether the problem is easy, and is not scored.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hammer.runs.tuning_log import Run

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

# What is believed of a problem before its runs, and how many runs that belief is worth.
EASY_PRIOR, HARD_PRIOR, PRIOR_RUNS = 0.9, 0.1, 3
PRIOR_SCORE = 3.0  # Shrinks the merit of a strategy with few runs towards 1.
SIZE_CLASSES = 10
SPEED_BONUS = 0.2  # A win scores this much more for each factor e of work saved.
COST_EXPONENT = 0.25  # About how the number of hard problems solved grows with time.


@dataclass(frozen=True)
class Standing:
    """The scores of all strategies, in arrays with one entry for each."""

    runs: Integers
    scored: Floats
    expected: Floats

    @property
    def merit(self) -> Floats:
        return (self.scored + PRIOR_SCORE) / (self.expected + PRIOR_SCORE)

    @property
    def sure_merit(self) -> Floats:
        """The merit, less a margin for luck that shrinks as a strategy has more runs."""
        spread = float(np.std(self.merit[self.runs > 0])) if self.runs.any() else 0.0
        return self.merit - 2 * spread / np.sqrt(1 + self.runs / 8)


@dataclass(frozen=True)
class Costs:
    """Per strategy, a slice takes `setup + pace * work` microseconds."""

    setup: Floats
    pace: Floats


class Scores:
    def __init__(self, problems: Sequence[Path], run_work: int) -> None:
        self.problems = problems
        self.run_work = run_work
        size = len(problems)
        self.surveyed = np.zeros(size, dtype=bool)
        self.easy = np.zeros(size, dtype=bool)
        self.dismissed = np.zeros(size, dtype=bool)  # Unreadable, or no theorem.
        self.tries = np.zeros(size)
        self.win_counts = np.zeros(size)
        self.least_work = np.full(size, np.inf)
        self.wins: dict[int, dict[int, int]] = {}  # Strategy, problem, work.
        self.disproofs: dict[int, dict[int, int]] = {}  # The same for showing it is no theorem.
        # Strategy, problem, and the work within which no other run can tell anything new.
        self.reached: dict[int, dict[int, float]] = {}
        self.spent = np.zeros(size)  # CPU microseconds.
        self.tried: dict[int, list[int]] = {}
        # A broken link is named and dismissed at its first run, like any unreadable problem.
        sizes = [path.stat().st_size if path.exists() else 0 for path in problems]
        by_size = np.argsort(sizes, kind="stable")
        self._size_classes = np.argsort(by_size) * SIZE_CLASSES // max(1, size)
        self._places = {str(path): place for place, path in enumerate(problems)}
        # Columns: strategy, problem, score (negative for a survey), work, setup, search.
        self._table = np.empty((1024, 6))
        self._size = 0

    def add(self, run: Run) -> None:
        problem = self._places.get(run.problem)
        if problem is None:
            return
        self.dismissed[problem] |= run.outcome == "disproved"
        if run.outcome == "disproved":
            self.disproofs.setdefault(run.strategy, {})[problem] = run.work
        self.reach(run.strategy, problem, run.work if run.outcome == "work_limit" else np.inf)
        self.spent[problem] += run.setup + run.search
        score = 0.0
        if run.won:
            self.wins.setdefault(run.strategy, {})[problem] = run.work
            self.least_work[problem] = min(self.least_work[problem], run.work)
            saved = np.log(self.run_work / max(1, run.work))
            score = float(np.clip(1 + SPEED_BONUS * saved, 0.5, 1.5))
        if self.surveyed[problem]:
            self.tries[problem] += 1
            self.win_counts[problem] += run.won
            self.tried.setdefault(run.strategy, []).append(problem)
        else:
            self.surveyed[problem], self.easy[problem], score = True, run.won, -1
        if self._size == len(self._table):
            self._table = np.concatenate([self._table, self._table])
        self._table[self._size] = run.strategy, problem, score, run.work, run.setup, run.search
        self._size += 1

    def reach(self, strategy: int, problem: int, work: float) -> None:
        reached = self.reached.setdefault(strategy, {})
        reached[problem] = max(work, reached.get(problem, 0))

    @property
    def solved(self) -> NDArray[np.bool_]:
        return np.asarray(np.isfinite(self.least_work))

    def win_rates(self) -> Floats:
        return (self.win_counts + PRIOR_RUNS * self._priors()) / (self.tries + PRIOR_RUNS)

    def hopes(self) -> Floats:
        """Returns a factor for each problem: below 1 if it is open, and so are most of its size."""
        hard, classes = self.surveyed & ~self.easy, self._size_classes
        overall = (np.count_nonzero(hard & self.solved) + 1) / (np.count_nonzero(hard) + 2)
        fallen = np.bincount(classes, hard & self.solved) + PRIOR_RUNS * overall
        rates = fallen / (np.bincount(classes, hard) + PRIOR_RUNS)
        return np.where(self.solved, 1, rates[classes] / rates.max())

    def standing(self, strategies: int, prize_rarity: bool) -> Standing:
        """Scores each strategy.

        `prize_rarity` favours those that prove what the others cannot, as a schedule needs.
        """
        rows = self._table[: self._size]
        rows = rows[rows[:, 2] >= 0]
        strategy, problem, score = rows[:, 0].astype(int), rows[:, 1].astype(int), rows[:, 2]
        totals = np.bincount(problem, score, len(self.problems)) + PRIOR_RUNS * self._priors()
        others = (totals[problem] - score) / (self.tries[problem] - 1 + PRIOR_RUNS)
        value = np.sqrt(0.4 / (0.1 + others)) if prize_rarity else np.ones(len(rows))
        costs = self.costs(strategies)
        typical = costs.setup + costs.pace * self.run_work
        handicap = (typical / np.median(typical)) ** COST_EXPONENT
        return Standing(
            np.bincount(strategy, minlength=strategies),
            np.bincount(strategy, value * score, strategies) / handicap,
            np.bincount(strategy, value * others, strategies).astype(float),
        )

    def costs(self, strategies: int) -> Costs:
        """Estimates each strategy's costs.

        They are shrunk towards the mean of all strategies, as if by two more runs.
        """
        rows = self._table[: self._size]
        strategy = rows[:, 0].astype(int)

        def total(column: int) -> Floats:
            prior = 2 * (rows[:, column].sum() + 1) / (len(rows) + 1)
            return np.asarray(np.bincount(strategy, rows[:, column], strategies) + prior)

        runs = np.bincount(strategy, minlength=strategies) + 2
        return Costs(total(4) / runs, total(5) / total(3))

    def _priors(self) -> Floats:
        return np.where(self.easy, EASY_PRIOR, HARD_PRIOR)
