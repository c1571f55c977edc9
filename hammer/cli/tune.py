"""`hammer tune`: finds a schedule for a set of problems."""

import argparse
import contextlib
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from hammer.cli.arguments import (
    add_pool_arguments,
    add_problem_arguments,
    fraction,
    positive_float,
    problems_of,
    seconds,
)
from hammer.errors import InputError
from hammer.runs.pool import open_pool
from hammer.runs.problems import split_holdout
from hammer.runs.tuning_log import Log
from hammer.strategies.catalog import load_schedule
from hammer.strategies.compact_file import compact_text
from hammer.strategies.strategy import WORK_PER_SECOND
from hammer.tuning.cover import Piece
from hammer.tuning.folds import Folds
from hammer.tuning.tuner import Aim, Tuner

DEFAULT_STARTS = ("base", "mzr02", "unguided")
HOLDOUT_TIME_SHARE = 0.15
PROGRESS_SECONDS = 30  # Between lines of progress, where there is no terminal for a bar.


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem_arguments(parser)
    flag = parser.add_argument
    flag("--out", type=Path, required=True, metavar="FILE", help="the schedule to write")
    flag(
        "--budget",
        type=seconds,
        default=600,
        metavar="S",
        help="wall-clock seconds to spend now; 0 only rewrites the schedule (default: 600)",
    )
    flag(
        "--time-limit",
        type=positive_float,
        default=5,
        metavar="S",
        help="the time limit that the schedule is for (default: 5)",
    )
    flag(
        "--run-time",
        type=positive_float,
        default=0.1,
        metavar="S",
        help="the usual length of one run, counted in work (default: 0.1)",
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
        help=f"strategies or schedules to start from (default: {', '.join(DEFAULT_STARTS)})",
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
    problems, held = split_holdout(problems_of(arguments), arguments.holdout)
    if not problems:
        raise InputError("every problem is held out: lower --holdout")
    out: Path = arguments.out
    if out.is_dir():
        raise InputError(f"{out} is a folder; --out takes a file")
    log_path = arguments.log or out.with_name(f"{out.name}.log")
    if log_path.resolve() == out.resolve():
        raise InputError("--log and --out must be different files")
    out.parent.mkdir(parents=True, exist_ok=True)
    aim = _aim(arguments)
    examining = arguments.budget * HOLDOUT_TIME_SHARE if held else 0
    with Log(log_path) as log, open_pool(arguments.jobs, arguments.ray) as pool:
        tuner = Tuner(problems, aim, log, pool, lambda text: tqdm.write(text, file=sys.stderr))
        try:
            _explore(tuner, log, arguments.budget - examining)
        except KeyboardInterrupt:
            with contextlib.suppress(InputError):
                _write(tuner, out, len(problems))
            raise
        pieces = _write(tuner, out, len(problems))
        if examining:
            _examine(tuner, pieces, held, examining)
    return 0


def _aim(arguments: argparse.Namespace) -> Aim:
    schedules = map(load_schedule, arguments.start or DEFAULT_STARTS)
    return Aim(
        time_limit=arguments.time_limit,
        run_work=max(1, min(int(arguments.run_time * WORK_PER_SECOND), 10**12)),
        single=arguments.single,
        starts=[piece.strategy for schedule in schedules for piece in schedule],
        models=[Folds(specification) for specification in arguments.model],
        seed=arguments.seed,
    )


def _explore(tuner: Tuner, log: Log, budget: float) -> None:
    started, reports = time.monotonic(), 1
    with tqdm(
        total=budget, bar_format="{bar:20} {n:.0f}/{total:.0f} s {desc}", disable=None
    ) as bar:
        for _ in tuner.explore(budget):
            elapsed, ledger = min(budget, time.monotonic() - started), tuner.ledger
            state = (
                f"{len(log.runs)} runs of {len(log.strategies)} strategies; "
                f"{ledger.solved.sum()} of {len(ledger.problems)} proved, {ledger.easy.sum()} easy"
            )
            bar.set_description_str(state, refresh=False)
            bar.update(elapsed - bar.n)
            if bar.disable and elapsed >= reports * PROGRESS_SECONDS:
                reports += 1
                print(f"{elapsed:.0f}/{budget:.0f} s {state}", file=sys.stderr)


def _write(tuner: Tuner, out: Path, problems: int) -> list[Piece]:
    pieces = tuner.pieces()
    draft = out.with_name(f".{out.name}.draft")
    draft.write_text(compact_text(tuner.schedule(pieces)), encoding="utf-8")
    draft.replace(out)
    ledger, best = tuner.ledger, tuner.best_single()
    tried = ledger.tried.get(best, [])
    won = len(ledger.wins.get(best, {}).keys() & tried)
    print(f"Proved by some strategy: {ledger.solved.sum()} of {problems} problems")
    print(f"Best single strategy: s{best}, which won {won} of its {len(tried)} races")
    print(f"Wrote {out}: {_describe(pieces)}, known to prove {tuner.known_wins(pieces)}")
    return pieces


def _examine(tuner: Tuner, pieces: Sequence[Piece], held: Sequence[Path], budget: float) -> None:
    done, proved = tuner.examine(pieces, held, budget)
    if not done:
        print("Held out: the budget left no time to run a slice on them all")
        return
    known, problems = tuner.known_wins(pieces[:done]), len(tuner.ledger.problems)
    print(f"The first {_describe(pieces[:done])}:")
    print(f"  tuned on: at least {known} of {problems} ({known / problems:.0%})")
    print(f"  held out: {proved} of {len(held)} ({proved / len(held):.0%})")


def _describe(pieces: Sequence[Piece]) -> str:
    work = sum(piece.work for piece in pieces) / WORK_PER_SECOND
    return f"{len(pieces)} slice{'s' * (len(pieces) != 1)}, {work:.2f} s of work"
