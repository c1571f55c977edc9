"""One attempt of the learner, on a worker. A pause costs it nothing, as it counts CPU time."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hammer.base.result import Result
from hammer.guidance.training_settings import TrainingSettings
from hammer.reading import read_file
from hammer.search.prove import prove, warm_up
from hammer.search.request import Hooks, Refutation, Request
from hammer.training.recording import make_shard

_NO_DEADLINE = 1e7


@dataclass(frozen=True)
class Attempt:
    problem: Path
    request: Request
    shard: Path | None = None  # Where to record the examples of a proof.
    settings: TrainingSettings | None = None
    extras: Sequence[str] = ()


def attempt(job: Attempt) -> Result:
    def record(refutation: Refutation) -> None:
        if job.shard and job.settings:
            job.shard.write_bytes(
                make_shard(job.problem.stem, refutation, job.settings, job.extras)
            )

    warm_up()
    problem = read_file(job.problem)  # A daemon's worker has read most of it before.
    end = time.process_time() + job.request.time_limit
    hooks = Hooks(lambda: time.process_time() > end, on_refutation=record)
    return prove(problem, replace(job.request, time_limit=_NO_DEADLINE), hooks)
