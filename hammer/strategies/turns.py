"""Lets the slices of two schedules take turns."""

from collections.abc import Iterable, Iterator

from hammer.strategies.strategy import Slice


def taking_turns(first: Iterable[Slice], second: Iterable[Slice], share: float) -> Iterator[Slice]:
    """`second` gets that share of the work for as long as both last, and never gets ahead of it.

    No slice is dropped, so more time still proves all that either does.
    """
    waiting = list(second)
    earned = 0.0
    for piece in first:
        yield piece
        earned += piece.work * share / (1 - share)
        while waiting and waiting[0].work <= earned:
            earned -= waiting[0].work
            yield waiting.pop(0)
    yield from waiting
