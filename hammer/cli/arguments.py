"""Argument types and flags that several commands share."""

import argparse
import dataclasses
import math
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from hammer.base.cores import AUTO
from hammer.base.request_options import (
    PUBLIC_OPTIONS,
    REQUEST_OPTIONS,
    RequestOption,
)
from hammer.search.request import Request

_Command = TypeVar("_Command")

UNITS = {"S": " s", "MB": " MB"}  # What follows a number, by the metavar of its flag.


def positive_int(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a positive whole number")
    return int(text)


def int_or_auto(text: str) -> int | str:
    return AUTO if text == AUTO else int(text)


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


def from_flags(kind: type[_Command], arguments: argparse.Namespace, **others: Any) -> _Command:
    """Fills each field of a dataclass from `others`, or else from the flag of its name."""
    values = vars(arguments) | others
    fields = dataclasses.fields(kind)  # type: ignore[arg-type]
    return kind(**{field.name: values[field.name] for field in fields})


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
    """Adds the flags that `request_of` reads. A flag that is not given has the value None."""
    for option in PUBLIC_OPTIONS:
        add_request_flag(parser, option)


def add_request_flag(parser: argparse.ArgumentParser, option: RequestOption) -> None:
    text = option.help + " May be repeated." * option.repeated
    if option.default:
        shown = f"{option.default:g}" if option.kind is float else option.default
        text += f" The default is {shown}{UNITS.get(option.metavar, '')}."
    add = partial(parser.add_argument, option.flag, dest=option.name, help=text)
    if option.kind is bool:
        add(action="store_const", const=True)
    elif option.choices:
        add(choices=option.choices)
    else:
        action = "append" if option.repeated else "store"
        kind = positive_float if option.kind is float else option.kind
        add(action=action, type=int_or_auto if option.automatic else kind, metavar=option.metavar)


def request_of(*layers: argparse.Namespace) -> Request:
    """Builds a request from parsed flags. A flag of a later layer replaces an earlier one's."""
    given = [item for layer in layers for item in vars(layer).items() if item[1] is not None]
    return Request(**{name: value for name, value in given if name in REQUEST_OPTIONS})
