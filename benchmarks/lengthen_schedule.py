"""Runs the best guided slices of a schedule again, for longer, in the middle of its first tier.

    python benchmarks/lengthen_schedule.py SCHEDULE > LONGER

The tuner gives a slice no more work than its training proofs took, and its runs are short. On new
problems, a longer search of the best strategies proves more than the end of the first tier does.
That end moves to the second tier.
"""

import argparse
from dataclasses import replace

from interleave_schedules import with_ends

from hammer.strategies.catalog import load_schedule
from hammer.strategies.compact_file import compact_text
from hammer.strategies.strategy import Schedule

FACTOR = 5
SHARE = 0.25  # Of the first tier's work.


def lengthened(schedule: Schedule) -> Schedule:
    first = [piece for piece in schedule if piece.tier == 1]
    budget = sum(piece.work for piece in first)
    early = [piece for end, piece in with_ends(first) if end <= budget / 2]
    longer = (replace(piece, work=FACTOR * piece.work) for piece in early if piece.strategy.models)
    added = [piece for end, piece in with_ends(longer) if end <= SHARE * budget]
    slices = [
        replace(piece, tier=1 if end <= budget else 2)
        for end, piece in with_ends([*early, *added, *first[len(early) :]])
    ]
    return replace(schedule, slices=(*slices, *(piece for piece in schedule if piece.tier > 1)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("schedule")
    print(compact_text(lengthened(load_schedule(parser.parse_args().schedule))), end="")


if __name__ == "__main__":
    main()
