"""Limits strategies to the best premises of a learned ranking. The limit is called a width."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import cycle

from hammer.strategies.strategy import Schedule, Slice, Strategy

WIDTHS = (64, 24, 128, 40, 256, 12, 512)
CUTOFFS = (0.2, 0.1, 0.3, 0.05, 0.4)
WORK = 100_000  # Of each slice that is made from a single strategy.


def narrowed(strategies: Iterable[Strategy]) -> Iterator[Strategy]:
    """Gives each strategy the next of the widths, in place of its own premise selection."""
    for strategy, width in zip(strategies, cycle(WIDTHS)):
        kept = {name: value for name, value in strategy.options.items() if "sine" not in name}
        options = {**kept, "premise_limit": width, "premise_ranking": "learned"}
        yield replace(strategy, name=f"{strategy.short_name}-top{width}", options=options)


def with_cutoffs(strategies: Iterable[Strategy]) -> Iterator[Strategy]:
    """Gives each strategy the next of the cut-offs, so that its width follows the problem."""
    for strategy, cutoff in zip(narrowed(strategies), cycle(CUTOFFS)):
        options = {**strategy.options, "premise_limit": 0, "premise_cutoff": cutoff}
        yield replace(strategy, options=options)


def with_widths(schedule: Schedule) -> Schedule:
    """Adds a narrowed copy of each slice, unless the schedule already uses a learned ranking."""
    if any(piece.strategy.ranks for piece in schedule):
        return schedule
    if schedule.endless:
        whole = replace(schedule.slices[0].strategy, name="all")
        strategies = (*narrowed([whole] * len(WIDTHS)), whole)
        return replace(schedule, slices=tuple(Slice(each, WORK) for each in strategies))
    pairs = zip(narrowed(piece.strategy for piece in schedule), schedule, strict=True)
    slices = (each for narrow, piece in pairs for each in (replace(piece, strategy=narrow), piece))
    return replace(schedule, slices=tuple(slices))
