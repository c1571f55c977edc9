"""`hammer bench`: compares configurations and outside provers under one limit."""

import argparse
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from tqdm import tqdm

from hammer.bench.run import ERROR, FORMAT, KIND, Bench, Solver
from hammer.bench.solvers import Ours, Outside
from hammer.bench.summary import summary, write_plot, write_rows
from hammer.cli.arguments import (
    add_pool_arguments,
    add_problem_arguments,
    add_request_arguments,
    problems_of,
    request_of,
)
from hammer.errors import HammerError, InputError
from hammer.runs.journal import Journal
from hammer.runs.pool import open_pool

JOURNAL = "journal.jsonl"
ROWS = "results.tsv"
PLOT_SUFFIXES = (".svg", ".png", ".pdf")


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem_arguments(parser)
    flag = parser.add_argument
    flag(
        "--config",
        action="append",
        dest="contestants",
        type=lambda text: (Ours, text),
        metavar="LABEL=FLAGS",
        help="a configuration, as flags of `hammer prove`; they add to those given here",
    )
    flag(
        "--prover",
        action="append",
        dest="contestants",
        type=lambda text: (Outside, text),
        metavar="LABEL=COMMAND",
        help="an outside prover; {problem} is the file and {limit} the seconds",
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
    add_request_arguments(parser)
    add_pool_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.plot and arguments.plot.suffix not in PLOT_SUFFIXES:
        raise InputError(f"--plot takes a file that ends in {', '.join(PLOT_SUFFIXES)}")
    bench = Bench(_contestants(arguments), problems_of(arguments))
    with (
        tempfile.TemporaryDirectory() as scratch,
        Journal(Path(arguments.out or scratch, JOURNAL), KIND, FORMAT) as journal,
        open_pool(arguments.jobs, arguments.ray) as pool,
    ):
        runs = bench.run(journal, pool, arguments.union, lambda x: tqdm.write(x, file=sys.stderr))
        for _ in tqdm(runs, total=len(bench.problems) * len(bench.rows), unit="run", disable=None):
            pass
    print(summary(bench, arguments.union))
    if arguments.out:
        write_rows(bench, arguments.out / ROWS)
    if arguments.plot:
        arguments.plot.parent.mkdir(parents=True, exist_ok=True)
        write_plot(bench, arguments.plot)
    failed = any(row.status == ERROR for rows in bench.rows.values() for row in rows.values())
    return HammerError.exit_code if failed else 0


def _contestants(arguments: argparse.Namespace) -> dict[str, Solver]:
    contestants: dict[str, Solver] = {}
    for kind, text in arguments.contestants or [(Ours, "hammer=")]:
        label, equals, rest = text.partition("=")
        if not label or not equals or label in contestants:
            raise InputError(f"{text!r} must start with a label of its own, and `=`")
        try:
            words = shlex.split(rest)
        except ValueError as error:
            raise InputError(f"{label}: {error}") from None
        if kind is Ours:
            parser = argparse.ArgumentParser(prog=f"hammer bench --config {label}=", add_help=False)
            add_request_arguments(parser)
            request = request_of(arguments, parser.parse_args(words))
            contestants[label] = Ours(request, arguments.warm)
        elif words and (arguments.ray or shutil.which(words[0])):
            contestants[label] = Outside(words, request_of(arguments).time_limit)
        else:
            raise InputError(f"{label}: no such program: {' '.join(words[:1])}")
    return contestants
