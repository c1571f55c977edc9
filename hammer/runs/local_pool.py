"""The default pool: worker processes on this machine, each fed one job at a time through a pipe.

The standard library's pools lose every job, or hang, when one worker dies. Here the worker is
replaced and only its own job fails. A worker ends when its parent does.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, Self

from hammer.runs.pool import Answer, Failure, Job, Shipped, attempt


@dataclass(frozen=True)
class _LocalPath:
    location: Path

    def path(self) -> Path:
        return self.location


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()

    def stop(self) -> None:
        self.process.terminate()
        self.process.join()
        self.pipe.close()


class LocalPool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._idle: list[_Worker] = []
        self._busy: dict[object, tuple[_Worker, Any]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_busy()
        while self._idle:
            self._idle.pop().stop()

    def ship(self, path: Path) -> Shipped:
        return _LocalPath(path)

    def run(
        self, function: Callable[[Job], Answer], jobs: Iterable[Job]
    ) -> Iterator[tuple[Job, Answer | Failure]]:
        try:
            for job in jobs:
                self._start(function, job)
                if len(self._busy) == self._size:
                    yield self._next_answer()
            while self._busy:
                yield self._next_answer()
        finally:
            self._stop_busy()

    def _start(self, function: Callable[[Job], object], job: Job) -> None:
        worker = self._idle.pop() if self._idle else _Worker()
        if worker.pipe.poll():  # It died while idle.
            worker.stop()
            worker = _Worker()
        self._busy[worker.pipe] = worker, job
        worker.pipe.send((function, job))

    def _next_answer(self) -> tuple[Any, Any]:
        ready = wait([worker.pipe for worker, _ in self._busy.values()])[0]
        worker, job = self._busy.pop(ready)
        try:
            answer = worker.pipe.recv()
        except (EOFError, ConnectionError):
            worker.stop()
            return job, Failure(f"its worker died with exit code {worker.process.exitcode}")
        self._idle.append(worker)
        return job, answer

    def _stop_busy(self) -> None:
        while self._busy:
            worker, _ = self._busy.popitem()[1]
            worker.stop()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C, and stops us.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    while True:
        try:
            function, job = pipe.recv()
            pipe.send(attempt(function, job))
        except (EOFError, ConnectionError):
            return


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)  # A job that has a child process catches it.
