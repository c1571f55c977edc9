"""Keeps a process ready for each worker, and replaces those that die or grow.

A paused request keeps its process, so further ones are forked on demand, and end once idle.
"""

import asyncio
import logging

from hammer.errors import ServiceError
from hammer.service.server import log
from hammer.service.server.background import Background
from hammer.service.server.libraries import Libraries
from hammer.service.server.metrics import Metrics
from hammer.service.server.processes import ForkServer, WorkerProcess
from hammer.service.server.settings import MB
from hammer.service.workers.messages import Setup

_RESTART_SECONDS = 0.5
_SETTLE_SECONDS = 2.0
# The engine counts the memory of its searches. This is for the formula cache, the problem, the
# proof and the allocator. An idle worker that holds more is replaced.
SPARE_MEMORY = 300 * MB


class ProcessPool:
    def __init__(self, size: int, setup: Setup, libraries: Libraries, metrics: Metrics) -> None:
        self._size = size
        self._setup = setup
        self._libraries = libraries
        self._metrics = metrics
        self._fork_server = ForkServer()
        self._processes: list[WorkerProcess] = []  # The first `size` of them stay.
        self._idle: list[WorkerProcess] = []  # The last has the warmest cache.
        self._takers = 0
        self._changed = asyncio.Event()
        self._background = Background()

    async def start(self) -> None:
        for _ in range(self._size):
            try:
                await self._add()
            except OSError as error:
                raise ServiceError("INTERNAL", f"cannot start a worker: {error}") from None
        self._background.start(self._keep_filled())

    async def close(self) -> None:
        for process in self._processes:
            process.resume()  # Or it could not see that the daemon has gone.
        await self._background.cancel()
        self._fork_server.close()

    async def take(self) -> WorkerProcess:
        if not self._idle:
            self._takers += 1
            self._announce()
            try:
                while not self._idle:
                    await self._changed.wait()
            finally:
                self._takers -= 1
        process = max(reversed(self._idle), key=self._stays)
        self._idle.remove(process)
        return process

    def give_back(self, process: WorkerProcess) -> None:
        if process.alive:
            self._idle.append(process)
            self.update_libraries(process)
            self._announce()
            # This waits, because a search is freed only after its answer.
            self._background.start(self._tidy(process, process.jobs))

    def share_libraries(self) -> None:
        for process in self._processes:
            if not process.paused:  # Its messages would pile up.
                self.update_libraries(process)

    def update_libraries(self, process: WorkerProcess) -> None:
        """A process that stays reads what it lacks now, and not when a goal is waiting."""
        if self._stays(process):
            for library in self._libraries:
                process.load(library)
        process.keep_only(filter(None, (*self._libraries, self._libraries.candidate)))

    def kill(self, process: WorkerProcess, cause: str) -> None:
        if process.alive:
            self._end(process)
            self._note_loss(process, cause)

    def _stays(self, process: WorkerProcess) -> bool:
        return process in self._processes[: self._size]

    async def _tidy(self, process: WorkerProcess, jobs: int) -> None:
        """If the process has had another job meanwhile, a later call decides."""
        await asyncio.sleep(_SETTLE_SECONDS)
        if process.jobs != jobs or process not in self._idle:
            return
        if not self._stays(process):
            self._end(process)
        elif process.growth() > SPARE_MEMORY:
            self.kill(process, "grown")

    async def _keep_filled(self) -> None:
        while True:
            if len(self._processes) >= self._size and self._takers <= len(self._idle):
                await self._changed.wait()
                continue
            try:
                await self._add()
            except OSError as error:
                log.event("worker_not_started", logging.ERROR, cause=error)
                await asyncio.sleep(_RESTART_SECONDS)

    async def _add(self) -> None:
        process = await WorkerProcess.start(self._fork_server, self._setup)
        log.event("worker_started", pid=process.pid)
        self._processes.append(process)
        self._background.start(self._listen(process))
        self.give_back(process)

    async def _listen(self, process: WorkerProcess) -> None:
        await process.listen()
        if not process.killed:
            self._remove(process)
            self._note_loss(process, "died")

    def _end(self, process: WorkerProcess) -> None:
        process.kill()
        self._remove(process)

    def _remove(self, process: WorkerProcess) -> None:
        self._processes.remove(process)
        if process in self._idle:
            self._idle.remove(process)
        self._announce()

    def _announce(self) -> None:
        """Wakes all who wait for a change."""
        self._changed.set()
        self._changed.clear()

    def _note_loss(self, process: WorkerProcess, cause: str) -> None:
        self._metrics.lost_workers.labels(cause).inc()
        log.event("worker_lost", logging.WARNING, pid=process.pid, cause=cause)
