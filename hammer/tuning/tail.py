"""Decides what to run on the *targets*, the problems that the first tier does not surely prove.

The method is Spider's (Bártek, Chvalovský and Suda, 2024). A new strategy *probes* a few targets,
under limits from Luby's sequence, which gives each length the same share of the time. A win is
*polished* by trying small changes on the same problem, and its strategy is then *spread* to other
targets for as long as it earns that.

Most open problems stay open, so most probes go to targets that something has proved, and the open
ones mostly meet strategies that have won. The first tier never runs on all problems: a target is
*screened* by its first slices when a probe picks it. All choices follow from the log, so a new
session goes on where the last one stopped.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from statistics import median

import numpy as np
from numpy.typing import NDArray

from hammer.runs.tuning_log import Log
from hammer.search.plan import FINDER
from hammer.strategies.catalog import load_strategy
from hammer.strategies.strategy import Strategy
from hammer.tuning.breeding import Breeder
from hammer.tuning.cover import LoggedSlice
from hammer.tuning.scores import Floats, Scores
from hammer.tuning.space import Space
from hammer.tuning.successive_halving import Entry
from hammer.tuning.tiers import times_covered

SURE_COVERS = 2  # One slice's win may be luck.
PHASE_RUNS = 8  # Spreading and probing take turns, each for the work of this many longest runs.
# The shares of the first tier that screen an open target, and one that something has proved.
OPEN_SCREENING, SOLVED_SCREENING = 0.08, 0.4
PROBES_PER_STRATEGY = 3
OPEN_SHARE_OF_PROBES, OPEN_SHARE_OF_SPREADING = 0.35, 0.6
FRESH_SHARE = 0.5  # Of new strategies.
LENGTHENED_SHARE = 0.15  # Of the probes, those that give a good strategy a longer run.
FINDER_SHARE = 0.04
LEAST_INSTANTIATION_SHARE, MOST_INSTANTIATION_SHARE = 0.2, 0.5  # Of those drawn afresh.
UNGUIDED_SHARE = 0.25  # Of new strategies, even if there are models.
POLISHES = 3
SPREAD_RUNS = 30  # What a strategy earns by a win that it shares with no other.
BOLDNESS = 2


def luby(number: int) -> int:
    """Returns a term of 1, 1, 2, 1, 1, 2, 4, 1, ..., counted from 1."""
    while number & (number + 1):
        number -= (1 << (number.bit_length() - 1)) - 1
    return (number + 1) // 2


class Tail:
    def __init__(
        self,
        log: Log,
        scores: Scores,
        space: Space,
        chance: random.Random,
        longest_work: int,
        first_tier: Callable[[], list[LoggedSlice]],
        may_meet: Callable[[Strategy], NDArray[np.bool_]],
    ) -> None:
        self._log, self._scores, self._space, self._chance = log, scores, space, chance
        self._longest, self._shortest = longest_work, min(scores.run_work, longest_work)
        self._first_tier, self._may_meet = first_tier, may_meet
        self._breeder = Breeder(log, space, chance, single=False, boldness=BOLDNESS)
        self._random = np.random.default_rng(chance.getrandbits(64))
        self._limits = (
            min(self._shortest * luby(n), longest_work) for n in count(len(log.runs) + 1)
        )
        self._folders = np.unique([str(p.parent) for p in scores.problems], return_inverse=True)[1]
        self._pieces: list[LoggedSlice] = []
        self._covers: Counter[int] = Counter()
        self._unpolished: list[Entry] = []  # Recent probes, whose outcomes may not be in yet.

    def entries(self) -> Iterator[Entry]:
        """Yields runs for as long as there is a target."""
        while True:
            self._review()
            if not self._targets().any():
                return
            for phase in (self._spreading(), self._probing()):
                left = PHASE_RUNS * self._longest
                while left > 0 and (entry := next(phase, None)):
                    self._scores.reach(*entry)
                    left -= entry.work
                    yield entry

    def _review(self) -> None:
        """Building the first tier is costly, so it is done only between the phases."""
        self._pieces = self._first_tier()
        self._covers = times_covered(self._pieces, self._scores.wins)
        self._breeder.study(self._scores.standing(len(self._log.strategies), prize_rarity=True))
        targets, proved = self._targets(), dict[object, set[int]]()
        for strategy, won in self._scores.wins.items():
            engine = self._log.strategies[strategy]["engine"]
            proved.setdefault(engine, set()).update(p for p in won if targets[p])
        share = len(proved.get("instantiation", ())) / (1 + sum(map(len, proved.values())))
        bounds = LEAST_INSTANTIATION_SHARE, MOST_INSTANTIATION_SHARE
        self._space.instantiation_share = float(np.clip(share, *bounds))

    def _targets(self) -> NDArray[np.bool_]:
        scores = self._scores
        targets = scores.surveyed & ~scores.easy & ~scores.dismissed
        targets[[problem for problem, times in self._covers.items() if times >= SURE_COVERS]] = (
            False
        )
        return targets

    def _pick(self, strategy: int, work: int, open_share: float) -> int | None:
        """Draws a target on which the run would at least double what the strategy has had."""
        scores = self._scores
        fit = self._targets() & self._may_meet(self._log.strategies[strategy])
        fit[[p for p, had in scores.reached.get(strategy, {}).items() if 2 * had > work]] = False
        solved = fit * scores.solved / (1 + scores.win_counts)
        unsolved = fit * ~scores.solved * self._promise()
        weights = unsolved if self._chance.random() < open_share or not solved.any() else solved
        if not weights.any():
            weights = solved
        if not weights.any():
            return None
        return int(self._random.choice(len(weights), p=weights / weights.sum()))

    def _promise(self) -> Floats:
        """An open problem promises more if many of its folder fell, and less as it eats time."""
        scores, folders = self._scores, self._folders
        hard = scores.surveyed & ~scores.easy
        rates = (np.bincount(folders, hard & scores.solved) + 1) / (np.bincount(folders, hard) + 2)
        return np.asarray(rates[folders] / (1 + scores.spent / self._longest) ** 2)

    def _probing(self) -> Iterator[Entry]:
        while self._targets().any():
            strategy, limits = self._prober()
            is_finder = self._log.strategies[strategy]["engine"] == "finder"
            for work in limits:
                problem = self._pick(strategy, work, 1 if is_finder else OPEN_SHARE_OF_PROBES)
                if problem is None or (is_finder and self._scores.solved[problem]):
                    continue
                yield from self._screening(problem)
                if self._covers[problem] < SURE_COVERS:
                    self._unpolished.append(Entry(strategy, problem, work))
                    yield self._unpolished[-1]
            yield from self._polishing()

    def _prober(self) -> tuple[int, list[int]]:
        """Returns a strategy, and the limits of its probes."""
        roll = self._chance.random()
        limits = [next(self._limits) for _ in range(PROBES_PER_STRATEGY)]
        if roll < FINDER_SHARE:
            return self._log.number(load_strategy(FINDER)), limits
        if roll < FINDER_SHARE + LENGTHENED_SHARE and self._breeder.ranked:
            return self._breeder.parent(), [min(4 * limits[0], self._longest)]
        child = self._breeder.child(FRESH_SHARE)
        if self._chance.random() < UNGUIDED_SHARE:
            child = self._space.tidy(replace(child, guidance="none"))
        return self._log.number(child), limits

    def _screening(self, problem: int) -> Iterator[Entry]:
        """These runs also tell the next cover which slices of the first tier are needed."""
        scores, done = self._scores, 0
        whole = sum(piece.work for piece in self._pieces)
        for strategy, work in self._pieces:
            won = [
                s for s, most in self._pieces if scores.wins.get(s, {}).get(problem, np.inf) <= most
            ]
            self._covers[problem] = len(won)
            share = SOLVED_SCREENING if scores.solved[problem] else OPEN_SCREENING
            if len(won) >= SURE_COVERS or done > share * whole or scores.dismissed[problem]:
                return
            done += work
            is_new = 2 * scores.reached.get(strategy, {}).get(problem, 0) <= work
            if is_new and self._may_meet(self._log.strategies[strategy])[problem]:
                yield Entry(strategy, problem, work)

    def _polishing(self) -> Iterator[Entry]:
        """A change gets only the work that the win took, so it wins only if it is quicker."""
        wins, strategies = self._scores.wins, self._log.strategies
        probes, self._unpolished = self._unpolished, []
        for probe in probes:
            strategy, problem = probe.strategy, probe.problem
            if problem not in wins.get(strategy, {}):
                if probe is probes[-1]:  # Another worker may still be on it.
                    self._unpolished.append(probe)
                continue
            for _ in range(POLISHES):
                if (work := wins[strategy][problem]) <= 2 * self._shortest:
                    break
                changed = self._space.mutate(strategies[strategy], 2)
                if not self._log.knows(changed) and self._may_meet(changed)[problem]:
                    child = self._log.number(changed)
                    yield Entry(child, problem, work)
                    strategy = child if problem in wins.get(child, {}) else strategy

    def _spreading(self) -> Iterator[Entry]:
        """The strategies that have won most for their work go first."""
        allowed, targets = self._breeder.allowed(), self._targets()
        records = {s: self._record(s, targets) for s in self._scores.wins if allowed[s]}
        rates = {
            s: worth / (runs + 2) / work for s, (worth, runs, work) in records.items() if worth
        }
        for strategy in sorted(rates, key=rates.__getitem__, reverse=True):
            while True:
                worth, runs, work = self._record(strategy, targets)
                if runs >= SPREAD_RUNS * worth:
                    break
                if (problem := self._pick(strategy, work, OPEN_SHARE_OF_SPREADING)) is None:
                    break
                yield Entry(strategy, problem, work)

    def _record(self, strategy: int, targets: NDArray[np.bool_]) -> tuple[float, int, int]:
        """Returns the worth of a strategy's wins on targets, its runs on them, and their length.

        Those who win a problem share its worth. Only runs of about that length count.
        """
        scores = self._scores
        won = {p: work for p, work in scores.wins[strategy].items() if targets[p]}
        if not won:
            return 0, 0, self._shortest
        work = int(np.clip(2 * median(won.values()), 2 * self._shortest, None))
        work = min(work, self._longest)
        runs = sum(targets[p] and 2 * had > work for p, had in scores.reached[strategy].items())
        return sum(1 / max(1, scores.win_counts[p]) for p in won), int(runs), work
