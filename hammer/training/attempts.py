"""Proving for a run: each attempt is a job of the pool, and comes back with its shard."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from tqdm import tqdm

from hammer import _prover
from hammer.base.result import Result
from hammer.errors import InputError
from hammer.guidance.bundle import load_bundle
from hammer.guidance.training_settings import TrainingSettings
from hammer.reading import Problem, read_file
from hammer.runs.pool import Failure, Pool, Shipped, attempt
from hammer.search.prove import Source, prove
from hammer.search.request import Hooks, Refutation, Request
from hammer.strategies.strategy import Strategy
from hammer.training.recording import make_shard
from hammer.training.run import REPLAY, SHIPPED, TRAINED, Attempt, Run, Stage
from hammer.training.sources import ProblemFile, warn

# A result with its shard, or a message that says what is wrong with the problem.
_Answer = tuple[Result, bytes | None] | str


@dataclass(frozen=True)
class PlannedAttempt:
    stage: Stage
    problem: ProblemFile
    request: Request


@dataclass(frozen=True)
class _Job:
    tasks: Sequence[PlannedAttempt]  # Of one problem.
    file: Shipped
    model: Shipped | None  # The run's.
    own_models: Mapping[str, Shipped]  # Those of replayed strategies.
    settings: TrainingSettings
    extras: Sequence[str]


class Attempts:
    def __init__(
        self, run: Run, pool: Pool, settings: TrainingSettings, extras: Sequence[str]
    ) -> None:
        self._run, self._pool, self._settings, self._extras = run, pool, settings, extras
        self._unusable: set[ProblemFile] = set()

    def make(self, title: str, tasks: Sequence[PlannedAttempt], model: Path | None = None) -> None:
        """Makes the attempts that the run lacks.

        One that fails is not recorded, so a later run tries it again.
        """
        due = [t for t in tasks if (t.stage, t.problem.identity) not in self._run.attempts]
        due = [task for task in due if task.problem not in self._unusable]
        if not due:
            return
        warn(f"{title}: {len(due)} attempts")
        proved = 0
        with tqdm(desc=title, total=len(due), leave=False, disable=None) as bar:
            for job, answers in self._pool.run(_attempt_all, self._jobs(due, model)):
                problem = job.tasks[0].problem
                every = [answers] * len(job.tasks) if isinstance(answers, Failure) else answers
                for task, answer in zip(job.tasks, every, strict=True):
                    if isinstance(answer, tuple):
                        self._run.add_attempt(_record(task, answer[0]), answer[1])
                        proved += answer[0].proved
                    elif isinstance(answer, Failure):
                        warn(f"{problem.path}: {answer.message}")
                    elif problem not in self._unusable:
                        self._unusable.add(problem)
                        warn(f"skipping {problem.path}: {answer}")
                bar.set_postfix(proved=proved, refresh=False)
                bar.update(len(job.tasks))

    def _jobs(self, tasks: Sequence[PlannedAttempt], model: Path | None) -> Iterator[_Job]:
        ship_model = functools.cache(lambda name: self._pool.ship(load_bundle(name).folder))
        shipped = ship_model(model.absolute()) if model else None
        # Replays are short, so those of one problem share a job, and its reading of the file.
        for _, group in groupby(tasks, lambda t: t.problem if t.stage.mode == REPLAY else id(t)):
            own = list(group)
            strategies = (task.request.strategy for task in own)
            names = {name for s in strategies if isinstance(s, Strategy) for name in s.models}
            file, models = self._pool.ship(own[0].problem.path), {n: ship_model(n) for n in names}
            yield _Job(own, file, shipped, models, self._settings, self._extras)


def _attempt_all(job: _Job) -> list[_Answer | Failure]:
    read: list[Problem] = []

    def source(control: _prover.Control) -> Problem:
        read[:] = read or [read_file(job.file.path(), control)]
        return read[0]

    return [attempt(lambda task: _attempt(job, task, source), each) for each in job.tasks]


def _attempt(job: _Job, task: PlannedAttempt, source: Source) -> _Answer:
    request = task.request
    if job.model:
        request = replace(request, model=load_bundle(job.model.path()))
    if isinstance(request.strategy, Strategy):
        places = {name: str(own.path()) for name, own in job.own_models.items()}
        request = replace(request, strategy=request.strategy.relocated(places))
    shard = None

    def keep(refutation: Refutation) -> None:
        nonlocal shard
        shard = make_shard(task.problem.path.stem, refutation, job.settings, job.extras)

    try:
        learns = task.stage.mode not in (SHIPPED, TRAINED)
        result = prove(source, request, Hooks(on_refutation=keep if learns else None))
        if not result.statistics.slices:  # A limit may have struck before an error was reached.
            read_file(job.file.path())
    except InputError as error:
        return str(error)
    return Result(result.status, statistics=result.statistics), shard


def _record(task: PlannedAttempt, result: Result) -> Attempt:
    path, statistics = task.problem.path, result.statistics
    return Attempt(
        *task.stage,
        task.problem.identity,
        path.name,
        path.parent.name,
        result.status.value,
        result.proved,
        round(statistics.seconds, 4),
        statistics.work,
        statistics.generated,
        statistics.processed,
    )
