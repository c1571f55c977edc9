"""Argument types and flags that several commands share."""

import argparse
import dataclasses
import math
from pathlib import Path

from hammer.search.request import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Request
from hammer.strategies.strategy import GUIDANCES


def positive_int(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a positive whole number")
    return int(text)


def positive_float(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text} is not a positive number")
    return float(text)


def seconds(text: str) -> float:
    return positive_float(text) if float(text) else 0.0


def fraction(text: str) -> float:
    if not 0 <= float(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not at least 0 and below 1")
    return float(text)


def add_pool_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--jobs", type=positive_int, default=1, metavar="N", help="problems at a time (default: 1)"
    )
    parser.add_argument("--ray", metavar="ADDRESS", help="prove on this Ray cluster")


def add_problem_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "problems", type=Path, nargs="+", metavar="PROBLEMS", help="TPTP files, or folders of them"
    )
    parser.add_argument(
        "--sample", type=positive_int, metavar="N", help="take only N problems, always the same"
    )


def problems_of(arguments: argparse.Namespace) -> list[Path]:
    from hammer.runs.problems import find_problems, sample

    problems = find_problems(arguments.problems)
    return sample(problems, arguments.sample) if arguments.sample else problems


def add_request_arguments(parser: argparse.ArgumentParser) -> None:
    """The flags that `request_of` reads. One that is not given is None."""
    flag = parser.add_argument
    flag(
        "--time-limit",
        type=positive_float,
        metavar="S",
        help=f"wall-clock seconds for everything (default: {DEFAULT_TIME_LIMIT:g})",
    )
    flag(
        "--memory-limit",
        type=positive_int,
        metavar="MB",
        help=f"for the search, over all cores (default: {DEFAULT_MEMORY_LIMIT})",
    )
    flag("--cores", type=positive_int, metavar="N", help="slices at a time (default: 1)")
    flag("--given-limit", type=positive_int, metavar="N", help="stop after N processed clauses")
    flag(
        "--strategy",
        metavar="NAME|FILE",
        help="a strategy or schedule (default: the shipped schedule that fits the problem)",
    )
    flag("--guidance", choices=GUIDANCES, help="no model, the model alone, or both in turns")
    flag("--model", metavar="NAME|DIR", help="a shipped model, or a folder from `hammer train`")
    flag(
        "--watchlist",
        type=Path,
        action="append",
        dest="watchlists",
        metavar="PATH",
        help="hints: a proof, a file of clauses, or a folder of them; may be repeated",
    )
    flag(
        "--watch",
        action="append",
        metavar="NAME=VALUE",
        help="how watchlists steer: mode, steering, neighbours, leave_one_out and more",
    )
    flag("--minimize", action="store_const", const=True, help="look for fewer premises")


def request_of(*layers: argparse.Namespace) -> Request:
    """A flag of a later layer replaces that of an earlier one."""
    names = {field.name for field in dataclasses.fields(Request)}
    given = [item for layer in layers for item in vars(layer).items() if item[1] is not None]
    return Request(**{name: value for name, value in given if name in names})
