"""The daemon opens its addresses, starts the workers, serves until a signal, and drains."""

import asyncio
import contextlib
import os
import signal

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection, reflection_pb2

from hammer.errors import InputError
from hammer.guidance.registry import ModelRegistry
from hammer.service.contract.address import socket_path
from hammer.service.server import interceptor, log
from hammer.service.server.default_model import DefaultModel
from hammer.service.server.libraries import Libraries
from hammer.service.server.listeners import Listener, listeners
from hammer.service.server.metrics import Metrics
from hammer.service.server.relay import relay
from hammer.service.server.servicer import Servicer
from hammer.service.server.settings import MB, ServerSettings
from hammer.service.server.storage import Storage
from hammer.service.server.worker_pool import WorkerPool
from hammer.service.workers.messages import Setup

_SHUTDOWN_SECONDS = 1.0  # For the last answers to leave.


def serve(settings: ServerSettings) -> None:
    with log.json_lines():
        asyncio.run(_serve(settings))


async def _serve(settings: ServerSettings) -> None:
    stopping, second_signal = asyncio.Event(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(
            number, lambda: (second_signal if stopping.is_set() else stopping).set()
        )
    places, setup = listeners(settings), _setup(settings)
    metrics = Metrics()
    metrics.workers.set(settings.workers)
    healthy = health.aio.HealthServicer()
    await healthy.set(interceptor.SERVICE.full_name, health_pb2.HealthCheckResponse.SERVING)

    async with contextlib.AsyncExitStack() as stack:
        storage = stack.enter_context(Storage.opened(settings, metrics))
        libraries, metrics_url = Libraries(settings, storage.state), None
        metrics.library_bytes.set_function(lambda: sum(library.bytes for library in libraries))
        if settings.metrics_port is not None:
            metrics_url = stack.enter_context(metrics.exposed(settings.metrics_port))
        default_model = DefaultModel(setup.models)
        await default_model.latest()
        learning = storage.learning
        giving_way = learning.giving_way if learning else contextlib.nullcontext
        pool = WorkerPool(settings, setup, libraries, metrics, giving_way)
        stack.push_async_callback(pool.close)
        servicer = Servicer(
            settings, pool, libraries, setup.models, default_model, storage, metrics
        )
        # A server for each address, as they differ in what they demand.
        servers = [_server(place, settings, servicer, healthy, metrics) for place in places]
        bound = [place.bind(server) for place, server in zip(places, servers, strict=True)]
        await pool.start()
        for server in servers:
            await server.start()
            stack.push_async_callback(server.stop, _SHUTDOWN_SECONDS)
        for path in filter(None, map(socket_path, bound)):
            await stack.enter_async_context(relay(path, settings.max_message * MB))
        if learning:
            learning.start()
            stack.push_async_callback(learning.stop)
        log.event(
            "serving",
            addresses=bound,
            metrics=metrics_url,
            workers=settings.workers,
            pid=os.getpid(),
        )

        await stopping.wait()
        log.event("draining")
        await healthy.enter_graceful_shutdown()
        await pool.drain(settings.drain_time, second_signal)
    log.event("stopped")


def _setup(settings: ServerSettings) -> Setup:
    if settings.learn and not settings.state:
        raise InputError("--learn needs --state DIR, to keep what it learns from")
    for folder in (settings.include_root, settings.models):
        if folder and not folder.is_dir():
            raise InputError(f"{folder} is not a folder")
    models = ModelRegistry(settings.models and settings.models.resolve(), settings.default_model)
    if settings.default_model and not settings.models:
        models.locate(settings.default_model)  # It cannot appear later.
    root = settings.include_root and settings.include_root.resolve()
    return Setup(root, models, settings.store is not None, settings.state is not None)


def _server(
    place: Listener, settings: ServerSettings, servicer: Servicer, healthy: object, metrics: Metrics
) -> grpc.aio.Server:
    server = grpc.aio.server(
        handlers=[interceptor.handlers(servicer, metrics)],
        interceptors=[interceptor.TokenGuard(place.token, metrics)] if place.token else [],
        options=[
            ("grpc.so_reuseport", 0),
            ("grpc.max_receive_message_length", settings.max_message * MB),
            # Finds the clients that vanish without closing their connection.
            ("grpc.keepalive_time_ms", 30_000),
            # A client may ping as often as it likes, during a long proof or between calls.
            ("grpc.http2.max_ping_strikes", 0),
        ],
    )
    health_pb2_grpc.add_HealthServicer_to_server(healthy, server)
    _add_reflection(server)
    return server


def _add_reflection(server: grpc.aio.Server) -> None:
    """gRPC's Python package has only `v1alpha`, from which `v1` differs only in its name."""
    names = (interceptor.SERVICE.full_name, health.SERVICE_NAME, reflection.SERVICE_NAME)
    method = grpc.stream_stream_rpc_method_handler(
        reflection.aio.ReflectionServicer(names).ServerReflectionInfo,
        reflection_pb2.ServerReflectionRequest.FromString,
        reflection_pb2.ServerReflectionResponse.SerializeToString,
    )
    server.add_generic_rpc_handlers(
        [
            grpc.method_handlers_generic_handler(name, {"ServerReflectionInfo": method})
            for name in (reflection.SERVICE_NAME, "grpc.reflection.v1.ServerReflection")
        ]
    )
