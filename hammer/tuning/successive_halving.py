"""Decides what to run next, so that few runs are wasted.

A new strategy meets a handful of problems that tell strategies apart. Only if it then stands in
the best part of its rung does it get more (asynchronous successive halving; Li et al., 2020). On
higher rungs the problems are those that few strategies or none have solved.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hammer.runs.tuning_log import Log
from hammer.strategies.strategy import Strategy
from hammer.tuning.breeding import Breeder
from hammer.tuning.scores import Floats, Scores, Standing
from hammer.tuning.space import Space


class Rung(NamedTuple):
    runs: int  # In all, once a strategy has finished the rung.
    thrift: float  # How strongly problems that many have solved are avoided.
    patience: int  # On open problems, the multiple of the usual work.


SCHEDULE_RUNGS = (
    Rung(6, 0, 1),
    Rung(16, 0.3, 1),
    Rung(40, 0.6, 1),
    Rung(100, 1, 2),
    Rung(220, 1, 3),
)
# A single strategy must keep the easy problems too. Most of its runs are on those, and cheap.
SINGLE_RUNGS = tuple(Rung(runs, 0, 1) for runs in (16, 48, 128, 320, 800))
PROMOTED_SHARE = 0.3
MOST_PROMOTED_SHARE = 0.4  # Once so many have left a rung, only an outstanding strategy follows.
OUTSTANDING = 0.75  # It has more merit than this share of those on the next rung.
LEAST_FRESH_SHARE = 0.12  # Of new strategies, those drawn afresh. At first all are.
FRESH_STRATEGIES = 50
LONGEST_WIN = 4  # Usual runs. A problem whose quickest proof takes more is treated as open.


class Entry(NamedTuple):
    strategy: int
    problem: int
    work: int


class SuccessiveHalving:
    def __init__(
        self,
        log: Log,
        scores: Scores,
        space: Space,
        chance: random.Random,
        single: bool,
        may_meet: Callable[[Strategy], NDArray[np.bool_]],
    ) -> None:
        """`may_meet` gives the problems that a strategy's model has not been trained on."""
        self.running: Counter[int] = Counter()  # By strategy. The caller counts answers off.
        self._log, self._scores = log, scores
        self._breeder = Breeder(log, space, chance, single)
        self._single, self._may_meet = single, may_meet
        self._rungs = SINGLE_RUNGS if single else SCHEDULE_RUNGS
        self._random = np.random.default_rng(chance.getrandbits(64))
        self._exhausted: set[int] = set()

    def entries(self, starts: Sequence[int]) -> Iterator[Entry]:
        """Yields runs for as long as any problem is worth one. The starts skip the lowest rung."""
        waiting = list(starts)
        while self._interest(self._rungs[0]).any():
            standing = self._scores.standing(len(self._log.strategies), not self._single)
            if promotion := self._promotion(standing):
                strategy, rung = promotion
            elif waiting:
                strategy, rung = waiting.pop(0), self._rungs[1]
            else:
                strategy, rung = self._log.number(self._breed(standing)), self._rungs[0]
            entries = self._next_runs(strategy, rung)
            self.running[strategy] += len(entries)
            yield from entries

    def _promotion(self, standing: Standing) -> tuple[int, Rung] | None:
        allowed, merit = self._breeder.allowed(), standing.merit
        for below, above in reversed(list(zip(self._rungs, self._rungs[1:], strict=False))):
            candidates = np.flatnonzero(allowed & (standing.runs >= below.runs))
            best = candidates[np.argsort(-merit[candidates], kind="stable")]
            best = best[: int(len(candidates) * PROMOTED_SHARE)]
            # A lucky merit falls after a promotion, and would make room for one more each time.
            promoted = merit[allowed & (standing.runs >= above.runs)]
            if len(promoted) > MOST_PROMOTED_SHARE * len(candidates):
                best = best[merit[best] > np.quantile(promoted, OUTSTANDING)]
            for strategy in map(int, best):
                free = not self.running[strategy] and strategy not in self._exhausted
                if free and standing.runs[strategy] < above.runs:
                    return strategy, above
        return None

    def _next_runs(self, strategy: int, rung: Rung) -> list[Entry]:
        tried = self._scores.tried.get(strategy, [])
        interest = self._interest(rung) * self._may_meet(self._log.strategies[strategy])
        interest[tried] = 0
        wanted = 0 if self.running[strategy] else rung.runs - len(tried)
        size = min(wanted, int(np.count_nonzero(interest)))
        if size < wanted:
            self._exhausted.add(strategy)
        if size <= 0:
            return []
        problems = self._random.choice(len(interest), size, False, interest / interest.sum())
        return [Entry(strategy, int(each), self._work(int(each), rung)) for each in problems]

    def _interest(self, rung: Rung) -> Floats:
        """Returns, for each problem, how much a run on it is expected to tell."""
        scores = self._scores
        rate = scores.win_rates()
        interest: Floats
        if self._single:
            interest = np.where(scores.solved, 1, 2 * rate)
        else:
            promise = rate ** (1.5 - rung.thrift / 2) * (1 - rate)
            interest = promise / (1 + scores.win_counts) ** rung.thrift * ~scores.easy
            interest *= scores.hopes()
        return interest * (scores.surveyed & ~scores.dismissed)

    def _work(self, problem: int, rung: Rung) -> int:
        usual, least = self._scores.run_work, self._scores.least_work[problem]
        if self._single:
            return usual
        if least > LONGEST_WIN * usual:
            return usual * rung.patience
        return int(max(usual / 2, min(4 * least, 1.5 * usual), 1.2 * least))

    def _breed(self, standing: Standing) -> Strategy:
        self._breeder.study(standing)
        tested = len(self._breeder.ranked)
        return self._breeder.child(max(LEAST_FRESH_SHARE, 1 - tested / FRESH_STRATEGIES))
