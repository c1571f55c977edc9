"""`hammer train`: proves a user's problems, learns from the proofs, and proves more."""

import argparse
import os
import re
import sys
from pathlib import Path

from hammer.base.request_options import GUIDANCES, REQUEST_OPTIONS
from hammer.cli.arguments import (
    add_pool_arguments,
    add_request_flag,
    fraction,
    from_flags,
    positive_int,
)
from hammer.guidance.training_settings import FIELDS, PRESETS
from hammer.search.request import Request
from hammer.training.methods import EXTRAS, METHODS

_LIMITS = {"time_limit": 2.0, "work_limit": 0, "given_limit": 0}  # The defaults for each attempt.


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("problems", nargs="*", type=Path, metavar="PROBLEMS", help="files, folders, stores, states")
    add("--out", required=True, type=Path, metavar="DIR", help="the run; --model takes it")
    add("--method", choices=METHODS, default="enigma", help="default: enigma")
    add("--strategy", default="base", metavar="NAME|FILE", help="or a schedule (default: base)")
    add("--loops", type=_count, default=2, metavar="N", help="models to train (default: 2)")
    held = parser.add_mutually_exclusive_group().add_argument
    held("--holdout", type=fraction, default=0.1, metavar="FRACTION", help="default: 0.1")
    held("--fold", type=_fold, metavar="K/N", help="hold out the K-th of N parts")
    for name, default in _LIMITS.items():
        add_request_flag(parser, REQUEST_OPTIONS[name]._replace(default=default))
    parser.set_defaults(**_LIMITS)
    add("--guidance", nargs="+", choices=GUIDANCES, default=GUIDANCES, help="the searches to run")
    add("--sample", type=positive_int, metavar="N", help="take only N of the problems")
    skip = parser.add_mutually_exclusive_group().add_argument
    skip("--only-open", action="store_true", help="skip training problems that have a proof")
    easy = "skip those with a proof of fewer units of work, of about a microsecond each"
    skip("--skip-easy", type=_count, default=0, metavar="WORK", help=easy)
    add_pool_arguments(parser)

    def repeatable(flag: str, help_text: str, metavar: str, kind: type = str) -> None:
        add(flag, action="append", default=[], type=kind, metavar=metavar, help=help_text)

    repeatable("--also", "learn from the proofs of this other run too", "DIR", Path)
    repeatable("--replay", "learn from the wins in this log of `hammer tune`", "LOG", Path)
    repeatable("--library", "problems that a premise selector reads, unproved", "PATH", Path)
    repeatable("--group", "count these folders as one library; * is any text", "NAME=FOLDER,...")
    repeatable("--only-group", "learn from the proofs of this library, and no others", "NAME")
    repeatable("--exclude", "never learn from these theorems, in any version", "PATH", Path)
    add("--preset", choices=PRESETS, default="named", help="of the settings (default: named)")
    repeatable("--set", f"change a setting: {', '.join(FIELDS)}", "NAME=VALUE")
    repeatable("--watch", "change how watchlists are chosen and matched", "NAME=VALUE")
    add("--extra", action="append", default=[], choices=EXTRAS, help="learn this as well")
    add("--credit", default="", metavar="TEXT", help="whom the data is owed to, for the card")
    add("--export", type=Path, metavar="DIR", help="copy the latest model there, without the run")


def run(arguments: argparse.Namespace) -> int:
    # Threads that spin while they wait make a fit several times slower on a busy machine.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    from hammer.training.command import TrainCommand, train  # XGBoost is slow to import.

    limits = Request(**{name: getattr(arguments, name) for name in _LIMITS})
    words = ["hammer", *sys.argv[1:]]
    train(from_flags(TrainCommand, arguments, words=words, limits=limits), print)
    return 0


def _count(text: str) -> int:
    return 0 if text == "0" else positive_int(text)


def _fold(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]) > 1:
        raise argparse.ArgumentTypeError(f"{text} is not K/N, with K from 1 to N and N above 1")
    return int(match[1]), int(match[2])
