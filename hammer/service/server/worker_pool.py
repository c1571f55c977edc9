"""Runs jobs on worker processes, when the scheduler gives them their turn.

A worker stops by itself at its deadline, at its memory limit and when it is told to. The pool does
not rely on that: it answers on time in any case, and kills a worker that has not stopped.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any

from hammer.base.request_options import DEFAULT_MEMORY_LIMIT
from hammer.base.result import Progress, Status
from hammer.errors import ServiceError
from hammer.service.server import log
from hammer.service.server.background import Background
from hammer.service.server.libraries import Libraries, Library
from hammer.service.server.metrics import Metrics
from hammer.service.server.process_pool import SPARE_MEMORY, ProcessPool
from hammer.service.server.processes import WorkerProcess
from hammer.service.server.scheduler import Scheduler, Ticket
from hammer.service.server.settings import MB, ServerSettings
from hammer.service.workers.messages import Cancel, CountJob, Done, Job, ProveJob, Run, Setup

_LATE_SECONDS = 0.12  # Past the deadline, the pool answers in the worker's place.
_STOP_SECONDS = 0.15  # A worker that was told to stop is then killed.
_WATCH_SECONDS = 0.1

# The cause may name the server's files, so only the log has it.
SERVER_FAULT = "the server has failed, and its log says why"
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
    most_cores: int = 0  # With the idle workers that it may borrow.
    queue_seconds: float | None = None  # None until it begins. Pauses are added at its end.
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
        self,
        settings: ServerSettings,
        setup: Setup,
        libraries: Libraries,
        metrics: Metrics,
        around_job: Callable[[], AbstractContextManager[None]],
    ) -> None:
        self._metrics, self._around_job = metrics, around_job
        self._scheduler = Scheduler(settings)
        self._processes = ProcessPool(settings.workers, setup, libraries, metrics)
        self._background = Background()
        self._clocks: set[asyncio.Timeout] = set()  # One for each pending job.
        self._draining = False
        self._interrupted = False
        metrics.busy_workers.set_function(lambda: self._scheduler.busy)
        metrics.queue_length.set_function(lambda: self._scheduler.waiting)
        metrics.paused.set_function(lambda: self._scheduler.paused)

    def load(self) -> tuple[int, int, int]:
        """Returns the busy workers, the waiting requests, and the paused ones among those."""
        return self._scheduler.busy, self._scheduler.waiting, self._scheduler.paused

    async def start(self) -> None:
        await self._processes.start()

    async def run(self, pending: PendingJob) -> Any:
        """Returns the job's value, or raises `Stopped`, `InputError` or `ServiceError`."""
        if self._draining:
            raise ServiceError("UNAVAILABLE", "the server is shutting down")
        try:
            async with asyncio.timeout(pending.time_limit - pending.seconds) as clock:
                self._clocks.add(clock)
                with self._around_job():
                    done = await self._run_when_admitted(pending, clock)
        except TimeoutError:
            raise Stopped(Status.USER if self._interrupted else Status.TIMEOUT) from None
        finally:
            self._clocks.discard(clock)
        return self._value(done)

    def share_libraries(self) -> None:
        self._processes.share_libraries()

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
        await self._background.cancel()
        await self._processes.close()

    async def _run_when_admitted(self, pending: PendingJob, clock: asyncio.Timeout) -> Done:
        ticket = self._scheduler.enter(pending.cores, pending.most_cores)
        worker = answer = None
        try:
            await ticket.admitted.wait()
            # A worker that turns out to have died before it saw the job costs no request.
            for _ in range(2):
                worker = await self._processes.take()
                if not (self._interrupted or clock.expired()):
                    clock.reschedule(pending.deadline + _LATE_SECONDS)
                answer = self._dispatch(pending, ticket, worker)
                if done := await self._watch(pending, ticket, worker, answer):
                    return done
                if pending.progress is not QUEUED:
                    break
            raise ServiceError("INTERNAL", "the worker died; other requests are unharmed")
        finally:
            self._scheduler.let_finish(ticket)
            if pending.queue_seconds is not None:
                pending.queue_seconds += ticket.paused_seconds
                self._metrics.queue_seconds.observe(pending.queue_seconds)
            if worker and answer and not answer.done():
                self._background.start(self._reclaim(ticket, worker, answer))
            else:
                self._release(ticket, worker)

    def _dispatch(
        self, pending: PendingJob, ticket: Ticket, worker: WorkerProcess
    ) -> asyncio.Future[Done | None]:
        job, library = pending.job, pending.library
        pending.queue_seconds = pending.seconds
        if isinstance(job, ProveJob) and ticket.most_cores > pending.cores:
            job = replace(job, request=replace(job.request, cores=ticket.most_cores))
        if library:
            worker.load(library)
        run = Run(job, library.version if library else None, pending.deadline, ticket.granted)
        answer = worker.run(run, pending.advance)
        if library and not isinstance(job, CountJob):
            self._processes.update_libraries(worker)  # The job's version may be out of date.
        ticket.process = worker
        if not ticket.running:  # Its first process died during a pause.
            worker.pause()
        return answer

    async def _watch(
        self,
        pending: PendingJob,
        ticket: Ticket,
        worker: WorkerProcess,
        answer: asyncio.Future[Done | None],
    ) -> Done | None:
        # What the last search still holds does not count against this one.
        ceiling = max(worker.growth(), 0) + pending.memory_limit * MB + SPARE_MEMORY
        while not answer.done():
            left = pending.time_limit - pending.seconds
            if left <= 0:
                self._scheduler.let_finish(ticket)  # A paused worker may have a proof to report.
            nap = left if 0 < left < _WATCH_SECONDS else _WATCH_SECONDS
            await asyncio.wait([answer], timeout=nap)
            if not answer.done() and worker.growth() > ceiling:
                self._processes.kill(worker, "over_memory_limit")
                return Done(out_of_memory=True)
        return answer.result()

    async def _reclaim(
        self, ticket: Ticket, worker: WorkerProcess, answer: asyncio.Future[Done | None]
    ) -> None:
        worker.send(Cancel())
        await asyncio.wait([answer], timeout=_STOP_SECONDS)
        if not answer.done():
            self._processes.kill(worker, "slow_to_stop")
        self._release(ticket, worker)

    def _release(self, ticket: Ticket, worker: WorkerProcess | None) -> None:
        if worker:
            self._processes.give_back(worker)
        self._scheduler.leave(ticket)

    def _value(self, done: Done) -> Any:
        self._metrics.cached_formulas.labels("hit").inc(done.cache_hits)
        self._metrics.cached_formulas.labels("miss").inc(done.cache_misses)
        if done.input_error:
            raise done.input_error
        if done.failure:
            log.event("job_failed", logging.ERROR, traceback=done.failure)
            raise ServiceError("INTERNAL", SERVER_FAULT)
        if done.value is None:
            raise Stopped(Status.MEMORY_OUT if done.out_of_memory else Status.TIMEOUT)
        return done.value
