"""Runs jobs on worker processes, and replaces the workers that die.

A worker stops by itself at its deadline, at its memory limit and when it is told to. The pool does
not rely on that: it answers on time in any case, and kills a worker that has not stopped.
"""

import asyncio
import logging
import time
from collections.abc import Coroutine
from dataclasses import dataclass
from typing import Any

from hammer.base.request_options import DEFAULT_MEMORY_LIMIT
from hammer.base.result import Progress, Status
from hammer.errors import ServiceError
from hammer.service.server import log
from hammer.service.server.admission import AdmissionQueue
from hammer.service.server.libraries import Libraries, Library
from hammer.service.server.metrics import Metrics
from hammer.service.server.processes import ForkServer, WorkerProcess
from hammer.service.server.settings import MB, ServerSettings
from hammer.service.workers.messages import Cancel, CountJob, Done, Job, Run, Setup

_LATE_SECONDS = 0.12  # Past the deadline, the pool answers in the worker's place.
_STOP_SECONDS = 0.15  # A worker that was told to stop is then killed.
_WATCH_SECONDS = 0.1
_RESTART_SECONDS = 0.5
_SETTLE_SECONDS = 2.0
# The engine counts the memory of its searches. This is for the formula cache, the problem, the
# proof and the allocator. An idle worker that holds more is replaced.
_SPARE_MEMORY = 300 * MB

QUEUED = Progress("queued", 0.0, "", 0, 0, 0)


class Stopped(Exception):
    """The job ended without an answer from its worker."""

    def __init__(self, status: Status) -> None:
        self.status = status


@dataclass
class PendingJob:
    """A job that is queued or running, with its limits and its progress."""

    job: Job
    arrival: float
    time_limit: float
    library: Library | None = None
    cores: int = 1
    memory_limit: int = DEFAULT_MEMORY_LIMIT
    queue_seconds: float | None = None  # None while it waits.
    progress: Progress = QUEUED

    @property
    def deadline(self) -> float:
        return self.arrival + self.time_limit

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.arrival

    def advance(self, progress: Progress) -> None:
        self.progress = progress


