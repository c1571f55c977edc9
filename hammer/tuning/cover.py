"""Turns wins into a schedule: greedy weighted cover, with slices that may be lengthened.

Each step takes the slice, or the lengthening of one, that gains most per unit of time (Streeter,
Golovin and Smith, 2007). Two things guard against fitting the tuning problems too closely: a
slice gets slack beyond its slowest win, and covering a problem again is still worth something.
"""

import heapq
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from hammer.tuning.scores import Costs, Floats

SLACK = 1.3
AGAIN = 0.25  # What a problem keeps of its worth each time it is covered.
MOST_STRETCH = 2.0  # Time left after the cover lengthens all slices, by at most this factor.

Wins = Mapping[int, Mapping[int, int]]  # Strategy, problem, work.


class LoggedSlice(NamedTuple):
    """A slice whose strategy is known by its number in the tuning log."""

    strategy: int
    work: int


class _Step(NamedTuple):
    """Adds or lengthens a strategy's slice, up to its win numbered `last`."""

    negated_rate: float
    strategy: int
    last: int
    cost: float


def cost(piece: LoggedSlice, costs: Costs) -> float:
    return float(costs.setup[piece.strategy] + costs.pace[piece.strategy] * piece.work)


def covered(piece: LoggedSlice, wins: Wins) -> set[int]:
    return {p for p, work in wins.get(piece.strategy, {}).items() if work <= piece.work}


def cover(
    wins: Wins,
    costs: Costs,
    budget: float,
    least_work: int,
    times_covered: Mapping[int, int] | None = None,
) -> list[LoggedSlice]:
    """Returns the slices, with the quickest gains first. The budget is in microseconds.

    `times_covered` says for how many earlier slices each problem is a win already.
    """
    worth = np.ones(1 + max((max(won, default=0) for won in wins.values()), default=0))
    for problem, times in (times_covered or {}).items():
        if problem < len(worth):
            worth[problem] = AGAIN**times
    pieces = _choose(wins, costs, budget, least_work, worth.copy())
    if not pieces:
        return []
    setup = sum(costs.setup[piece.strategy] for piece in pieces)
    searching = sum(cost(piece, costs) for piece in pieces) - setup
    stretch = min(MOST_STRETCH, (budget - setup) / searching)
    pieces = [LoggedSlice(strategy, max(work, int(work * stretch))) for strategy, work in pieces]
    return _ordered(pieces, wins, costs, worth.tolist())


def _choose(
    wins: Wins, costs: Costs, budget: float, least_work: int, worth: Floats
) -> list[LoggedSlice]:
    # Per strategy: the problems that it does not cover yet, and the length that each needs.
    ahead = {}
    for strategy, won in wins.items():
        problems = np.array(sorted(won, key=won.__getitem__), dtype=int)
        lengths = np.maximum(least_work, np.ceil([won[p] * SLACK for p in problems]))
        ahead[strategy] = problems, lengths
    chosen: dict[int, int] = {}

    def best_step(strategy: int) -> _Step:
        problems, lengths = ahead[strategy]
        setup = 0 if strategy in chosen else costs.setup[strategy]
        extra = setup + costs.pace[strategy] * (lengths - chosen.get(strategy, 0))
        rates = np.cumsum(worth[problems]) / np.maximum(extra, 1) * (extra <= budget)
        if not len(rates):
            return _Step(0, strategy, 0, 0)
        last = int(rates.argmax())
        return _Step(-rates[last], strategy, last, extra[last])

    # Another strategy's step can only lower a rate, so only the head needs to be fresh (Minoux).
    steps = sorted(map(best_step, ahead))
    while steps and steps[0].negated_rate:
        if (step := best_step(steps[0].strategy)) == steps[0]:
            problems, lengths = ahead[step.strategy]
            worth[problems[: step.last + 1]] *= AGAIN
            ahead[step.strategy] = problems[step.last + 1 :], lengths[step.last + 1 :]
            chosen[step.strategy] = int(lengths[step.last])
            budget -= step.cost
            step = best_step(step.strategy)
        heapq.heapreplace(steps, step)
    return [LoggedSlice(*item) for item in chosen.items()]


def _ordered(
    pieces: list[LoggedSlice], wins: Wins, costs: Costs, worth: list[float]
) -> list[LoggedSlice]:
    waiting = {piece: covered(piece, wins) for piece in pieces}
    order = []
    while waiting:
        best = max(waiting, key=lambda p: sum(map(worth.__getitem__, waiting[p])) / cost(p, costs))
        for problem in waiting.pop(best):
            worth[problem] *= AGAIN
        order.append(best)
    return order
