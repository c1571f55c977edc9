"""Runs jobs on warm workers, here or on a Ray cluster. A job that crashes costs only itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TypeVar

from hammer.errors import HammerError

Job = TypeVar("Job")
Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Failure:
    """A job raised an exception, or its worker died."""

    message: str


class Shipped(Protocol):
    """A file or folder that a job can carry to a worker on any machine."""

    def path(self) -> Path:
        """Returns its path on the worker that asks."""


class Pool(Protocol):
    def ship(self, path: Path) -> Shipped:
        """Takes a TPTP file, with what it includes, or a whole folder, such as a model's."""

    def run(
        self, function: Callable[[Job], Answer], jobs: Iterable[Job]
    ) -> Iterator[tuple[Job, Answer | Failure]]:
        """Yields answers as they come. The function must be importable, and jobs picklable.

        A job is drawn only when a worker is free, so `jobs` may depend on earlier answers.
        Workers live as long as the pool, and keep whatever the function caches.
        """


def attempt(function: Callable[[Job], Answer], job: Job) -> Answer | Failure:
    """Runs one job in a worker, and turns an exception into a `Failure`."""
    try:
        return function(job)
    except HammerError as error:
        return Failure(str(error))
    except Exception as error:
        return Failure(f"{type(error).__name__}: {error}")