class WorkerPool:
    def __init__(
        self, settings: ServerSettings, setup: Setup, libraries: Libraries, metrics: Metrics
    ) -> None:
        self._size = settings.workers
        self._setup = setup
        self._libraries = libraries
        self._metrics = metrics
        self._admission = AdmissionQueue(settings.workers, settings.queue)
        self._fork_server = ForkServer()
        self._workers: list[WorkerProcess] = []
        self._replaced = asyncio.Condition()
        self._tasks: set[asyncio.Task[None]] = set()
        self._clocks: set[asyncio.Timeout] = set()  # One for each pending job.
        self._draining = False
        self._interrupted = False
        metrics.busy_workers.set_function(lambda: self._admission.busy)
        metrics.queue_length.set_function(lambda: self._admission.waiting)

    async def start(self) -> None:
        for number in range(self._size):
            try:
                self._workers.append(await self._new_worker())
            except OSError as error:
                raise ServiceError("INTERNAL", f"cannot start a worker: {error}") from None
            self._in_background(self._keep_filled(number))

    async def run(self, pending: PendingJob) -> Any:
        """Returns the job's value, or raises `Stopped`, `InputError` or `ServiceError`."""
        if self._draining:
            raise ServiceError("UNAVAILABLE", "the server is shutting down")
        try:
            async with asyncio.timeout(pending.time_limit - pending.seconds) as clock:
                self._clocks.add(clock)
                done = await self._run_when_admitted(pending, clock)
        except TimeoutError:
            raise Stopped(Status.USER if self._interrupted else Status.TIMEOUT) from None
        finally:
            self._clocks.discard(clock)
        return self._value(done)

    def share_libraries(self) -> None:
        """Has every worker read what it lacks now, and not when a goal is waiting."""
        for worker in self._workers:
            worker.keep_only(self._libraries)

    async def drain(self, seconds: float, second_signal: asyncio.Event) -> None:
        """Takes no more jobs, and waits for the pending ones.

        Those that outlast the wait are stopped.
        """
        self._draining = True
        end = time.monotonic() + seconds
        while self._clocks and time.monotonic() < end and not second_signal.is_set():
            await asyncio.sleep(0.02)
        self._interrupted = True
        for clock in self._clocks:
            if not clock.expired():
                clock.reschedule(0)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._fork_server.close()

    async def _run_when_admitted(self, pending: PendingJob, clock: asyncio.Timeout) -> Done:
        numbers = await self._admission.take(pending.cores)
        worker = answer = None
        try:
            # A worker that turns out to have died before it saw the job costs no request.
            for _ in range(2):
                worker = await self._living(numbers[0])
                if not (self._interrupted or clock.expired()):
                    clock.reschedule(pending.deadline + _LATE_SECONDS)
                answer = self._dispatch(pending, worker)
                if done := await self._watch(pending, worker, answer):
                    return done
                if pending.progress is not QUEUED:
                    break
            raise ServiceError("INTERNAL", "the worker died; other requests are unharmed")
        finally:
            if worker and answer and not answer.done():
                self._in_background(self._reclaim(worker, answer, numbers))
            else:
                self._release(worker, numbers)

    def _dispatch(self, pending: PendingJob, worker: WorkerProcess) -> asyncio.Future[Done | None]:
        pending.queue_seconds = pending.seconds
        self._metrics.queue_seconds.observe(pending.queue_seconds)
        if pending.library:
            worker.load(pending.library)
        version = pending.library.version if pending.library else None
        answer = worker.run(Run(pending.job, version, pending.deadline), pending.advance)
        if pending.library and not isinstance(pending.job, CountJob):
            worker.keep_only(self._libraries)  # The job's version may be out of date.
        return answer

    async def _watch(
        self, pending: PendingJob, worker: WorkerProcess, answer: asyncio.Future[Done | None]
    ) -> Done | None:
        # What the last search still holds does not count against this one.
        ceiling = max(worker.growth(), 0) + pending.memory_limit * MB + _SPARE_MEMORY
        while not answer.done():
            await asyncio.wait([answer], timeout=_WATCH_SECONDS)
            if not answer.done() and worker.growth() > ceiling:
                self._kill(worker, "over_memory_limit")
                return Done(out_of_memory=True)
        return answer.result()

    async def _reclaim(
        self, worker: WorkerProcess, answer: asyncio.Future[Done | None], numbers: list[int]
    ) -> None:
        worker.send(Cancel())
        await asyncio.wait([answer], timeout=_STOP_SECONDS)
        if not answer.done():
            self._kill(worker, "slow_to_stop")
        self._release(worker, numbers)

    def _release(self, worker: WorkerProcess | None, numbers: list[int]) -> None:
        self._admission.give_back(numbers)
        if worker:
            # This waits, because a search is freed only after its answer.
            self._in_background(self._tidy(worker))

    async def _tidy(self, worker: WorkerProcess) -> None:
        """Replaces an idle worker that holds too much memory.

        If the worker has had another job meanwhile, a later call decides.
        """
        jobs = worker.jobs
        await asyncio.sleep(_SETTLE_SECONDS)
        if worker.jobs == jobs and worker.growth() > _SPARE_MEMORY:
            self._kill(worker, "grown")

    def _value(self, done: Done) -> Any:
        self._metrics.cached_formulas.labels("hit").inc(done.cache_hits)
        self._metrics.cached_formulas.labels("miss").inc(done.cache_misses)
        if done.input_error:
            raise done.input_error
        if done.failure:
            log.event("job_failed", logging.ERROR, traceback=done.failure)
            raise ServiceError("INTERNAL", f"internal error: {done.failure.splitlines()[-1]}")
        if done.value is None:
            raise Stopped(Status.MEMORY_OUT if done.out_of_memory else Status.TIMEOUT)
        return done.value

    async def _living(self, number: int) -> WorkerProcess:
        async with self._replaced:
            await self._replaced.wait_for(lambda: self._workers[number].alive)
        return self._workers[number]

    async def _keep_filled(self, number: int) -> None:
        while True:
            worker = self._workers[number]
            await worker.listen()
            if not worker.killed:
                self._note_loss(worker, "died")
            while not self._workers[number].alive:
                try:
                    self._workers[number] = await self._new_worker()
                except OSError as error:
                    log.event("worker_not_started", logging.ERROR, cause=error)
                    await asyncio.sleep(_RESTART_SECONDS)
            async with self._replaced:
                self._replaced.notify_all()

    async def _new_worker(self) -> WorkerProcess:
        worker = await WorkerProcess.start(self._fork_server, self._setup)
        worker.keep_only(self._libraries)
        log.event("worker_started", pid=worker.pid)
        return worker

    def _kill(self, worker: WorkerProcess, cause: str) -> None:
        if worker.alive:
            worker.kill()
            self._note_loss(worker, cause)

    def _note_loss(self, worker: WorkerProcess, cause: str) -> None:
        self._metrics.lost_workers.labels(cause).inc()
        log.event("worker_lost", logging.WARNING, pid=worker.pid, cause=cause)

    def _in_background(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
