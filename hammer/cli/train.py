"""`hammer train`: proves a user's problems, learns from the proofs, and proves more."""

import argparse
import math
import os
import re
import sys
from dataclasses import replace
from pathlib import Path

from hammer.base.request_options import GUIDANCES, REQUEST_OPTIONS
from hammer.cli.arguments import (
    add_pool_arguments,
    add_request_flag,
    fraction,
    positive_int,
)
from hammer.errors import UsageError
from hammer.guidance.bundle import copy_bundle, load_bundle
from hammer.guidance.training_settings import FIELDS, PRESETS, Settings
from hammer.guidance.watchlists.settings import WatchlistSettings
from hammer.runs.pool import open_pool
from hammer.runs.problems import find_problems
from hammer.search.request import Request
from hammer.strategies.catalog import load_schedule
from hammer.training.card import portable_command, results_section
from hammer.training.methods import EXTRAS, METHODS, PREMISES
from hammer.training.report import plot_results, results_table, stages
from hammer.training.run import JOURNAL, History, Run, open_journal
from hammer.training.sources import Holdout, gather, readable, shuffled, tuner_wins

REPORT = "report.md"
PLOT = "report.png"
_TIME_LIMIT = 2.0  # For each attempt.


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("problems", nargs="*", type=Path, metavar="PROBLEMS", help="files, folders or a store")
    add("--out", required=True, type=Path, metavar="DIR", help="the run; --model takes it")
    add("--method", choices=METHODS, default="enigma", help="default: enigma")
    add("--strategy", default="base", metavar="NAME|FILE", help="or a schedule (default: base)")
    add("--loops", type=_count, default=2, metavar="N", help="models to train (default: 2)")
    held = parser.add_mutually_exclusive_group().add_argument
    held("--holdout", type=fraction, default=0.1, metavar="FRACTION", help="default: 0.1")
    held("--fold", type=_fold, metavar="K/N", help="hold out the K-th of N parts")
    add_request_flag(parser, REQUEST_OPTIONS["time_limit"]._replace(default=_TIME_LIMIT))
    add_request_flag(parser, REQUEST_OPTIONS["work_limit"])
    add_request_flag(parser, REQUEST_OPTIONS["given_limit"])
    parser.set_defaults(time_limit=_TIME_LIMIT, work_limit=0, given_limit=0)
    add("--guidance", nargs="+", choices=GUIDANCES, default=GUIDANCES, help="the searches to run")
    add("--sample", type=positive_int, metavar="N", help="take only N of the problems")
    skip = parser.add_mutually_exclusive_group().add_argument
    skip("--only-open", action="store_true", help="skip training problems that have a proof")
    skip("--skip-easy", type=_count, default=0, metavar="WORK", help="or a proof of less work")
    add_pool_arguments(parser)

    def repeatable(flag: str, help_text: str, metavar: str, kind: type = str) -> None:
        add(flag, action="append", default=[], type=kind, metavar=metavar, help=help_text)

    repeatable("--also", "learn from the proofs of this other run too", "DIR", Path)
    repeatable("--replay", "learn from the wins in this log of `hammer tune`", "LOG", Path)
    repeatable("--library", "problems that a premise selector reads, unproved", "PATH", Path)
    add("--preset", choices=PRESETS, default="named", help="of the settings (default: named)")
    repeatable("--set", f"change a setting: {', '.join(FIELDS)}", "NAME=VALUE")
    repeatable("--watch", "change how watchlists are chosen and matched", "NAME=VALUE")
    add("--extra", action="append", default=[], choices=EXTRAS, help="learn this as well")
    add("--credit", default="", metavar="TEXT", help="whom the data is owed to, for the card")
    add("--export", type=Path, metavar="DIR", help="copy the latest model there, without the run")


def run(arguments: argparse.Namespace) -> int:
    from hammer.training.loop import Plan, Training  # XGBoost is slow to import.

    settings = _settings(arguments)
    schedule = load_schedule(arguments.strategy)
    lenders = [History.read(folder) for folder in arguments.also]
    wins = [win for log in arguments.replay for win in tuner_wins(log, settings.proofs_per_problem)]
    resumed = (arguments.out / JOURNAL).exists()
    if settings.trees and not (arguments.problems or lenders or wins or resumed):
        raise UsageError("nothing to learn from: give PROBLEMS, --also or --replay")
    for path in arguments.problems:
        if not path.exists():
            raise UsageError(f"{path}: no such file or folder")
    if arguments.library and PREMISES not in (arguments.method, *arguments.extra):
        raise UsageError("--library needs --method premises or --extra premises")
    library = readable(find_problems(arguments.library))
    holdout = Holdout(arguments.holdout, arguments.fold)
    with open_journal(arguments.out) as journal:
        files, stored = gather(arguments.problems, arguments.out)
        plan = Plan(
            command=portable_command(["hammer", *sys.argv[1:]]),
            method=arguments.method,
            settings=settings,
            schedule=schedule,
            limits=Request(
                arguments.time_limit,
                work_limit=arguments.work_limit,
                given_limit=arguments.given_limit,
            ),
            loops=arguments.loops,
            holdout=holdout,
            problems=readable(shuffled(files)[: arguments.sample]),
            library=library,
            replays=[*stored, *wins],
            lenders=lenders,
            modes=list(dict.fromkeys(arguments.guidance)),
            extras=arguments.extra,
            easy_work=math.inf if arguments.only_open else arguments.skip_easy,
            threads=min(arguments.jobs, os.cpu_count() or 1),
            credit=arguments.credit,
        )
        training_run = Run(arguments.out, journal)
        with open_pool(arguments.jobs, arguments.ray) as pool:
            Training(plan, training_run, pool).train()
        _report(training_run, holdout, arguments.export)
    return 0


def _settings(arguments: argparse.Namespace) -> Settings:
    method = METHODS[arguments.method]
    settings = PRESETS[arguments.preset].changed([*method.assignments, *arguments.set])
    WatchlistSettings().changed(arguments.watch)  # Refuses a bad one before any proving.
    added = ("proof_state",) if method.proof_state else ()
    return replace(settings, blocks=settings.blocks + added, watch=tuple(arguments.watch))


def _report(training_run: Run, holdout: Holdout, export: Path | None) -> None:
    folder, results = training_run.folder, ""
    if stages(training_run):
        table = results_table(training_run, holdout)
        results = results_section(table)
        (folder / REPORT).write_text(f"{table}\n", encoding="utf-8", errors="replace")
        plot_results(training_run, holdout, folder / PLOT)
        print(f"{table}\n\nThe plot is {folder / PLOT}")
    if export:
        copy_bundle(load_bundle(folder.absolute()), export, results)
    if training_run.latest:
        print(f"Use model {training_run.latest} with: hammer prove --model {export or folder} FILE")


def _count(text: str) -> int:
    return 0 if text == "0" else positive_int(text)


def _fold(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]) > 1:
        raise argparse.ArgumentTypeError(f"{text} is not K/N, with K from 1 to N and N above 1")
    return int(match[1]), int(match[2])
