"""The methods of hammer.v1.Hammer. The interceptor turns the errors that they raise into gRPC's."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from hammer.base.result import Result, Statistics, Status
from hammer.base.version import VERSION
from hammer.errors import ServiceError
from hammer.guidance.registry import ModelRegistry
from hammer.reading.library_changes import Change
from hammer.reading.names import shown
from hammer.service.contract import codec
from hammer.service.server import validation
from hammer.service.server.default_model import DefaultModel
from hammer.service.server.learned_models import LearnedModels
from hammer.service.server.libraries import Libraries, Library
from hammer.service.server.metrics import Metrics
from hammer.service.server.settings import MB, ServerSettings
from hammer.service.server.state_writer import StateWriter
from hammer.service.server.storage import Storage
from hammer.service.server.store_writer import StoreWriter
from hammer.service.server.worker_pool import PendingJob, Stopped, WorkerPool
from hammer.service.workers.messages import ProveJob
from hammer.store.learned_models import StoredModel, Training, model_name
from hammer.strategies.catalog import shipped_names
from hammer.v1 import hammer_pb2 as pb

_PROGRESS_SECONDS = 0.1
_MOST_WARNINGS = 20
_MODEL_CHECK_SECONDS = 1.0  # How long a status waits for a new default model to be checked.
_NO_WORKER = "the time ran out before a worker was free. Give the server more workers"
_STOP_REASONS = {
    Status.TIMEOUT: "the time ran out, and the worker did not report in time. More time may help",
    Status.MEMORY_OUT: "the worker needed more memory than it could get",
    Status.USER: "the server is shutting down",
}
# Prove returns these statuses as answers. The other methods return them as errors.
_STOPS = {
    Status.TIMEOUT: ("DEADLINE_EXCEEDED", "the time limit was reached"),
    Status.MEMORY_OUT: ("RESOURCE_EXHAUSTED", "the memory limit was reached"),
    Status.USER: ("UNAVAILABLE", "the server is shutting down"),
}


class Call:
    """One RPC: how to stream to its client, who that is, and what to add to its line in the log."""

    def __init__(self, write: Callable[[Any], Awaitable[None]], peer: Callable[[], str]) -> None:
        self.write = write
        self.peer = peer
        self.notes: dict[str, object] = {}


class Servicer:
    def __init__(
        self,
        settings: ServerSettings,
        pool: WorkerPool,
        libraries: Libraries,
        models: ModelRegistry,
        default_model: DefaultModel,
        storage: Storage,
        metrics: Metrics,
    ) -> None:
        self._settings = settings
        self._pool = pool
        self._libraries = libraries
        self._models = models
        self._default_model = default_model
        self._storage = storage
        self._metrics = metrics
        self._started = time.monotonic()

    async def Prove(self, request: pb.ProveRequest, call: Call) -> pb.ProveResponse:
        return await self._prove(await self._prove_job(request), call)

    async def ProveStream(self, request: pb.ProveRequest, call: Call) -> None:
        pending = await self._prove_job(request)
        # A task of its own, so that a client that reads slowly holds no worker.
        proving = asyncio.create_task(self._prove(pending, call))
        try:
            while not proving.done():
                progress = codec.encode_progress(replace(pending.progress, seconds=pending.seconds))
                await call.write(pb.ProveEvent(progress=progress))
                await asyncio.wait([proving], timeout=_PROGRESS_SECONDS)
        finally:
            if not proving.cancel():
                proving.exception()  # Otherwise asyncio logs it if the client has gone.
        await call.write(pb.ProveEvent(response=proving.result()))

    async def Check(self, request: pb.CheckRequest, call: Call) -> pb.CheckResponse:
        valid, reason = await self._finish(validation.check_job(request, self._settings))
        call.notes["valid"] = valid
        return pb.CheckResponse(valid=valid, reason=reason)

    async def List(self, _request: pb.ListRequest, _call: Call) -> pb.ListResponse:
        settings = self._settings
        limits = pb.Limits(
            message_bytes=settings.max_message * MB,
            time_limit=timedelta(seconds=settings.max_time_limit),
            memory_limit=settings.max_memory_limit,
            workers=settings.workers,
            queue=settings.queue,
            libraries=settings.max_libraries,
            library_bytes=settings.max_library_text * MB,
        )
        return pb.ListResponse(
            strategies=[*shipped_names(), *(model.name for model in self._learned_models())],
            models=self._models.names(),
            libraries=map(_described, self._libraries),
            limits=limits,
            version=VERSION,
        )

    async def RegisterLibrary(self, request: pb.LibraryRequest, call: Call) -> pb.Library:
        copy = validation.client_copy(request.name, request.library_copy)
        change = Change(validation.bounded(request.premises))
        with self._sharing_libraries():
            library = await self._libraries.register(request.name, change, copy, self._count)
        call.notes.update(library=library.name, premises=library.premises)
        return _described(library)

    async def ExtendLibrary(self, request: pb.LibraryRequest, call: Call) -> pb.Library:
        return await self._change(request, Change(validation.bounded(request.premises)), call)

    async def EditLibrary(self, request: pb.EditLibraryRequest, call: Call) -> pb.Library:
        premises, remove = map(validation.bounded, (request.premises, request.remove))
        back_to = request.back_to if request.HasField("back_to") else None
        return await self._change(request, Change(premises, remove, replace=True), call, back_to)

    async def DropLibrary(
        self, request: pb.DropLibraryRequest, call: Call
    ) -> pb.DropLibraryResponse:
        with self._sharing_libraries():
            await self._libraries.drop(request.name)
        call.notes["library"] = request.name
        return pb.DropLibraryResponse()

    async def GetStatus(self, _request: pb.StatusRequest, _call: Call) -> pb.StatusResponse:
        settings, storage = self._settings, self._storage
        copy = await self._default_model.latest(patience=_MODEL_CHECK_SECONDS)
        model = replace(self._models, default_copy=copy.folder if copy else None).ready_default()
        busy, waiting, paused = self._pool.load()
        last = storage.models and storage.models.last_training
        return pb.StatusResponse(
            version=VERSION,
            uptime=timedelta(seconds=time.monotonic() - self._started),
            workers=settings.workers,
            busy_workers=busy,
            waiting_requests=waiting,
            paused_requests=paused,
            libraries=map(_described, self._libraries),
            model=model,
            awaited_model=None if model else settings.default_model,
            state=_stored(storage.state_writer, settings.max_state * MB),
            store=_stored(storage.store_writer),
            learning=storage.learning.activity if storage.learning else None,
            learned_models=[_training(x.training, x.number) for x in self._learned_models()],
            last_training=_training(*last) if last else None,
        )

    async def Forget(self, _request: pb.ForgetRequest, call: Call) -> pb.ForgetResponse:
        writer, models = self._state_of_owner(call)
        async with self._without_learner():
            in_use = len(models.in_use)
            self._storage.epoch += 1
            try:
                with self._sharing_libraries():
                    libraries, problems = await self._libraries.forget(writer.forget)
            finally:
                self._storage.epoch += 1  # A request that came meanwhile may hold an old library.
                await models.reload()
        has_store = self._storage.store_writer is not None
        return pb.ForgetResponse(
            libraries=libraries, problems=problems, has_store=has_store, models=in_use
        )

    async def RollBack(self, request: pb.RollBackRequest, call: Call) -> pb.RollBackResponse:
        _, models = self._state_of_owner(call)
        models.chosen(request.model)  # A wrong name does not cost the learner its work.
        async with self._without_learner():
            model = models.chosen(request.model)
            await models.remove(model)
        call.notes["model"] = model.name
        restored = model_name(model.replaces) if model.replaces else ""
        return pb.RollBackResponse(removed=model.name, restored=restored)

    def _state_of_owner(self, call: Call) -> tuple[StateWriter, LearnedModels]:
        # Only the daemon's owner can reach its sockets, but every user may reach its port.
        if not call.peer().startswith("unix:"):
            raise ServiceError("PERMISSION_DENIED", "only a call on a Unix socket may do this")
        if not (self._storage.state_writer and self._storage.models):
            raise ServiceError("FAILED_PRECONDITION", "this server was started without --state")
        return self._storage.state_writer, self._storage.models

    def _without_learner(self) -> contextlib.AbstractAsyncContextManager[None]:
        learning = self._storage.learning
        return learning.suspended() if learning else contextlib.nullcontext()

    def _learned_models(self) -> list[StoredModel]:
        return self._storage.models.in_use if self._storage.models else []

    async def _prove_job(self, request: pb.ProveRequest) -> PendingJob:
        if request.HasField("library_copy"):
            copy = validation.client_copy(request.library, request.library_copy)
            if copy.library:
                with self._sharing_libraries():
                    await self._libraries.restore(copy, self._count)
        return validation.prove_job(request, self._settings, self._libraries)

    async def _prove(self, pending: PendingJob, call: Call) -> pb.ProveResponse:
        job, epoch = pending.job, self._storage.epoch
        assert isinstance(job, ProveJob)
        call.notes["problem"] = job.name
        if model := await self._default_model.latest(patience=pending.time_limit / 2):
            job = replace(job, default_model=model.folder)
        learned = await self._storage.models.folders() if self._storage.models else {}
        folders = [each.path for each in learned.values()]
        earlier = await self._storage.remembered(job)
        asked = replace(job.request, learned=folders, remembered=earlier)
        pending.job = replace(job, request=asked)
        try:
            result, with_includes = await self._pool.run(pending)
        except Stopped as stop:
            seen = pending.progress
            counts = Statistics(seen.generated, seen.processed, slices=seen.slices)
            waited_out = stop.status is Status.TIMEOUT and pending.queue_seconds is None
            reason = _NO_WORKER if waited_out else _STOP_REASONS[stop.status]
            result = Result(stop.status, statistics=counts, reason=reason)
            with_includes = "" if self._settings.include_root and job.may_include else None
        seconds = pending.seconds
        waited = seconds if pending.queue_seconds is None else pending.queue_seconds
        statistics = replace(result.statistics, seconds=seconds, queue_seconds=waited)
        self._storage.submit(job, pending.library, result, with_includes, epoch)
        self._metrics.answers.labels(result.status).inc()
        call.notes.update(
            status=result.status,
            strategy=result.strategy,
            model=result.model,
            queue_seconds=round(waited, 4),
        )
        if result.remembered:
            call.notes["remembered"] = True
        return codec.encode_result(replace(result, statistics=statistics))

    async def _change(
        self,
        request: pb.LibraryRequest | pb.EditLibraryRequest,
        change: Change,
        call: Call,
        back_to: int | None = None,
    ) -> pb.Library:
        name, repeated = request.name, list[str]()

        async def count(library: Library) -> int:
            first_new = 0 if library.base is None else self._libraries.get(name).premises
            job = validation.count_job(library, first_new, self._settings)
            premises, repeated[:] = await self._finish(job)
            return int(premises)

        copy = validation.client_copy(name, request.library_copy)
        with self._sharing_libraries():
            before, after = await self._libraries.change(name, change, copy, count, back_to)
        call.notes.update(library=name, premises=after.premises)
        described = _described(after)
        described.previous_revision = before.revision
        described.warnings.extend(
            f"the library already has a premise named {shown(each)}, and now keeps both. "
            "To replace a premise, edit the library"
            for each in repeated[:_MOST_WARNINGS]
        )
        return described

    async def _count(self, library: Library) -> int:
        premises, _ = await self._finish(validation.count_job(library, 0, self._settings))
        return int(premises)

    @contextlib.contextmanager
    def _sharing_libraries(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._pool.share_libraries()  # This also drops a version that has failed.

    async def _finish(self, pending: PendingJob) -> Any:
        try:
            return await self._pool.run(pending)
        except Stopped as stop:
            raise ServiceError(*_STOPS[stop.status]) from None


def _stored(writer: StateWriter | StoreWriter | None, max_bytes: int = 0) -> pb.Stored | None:
    if writer is None:
        return None
    return pb.Stored(**writer.totals._asdict(), max_bytes=max_bytes, waiting=writer.waiting)


def _training(training: Training, number: int | None) -> pb.Training:
    fields = training._asdict()
    fields["time"] = datetime.fromtimestamp(training.time, UTC)
    return pb.Training(model=model_name(number) if number else "", **fields)


def _described(library: Library) -> pb.Library:
    return pb.Library(
        name=library.name, premises=library.premises, bytes=library.bytes, revision=library.revision
    )
