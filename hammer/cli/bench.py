"""`hammer bench`: compares configurations and outside provers under one limit."""

import argparse
import shlex
import shutil
from pathlib import Path

from hammer.base.cores import AUTO
from hammer.bench.command import ROWS, BenchCommand, compare
from hammer.bench.solvers import ExternalSolver, HammerSolver, Solver
from hammer.cli.arguments import (
    add_pool_arguments,
    add_problem_arguments,
    add_request_arguments,
    from_flags,
    problems_of,
    request_of,
)
from hammer.errors import HammerError, InputError


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem_arguments(parser)
    flag = parser.add_argument
    flag(
        "--config",
        action="append",
        dest="solvers",
        type=lambda text: (HammerSolver, text),
        metavar="LABEL=FLAGS",
        help="a configuration, as flags of `hammer prove`; they add to those given here",
    )
    flag(
        "--prover",
        action="append",
        dest="solvers",
        type=lambda text: (ExternalSolver, text),
        metavar="LABEL=COMMAND",
        help="an outside prover; {problem} is the file and {limit} the time limit in seconds",
    )
    flag("--warm", action="store_true", help="prove in warm workers, without the start-up")
    flag("--union", action="store_true", help="run each only on the problems still open")
    flag(
        "--out",
        type=Path,
        metavar="DIR",
        help=f"write a row per problem to DIR/{ROWS}, and go on from what is there",
    )
    flag("--plot", type=Path, metavar="FILE", help="plot problems solved against time")
    _add_config_arguments(parser)
    add_pool_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    solvers, problems = _solvers(arguments), problems_of(arguments)
    command = from_flags(BenchCommand, arguments, solvers=solvers, problems=problems)
    return 0 if compare(command, print) else HammerError.exit_code


def _add_config_arguments(parser: argparse.ArgumentParser) -> None:
    add_request_arguments(parser)
    parser.add_argument(
        "--server",
        metavar="ADDRESS|auto",
        help="send the problems to this `hammer serve`; auto is your own socket",
    )


def _configured(common: argparse.Namespace, own: argparse.Namespace) -> Solver:
    request = request_of(common, own)
    if address := own.server or common.server:
        from hammer.bench.remote import RemoteSolver  # grpc is slow to import.

        return RemoteSolver(address, request, (own.cores or common.cores) == AUTO)
    return HammerSolver(request, common.warm)


def _solvers(arguments: argparse.Namespace) -> dict[str, Solver]:
    solvers: dict[str, Solver] = {}
    for kind, text in arguments.solvers or [(HammerSolver, "hammer=")]:
        label, equals, rest = text.partition("=")
        if not label or not equals or label in solvers:
            raise InputError(f"{text!r} must start with a label of its own, and `=`")
        try:
            words = shlex.split(rest)
        except ValueError as error:
            raise InputError(f"{label}: {error}") from None
        if kind is HammerSolver:
            parser = argparse.ArgumentParser(prog=f"hammer bench --config {label}=", add_help=False)
            _add_config_arguments(parser)
            solvers[label] = _configured(arguments, parser.parse_args(words))
        elif words and (arguments.ray or shutil.which(words[0])):
            solvers[label] = ExternalSolver(words, request_of(arguments).time_limit)
        else:
            raise InputError(f"{label}: no such program: {' '.join(words[:1])}")
    return solvers
