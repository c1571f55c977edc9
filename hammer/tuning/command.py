"""One `hammer tune` command: it tunes, writes the schedule, and tries it on held-out problems."""

import contextlib
import functools
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from hammer.base.threads import on_large_stack
from hammer.errors import InputError
from hammer.reading import read_file
from hammer.runs.open_pool import open_pool
from hammer.runs.problems import split_holdout
from hammer.runs.tuning_log import Log
from hammer.strategies.catalog import load_schedule
from hammer.strategies.compact_file import compact_text
from hammer.strategies.strategy import WORK_PER_SECOND
from hammer.tuning.cover import LoggedSlice
from hammer.tuning.folds import Folds
from hammer.tuning.tiers import Tier
from hammer.tuning.tuner import Objective, Tuner

DEFAULT_STARTS = ("base", "mzr02", "unguided")
TYPED_STARTS = ("typed",)
ARITHMETIC_STARTS = ("arithmetic",)
LOGIC_SAMPLE = 32
HOLDOUT_TIME_SHARE = 0.15
PROGRESS_SECONDS = 30  # Between lines of progress, where there is no terminal for a bar.

Report = Callable[[str], None]  # It takes one line of the report.


@dataclass(frozen=True)
class TuneCommand:
    """Each field is the flag of that name."""

    problems: Sequence[Path]
    out: Path
    budget: float
    time_limit: float
    run_time: float
    holdout: float
    single: bool
    start: Sequence[str] | None
    model: Sequence[str]
    log: Path | None
    seed: int
    jobs: int
    ray: str | None
    tier: Sequence[Tier]
    tail_share: float
    long_runs: int


def tune(command: TuneCommand, report: Report) -> None:
    """Writes the best schedule so far even if the user interrupts."""
    problems, held = split_holdout(command.problems, command.holdout)
    if not problems:
        raise InputError("every problem is held out: lower --holdout")
    if command.single and command.tier:
        raise InputError("--tier is for a schedule, and cannot go with --single")
    out = command.out
    if out.is_dir():
        raise InputError(f"{out} is a folder; --out takes a file")
    log_path = command.log or out.with_name(f"{out.name}.log")
    if log_path.resolve() == out.resolve():
        raise InputError("--log and --out must be different files")
    out.parent.mkdir(parents=True, exist_ok=True)
    objective = _objective(command, _usual_starts(problems))
    examining = command.budget * HOLDOUT_TIME_SHARE if held else 0
    # An older log has the folder of a final model in place of its name.
    finals = {str(Path(folds.name).absolute()): folds.name for folds in objective.models}
    with Log(log_path, problems, finals) as log, open_pool(command.jobs, command.ray) as pool:
        tuner = Tuner(
            problems, objective, log, pool, lambda text: tqdm.write(text, file=sys.stderr)
        )
        try:
            _explore(tuner, log, command.budget - examining)
        except KeyboardInterrupt:
            with contextlib.suppress(InputError):
                _write(tuner, out, len(problems), report)
            raise
        pieces = _write(tuner, out, len(problems), report)
        if examining:
            _examine(tuner, pieces, held, examining, report)


def _usual_starts(problems: Sequence[Path]) -> Sequence[str]:
    """Problems of a kind that the sample lacks are too few to tune their options on."""
    starts: Sequence[str] = DEFAULT_STARTS
    for path in problems[:: -(-len(problems) // LOGIC_SAMPLE)]:
        with contextlib.suppress(InputError):
            problem = on_large_stack(functools.partial(read_file, path))
            if problem.has_arithmetic:
                starts = ARITHMETIC_STARTS
            elif problem.needs_translation and starts == DEFAULT_STARTS:
                starts = TYPED_STARTS
    return starts


def _objective(command: TuneCommand, usual_starts: Sequence[str]) -> Objective:
    schedules = map(load_schedule, command.start or usual_starts)
    return Objective(
        time_limit=command.time_limit,
        run_work=max(1, min(int(command.run_time * WORK_PER_SECOND), 10**12)),
        single=command.single,
        starts=[piece.strategy for schedule in schedules for piece in schedule],
        models=[Folds.parse(specification) for specification in command.model],
        seed=command.seed,
        translates=usual_starts != DEFAULT_STARTS,
        computes=usual_starts == ARITHMETIC_STARTS,
        tiers=command.tier,
        tail_share=command.tail_share,
        long_runs=command.long_runs,
    )


def _explore(tuner: Tuner, log: Log, budget: float) -> None:
    started, reports = time.monotonic(), 1
    with tqdm(
        total=budget, bar_format="{bar:20} {n:.0f}/{total:.0f} s {desc}", disable=None
    ) as bar:
        for _ in tuner.explore(budget):
            elapsed, scores = min(budget, time.monotonic() - started), tuner.scores
            state = (
                f"{len(log.runs)} runs of {len(log.strategies)} strategies; "
                f"{scores.solved.sum()} of {len(scores.problems)} proved, {scores.easy.sum()} easy"
            )
            bar.set_description_str(state, refresh=False)
            bar.update(elapsed - bar.n)
            if bar.disable and elapsed >= reports * PROGRESS_SECONDS:
                reports += 1
                print(f"{elapsed:.0f}/{budget:.0f} s {state}", file=sys.stderr)


def _write(tuner: Tuner, out: Path, problems: int, report: Report) -> list[LoggedSlice]:
    tiers = tuner.tiers()
    pieces = [piece for tier in tiers for piece in tier]
    temporary = out.with_name(f".{out.name}.draft")
    temporary.write_text(compact_text(tuner.schedule(*tiers)), encoding="utf-8")
    temporary.replace(out)
    scores, best = tuner.scores, tuner.best_single()
    tried = scores.tried.get(best, [])
    won = len(scores.wins.get(best, {}).keys() & tried)
    report(f"Proved by some strategy: {scores.solved.sum()} of {problems} problems")
    report(f"Best single strategy: s{best}, which won {won} of its {len(tried)} runs")
    report(f"Wrote {out}: {_describe(pieces)}, known to prove {tuner.known_wins(pieces)}")
    for number, tier in enumerate(tiers if len(tiers) > 1 else (), 1):
        known = tuner.known_wins(piece for each in tiers[:number] for piece in each)
        report(f"  tier {number}: {_describe(tier)}, which brings it to {known}")
    return pieces


def _examine(
    tuner: Tuner, pieces: Sequence[LoggedSlice], held: Sequence[Path], budget: float, report: Report
) -> None:
    done, proved = tuner.examine(pieces, held, budget)
    if not done:
        report("Held out: the budget left no time to run a slice on them all")
        return
    known, problems = tuner.known_wins(pieces[:done]), len(tuner.scores.problems)
    report(f"The first {_describe(pieces[:done])}:")
    report(f"  tuned on: at least {known} of {problems} ({known / problems:.0%})")
    report(f"  held out: {proved} of {len(held)} ({proved / len(held):.0%})")


def _describe(pieces: Sequence[LoggedSlice]) -> str:
    work = sum(piece.work for piece in pieces) / WORK_PER_SECOND
    return f"{len(pieces)} slice{'s' * (len(pieces) != 1)}, {work:.2f} s of work"
