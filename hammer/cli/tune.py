"""`hammer tune`: finds a schedule for a set of problems."""

import argparse
from pathlib import Path

from hammer.cli.arguments import (
    add_pool_arguments,
    add_problem_arguments,
    fraction,
    from_flags,
    positive_float,
    problems_of,
    seconds,
)
from hammer.search.long_runs import MOST_CORES
from hammer.tuning.command import DEFAULT_STARTS, TuneCommand, tune
from hammer.tuning.tiers import Tier


def tier(text: str) -> Tier:
    length, colon, longest = text.partition(":")
    if not colon or positive_float(longest) > positive_float(length):
        raise argparse.ArgumentTypeError(f"{text} is not S:RUN with RUN at most S, such as 10:1")
    return Tier(float(length), float(longest))


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"{text} is not from 0 to 1")
    return float(text)


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem_arguments(parser)
    flag = parser.add_argument
    flag("--out", type=Path, required=True, metavar="FILE", help="the schedule to write")
    flag(
        "--budget",
        type=seconds,
        default=600,
        metavar="S",
        help="wall-clock seconds to spend now; 0 only rewrites the schedule (default: 600 s)",
    )
    flag(
        "--time-limit",
        type=positive_float,
        default=5,
        metavar="S",
        help="the time limit that the schedule is for (default: 5 s)",
    )
    flag(
        "--run-time",
        type=positive_float,
        default=0.1,
        metavar="S",
        help="the usual length of one run, counted in work (default: 0.1 s)",
    )
    flag(
        "--tier",
        action="append",
        type=tier,
        default=[],
        metavar="S:RUN",
        help="adds S seconds for the problems missed so far, tuned with runs of up to RUN seconds",
    )
    flag(
        "--tail-share",
        type=share,
        default=0.5,
        metavar="FRACTION",
        help="the share of the budget that goes to the added tiers (default: 0.5)",
    )
    flag(
        "--long-runs",
        type=int,
        choices=range(MOST_CORES + 1),
        default=MOST_CORES,
        metavar="N",
        help=f"with tiers, the most strategies that keep their search (default: {MOST_CORES})",
    )
    flag(
        "--holdout",
        type=fraction,
        default=0.1,
        metavar="FRACTION",
        help="the share of problems kept for the report (default: 0.1)",
    )
    flag("--single", action="store_true", help="find the best single strategy, not a schedule")
    flag(
        "--start",
        action="append",
        metavar="NAME|FILE",
        help=f"strategies or schedules to start from (default: {', '.join(DEFAULT_STARTS)}; "
        "for typed problems, typed or arithmetic)",
    )
    flag(
        "--model",
        action="append",
        default=[],
        metavar="FINAL[=A,B]",
        help="a model that slices may use; A and B stand in for it on problems they never saw",
    )
    flag("--log", type=Path, metavar="FILE", help="the log to go on from (default: FILE.log)")
    flag("--seed", type=int, default=0, metavar="N", help="seeds the tuner's choices (default: 0)")
    add_pool_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    tune(from_flags(TuneCommand, arguments, problems=problems_of(arguments)), print)
    return 0
