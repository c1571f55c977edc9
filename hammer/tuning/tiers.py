"""Builds the later tiers of a schedule, and chooses its long runs.

Each tier is a cover of its own. A problem is worth less to it for each earlier slice that proves
it, but not nothing, because one win may be luck.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hammer.strategies.strategy import WORK_PER_SECOND, Schedule, Slice, Strategy
from hammer.strategies.strategy_file import MAX_WORK
from hammer.tuning.cover import AGAIN, LoggedSlice, Wins, cover, covered
from hammer.tuning.scores import Costs

LEAST_SLICE_SHARE = 0.2  # Of a tier's longest run.
OVERSHOOT = 1.1  # A search ends a little after its limit.


class Tier(NamedTuple):
    seconds: float
    longest_run: float  # In seconds of work.

    @property
    def longest_work(self) -> int:
        return max(1, int(min(self.longest_run * WORK_PER_SECOND, MAX_WORK / 1000)))


def times_covered(pieces: Iterable[LoggedSlice], wins: Wins) -> Counter[int]:
    """Counts, for each problem, the strategies whose slices prove it."""
    longest = [LoggedSlice(*each) for each in _lengths(pieces).items()]
    return Counter(problem for piece in longest for problem in covered(piece, wins))


def later_tiers(
    first: Sequence[LoggedSlice], tiers: Sequence[Tier], wins: Wins, costs: Costs
) -> list[list[LoggedSlice]]:
    """A tier for which too few wins are left is shorter than was asked, or empty."""
    earlier, built = list(first), []
    for tier in tiers:
        done, most = _lengths(earlier), OVERSHOOT * tier.longest_work
        new = {
            strategy: {p: work for p, work in won.items() if done.get(strategy, -1) < work <= most}
            for strategy, won in wins.items()
        }
        least = max(1, int(tier.longest_work * LEAST_SLICE_SHARE))
        useful = {strategy: won for strategy, won in new.items() if won}
        budget = tier.seconds * WORK_PER_SECOND
        built.append(cover(useful, costs, budget, least, times_covered(earlier, wins)))
        earlier += built[-1]
    return built


def long_runs(tiers: Sequence[Sequence[LoggedSlice]], wins: Wins, most: int) -> list[int]:
    """Returns the strategies of the later tiers that would add most to the first on extra cores.

    Only wins that the first tier has no time for count, and a slower one counts for more.
    """
    done, times = _lengths(tiers[0]), times_covered(tiers[0], wins)
    later = [piece.strategy for tier in tiers[1:] for piece in tier if piece.strategy in wins]
    gains = {s: {p: w for p, w in wins[s].items() if w > done.get(s, -1)} for s in later}
    chosen: list[int] = []
    while gains and len(chosen) < most:
        best = max(
            gains, key=lambda s: sum(AGAIN ** times[p] * w**0.25 for p, w in gains[s].items())
        )
        times.update(gains.pop(best).keys())
        chosen.append(best)
    return chosen


def tiered_schedule(
    tiers: Sequence[Sequence[LoggedSlice]], resumed: Sequence[int], strategies: Sequence[Strategy]
) -> Schedule:
    """The slice of a long run gets only the work that its earlier slices have not done."""
    slices, done = [], dict.fromkeys(resumed, 0)
    for number, tier in enumerate(tiers, 1):
        for strategy, work in tier:
            slices.append(Slice(strategies[strategy], work - done.get(strategy, 0), number))
            if strategy in done:
                done[strategy] = work
    return Schedule("", tuple(slices), tuple(strategies[each].name for each in resumed))


def _lengths(pieces: Iterable[LoggedSlice]) -> dict[int, int]:
    """Returns the work of each strategy's longest slice."""
    return dict(sorted(pieces))
