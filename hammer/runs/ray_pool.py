"""The pool on a Ray cluster. Workers need this package installed, but no shared folder.

Files travel through Ray's object store, and a worker unpacks each one once. Ray runs a job again
when its worker or node is lost.
"""

from __future__ import annotations

import functools
import logging
import tempfile
import uuid
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from hammer.errors import HammerError, InputError
from hammer.reading import self_contained
from hammer.runs.pool import Answer, Failure, Job, Shipped, attempt

try:
    import ray
except ModuleNotFoundError:
    raise InputError("--ray needs Ray: pip install ray") from None

RETRIES = 2


@dataclass(frozen=True)
class _ShippedFiles:
    key: str
    name: str
    files: Any  # A reference to {relative path: content}, or to the error met in packing.

    def path(self) -> Path:
        folder = Path(_scratch().name, self.key)
        if not folder.exists():
            files = ray.get(self.files)
            if isinstance(files, Exception):
                raise files
            for relative, content in files.items():
                (folder / relative).parent.mkdir(parents=True, exist_ok=True)
                (folder / relative).write_bytes(content)
        return folder / self.name


@functools.cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="hammer-")


def _pack(path: Path) -> dict[Path, bytes] | HammerError:
    if path.is_dir():
        files = (file for file in path.rglob("*") if file.is_file())
        return {file.relative_to(path.parent): file.read_bytes() for file in files}
    try:
        return {Path(path.name): self_contained(path).encode()}
    except HammerError as error:  # As on the local pool, a bad file fails only its own job.
        return error


class RayPool:
    def __init__(self, size: int, address: str) -> None:
        self._size = size
        try:
            ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
        except (ConnectionError, ValueError) as error:
            raise InputError(f"no Ray cluster at {address}: {error}") from None
        self._attempt: Any = ray.remote(num_cpus=1, max_retries=RETRIES)(attempt)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        ray.shutdown()

    def ship(self, path: Path) -> Shipped:
        path = path.absolute()
        return _ShippedFiles(uuid.uuid4().hex, path.name, ray.put(_pack(path)))

    def run(
        self, function: Callable[[Job], Answer], jobs: Iterable[Job]
    ) -> Iterator[tuple[Job, Answer | Failure]]:
        running: dict[Any, Job] = {}
        try:
            for job in jobs:
                running[self._attempt.remote(function, job)] = job
                if len(running) == self._size:
                    yield _next_answer(running)
            while running:
                yield _next_answer(running)
        finally:
            for task in running:
                ray.cancel(task, force=True)


def _next_answer(running: dict[Any, Job]) -> tuple[Job, Any]:
    (task,), _ = ray.wait(list(running), num_returns=1)
    job = running.pop(task)
    try:
        return job, ray.get(task)
    except ray.exceptions.RayError as error:
        return job, Failure(str(error))
