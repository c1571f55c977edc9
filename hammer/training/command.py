"""One `hammer train` command: it gathers the sources, runs the loop and writes the report."""

import math
import os
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hammer.base.request_options import Guidance
from hammer.errors import UsageError
from hammer.guidance.bundle import copy_bundle, load_bundle
from hammer.guidance.training_settings import PRESETS, TrainingSettings
from hammer.guidance.watchlists.settings import WatchlistSettings
from hammer.runs.open_pool import open_pool
from hammer.runs.problems import can_draw_by_theorem, find_problems
from hammer.search.request import Request
from hammer.strategies.catalog import load_schedule
from hammer.training.card import portable_command, results_section
from hammer.training.judging import judge
from hammer.training.libraries import Libraries
from hammer.training.loop import Training, TrainingPlan
from hammer.training.methods import METHODS, PREMISES
from hammer.training.report import LEGEND, plot_results, results_table, stages
from hammer.training.run import JOURNAL, History, Run, open_journal
from hammer.training.sources import Holdout, gather, readable, shuffled, tuner_wins
from hammer.training.verdict import Verdict

REPORT = "report.md"
PLOT = "report.png"


@dataclass(frozen=True)
class TrainCommand:
    """Each field but the first two is the flag of that name."""

    words: Sequence[str]  # The whole command line, for the model's card.
    limits: Request  # The limits of each attempt.
    problems: Sequence[Path]
    out: Path
    method: str
    strategy: str
    loops: int
    holdout: float
    fold: tuple[int, int] | None
    guidance: Sequence[Guidance]
    sample: int | None
    only_open: bool
    skip_easy: int
    jobs: int
    ray: str | None
    also: Sequence[Path]
    replay: Sequence[Path]
    library: Sequence[Path]
    group: Sequence[str]
    only_group: Sequence[str]
    exclude: Sequence[Path]
    preset: str
    set: Sequence[str]
    watch: Sequence[str]
    extra: Sequence[str]
    credit: str
    export: Path | None


def train(command: TrainCommand, report: Callable[[str], None]) -> None:
    """Bad flags raise `InputError` before anything is proved or fitted."""
    settings = _settings(command)
    libraries = Libraries.parse(command.group, command.only_group, command.exclude)
    schedule = load_schedule(command.strategy)
    other_runs = [History.read(folder) for folder in command.also]
    wins = [win for log in command.replay for win in tuner_wins(log, settings.proofs_per_problem)]
    resumed = (command.out / JOURNAL).exists()
    if settings.trees and not (command.problems or other_runs or wins or resumed):
        raise UsageError("nothing to learn from: give PROBLEMS, --also or --replay")
    for path in command.problems:
        if not path.exists():
            raise UsageError(f"{path}: no such file or folder")
    if command.library and PREMISES not in (command.method, *command.extra):
        raise UsageError("--library needs --method premises or --extra premises")
    library = readable(find_problems(command.library))
    with open_journal(command.out) as journal:
        run = Run(command.out, journal)
        files, stored = gather(command.problems, command.out)
        replays = [*stored, *wins]
        sources = [*files, *(replay.problem.path for replay in replays)]
        sources += (path for other in other_runs for path in _attempted(other))
        known = (*sources, *_attempted(run), *(each.path for each in library))
        libraries.check_against({path.parent.name for path in known})
        holdout = Holdout(command.holdout, command.fold, can_draw_by_theorem(sources)).as_begun(run)
        plan = TrainingPlan(
            command=portable_command(command.words),
            method=command.method,
            settings=settings,
            schedule=schedule,
            limits=command.limits,
            loops=command.loops,
            holdout=holdout,
            libraries=libraries,
            problems=readable(shuffled(files)[: command.sample]),
            library=library,
            replays=replays,
            other_runs=other_runs,
            modes=list(dict.fromkeys(command.guidance)),
            extras=command.extra,
            easy_work=math.inf if command.only_open else command.skip_easy,
            threads=min(command.jobs, os.cpu_count() or 1),
            credit=command.credit,
        )
        with open_pool(command.jobs, command.ray) as pool:
            training = Training(plan, run, pool)
            training.train()
            verdict = judge(plan, run, pool, training.proved_problems()) if run.latest else None
        _finish(run, holdout, command.export, report)
        if verdict:
            report(_advice(run.latest, verdict, command.export or run.folder))


def _attempted(run: History) -> list[Path]:
    return [Path(each.folder, each.file) for each in run.attempts.values()]


def _settings(command: TrainCommand) -> TrainingSettings:
    method = METHODS[command.method]
    settings = PRESETS[command.preset].changed([*method.assignments, *command.set])
    WatchlistSettings().changed(command.watch)  # This rejects a bad one before any proving.
    added = ("proof_state",) if method.proof_state else ()
    return replace(settings, blocks=settings.blocks + added, watch=tuple(command.watch))


def _finish(run: Run, holdout: Holdout, export: Path | None, report: Callable[[str], None]) -> None:
    folder, results = run.folder, ""
    if stages(run):
        table = results_table(run, holdout)
        results = results_section(table)
        (folder / REPORT).write_text(f"{table}\n\n{LEGEND}\n", encoding="utf-8", errors="replace")
        plot_results(run, holdout, folder / PLOT)
        report(f"{table}\n\n{LEGEND}\n\nThe plot is {folder / PLOT}")
    if export:
        copy_bundle(load_bundle(folder.absolute()), export, results)


def _advice(number: int, verdict: Verdict, folder: Path) -> str:
    advice = f"Use model {number} with" if verdict.better else "To try it all the same"
    return (
        f"The verdict on model {number} is {verdict.text}.\n"
        f"{advice}: hammer prove --model {shlex.quote(str(folder))} FILE"
    )
