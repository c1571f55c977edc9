"""Lets a newly tuned schedule take turns with the first tier of an older one.

    python benchmarks/interleave_schedules.py NEW OLD > SCHEDULE

Nearly all that a schedule proves, it proves in its first second, and the end of its first tier
serves only a few training problems. That end moves to the second tier, to make room for the best
slices of another tuning.
"""

import argparse
from collections.abc import Iterable, Iterator
from dataclasses import replace

from hammer.strategies.catalog import load_schedule
from hammer.strategies.compact_file import compact_text
from hammer.strategies.strategy import Schedule, Slice

HEAD_START = 0.1  # The share of the first tier that stays as it is, for quick answers.


def with_ends(slices: Iterable[Slice], start: float = 0) -> Iterator[tuple[float, Slice]]:
    end = start
    for piece in slices:
        end += piece.work
        yield end, piece


def repeats(piece: Slice, earlier: Iterable[Slice]) -> bool:
    """A search of the same strategy adds little unless it is twice as long."""
    return any(
        replace(each.strategy, name=piece.strategy.name) == piece.strategy
        and 2 * each.work > piece.work
        for each in earlier
    )


def interleaved(new: Schedule, old: Schedule) -> Schedule:
    """The old strategies get the keys u0, u1, ..."""
    first = [piece for piece in new if piece.tier == 1]
    budget = sum(piece.work for piece in first)
    early = [piece for end, piece in with_ends(first) if end <= budget / 2]
    others = (piece for piece in old if piece.tier == 1 and not repeats(piece, early))
    borrowed = [
        Slice(replace(piece.strategy, name=f"u{number}"), piece.work)
        for number, piece in enumerate(others)
    ]
    both = [*with_ends(first), *with_ends(borrowed, HEAD_START * budget)]
    turns = [
        replace(piece, tier=1 if end <= budget else 2)
        for end, piece in with_ends(piece for _, piece in sorted(both, key=lambda pair: pair[0]))
        if end <= budget or piece in first
    ]
    return replace(new, slices=(*turns, *(piece for piece in new if piece.tier > 1)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("new")
    parser.add_argument("old")
    arguments = parser.parse_args()
    print(compact_text(interleaved(*map(load_schedule, (arguments.new, arguments.old)))), end="")


if __name__ == "__main__":
    main()
