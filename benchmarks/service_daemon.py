"""A daemon for `service.py` to measure, on a free loopback port, and ways to time its calls."""

import asyncio
import contextlib
import json
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import grpc
import psutil
from grpc_health.v1 import health_pb2, health_pb2_grpc

from hammer.base.result import Result
from hammer.errors import InputError, ServiceError
from hammer.service.client.clients import AsyncClient

CHECKOUT = Path(__file__).resolve().parent.parent
TRIVIAL = "fof(a, axiom, p(c)). fof(b, axiom, ![X]: (p(X) => q(X))). fof(g, conjecture, q(c))."
ENDLESS = (CHECKOUT / "tests/cases/limit_endless_search.p").read_text()
EXAMPLES = [path.read_text() for path in sorted((CHECKOUT / "examples").glob("*.p"))]
WORKERS, QUEUE, MESSAGE_MB = 2, 64, 8


@dataclass
class Bench:
    daemon: psutil.Process
    address: str
    client: AsyncClient

    def workers(self) -> list[psutil.Process]:
        return [worker for parent in self.daemon.children() for worker in parent.children()]

    def processor_seconds(self) -> list[float]:
        groups = [psutil.Process()], [self.daemon], self.workers()
        return [sum(sum(each.cpu_times()[:2]) for each in group) for group in groups]

    async def repeated(self, count: int, call: Callable[[], Awaitable[Result]]) -> str:
        """The processor time shows what a quiet machine would take."""
        await call()
        before = self.processor_seconds()
        calls = [await outcome(call()) for _ in range(count)]
        client, daemon, workers = (
            (now - then) * 1000 / count
            for then, now in zip(before, self.processor_seconds(), strict=True)
        )
        statuses = ", ".join(sorted({name for name, _ in calls}))
        return (
            f"{spread([seconds for _, seconds in calls])} ({statuses})\n    processor time of a "
            f"call: client {client:.1f}, daemon {daemon:.1f}, worker {workers:.1f} ms"
        )


def spread(seconds: list[float]) -> str:
    median, most = statistics.median(seconds) * 1000, max(seconds) * 1000
    return f"median {median:.1f} ms, worst {most:.1f} ms of {len(seconds)}"


async def outcome(call: Awaitable[Result]) -> tuple[str, float]:
    start = time.perf_counter()
    try:
        name = str((await call).status)
    except InputError as error:
        name = error.status
    except ServiceError as error:
        name = error.code
    return name, time.perf_counter() - start


@contextlib.asynccontextmanager
async def health_watched(bench: Bench) -> AsyncIterator[None]:
    delays: list[float] = []
    done = asyncio.Event()

    async def watch() -> None:
        async with grpc.aio.insecure_channel(bench.address) as channel:
            stub = health_pb2_grpc.HealthStub(channel)
            while not done.is_set():
                start = time.perf_counter()
                reply = await stub.Check(health_pb2.HealthCheckRequest(), timeout=5)
                assert reply.status == reply.SERVING
                delays.append(time.perf_counter() - start)
                await asyncio.sleep(0.05)

    watcher = asyncio.create_task(watch())
    yield
    done.set()
    await watcher
    print(f"  health checks meanwhile: {spread(delays)}")


@contextlib.asynccontextmanager
async def running(*more_flags: str, seconds: float | None = 900) -> AsyncIterator[Bench]:
    """Stops the daemon at the end, and prints what it left behind."""
    flags = f"--listen 127.0.0.1:0 --workers {WORKERS} --queue {QUEUE} --max-message {MESSAGE_MB}"
    command = [sys.executable, "-m", "hammer", "serve", *flags.split(), *more_flags]
    with tempfile.NamedTemporaryFile() as file:
        log, daemon = Path(file.name), subprocess.Popen(command, stderr=file)

        def events(name: str) -> list[dict[str, Any]]:
            entries = map(json.loads, log.read_text().split("\n")[:-1])
            return [entry for entry in entries if entry["event"] == name]

        try:
            while not events("serving"):
                assert daemon.poll() is None, log.read_text()
                await asyncio.sleep(0.05)
            [address] = events("serving")[0]["addresses"]
            process = psutil.Process(daemon.pid)
            started = [child.pid for child in process.children()]
            async with AsyncClient(address) as client, asyncio.timeout(seconds):
                yield Bench(process, address, client)
        finally:
            daemon.terminate()
            code = daemon.wait()
        started += [entry["pid"] for entry in events("worker_started")]
        causes = Counter(entry["cause"] for entry in events("worker_lost"))
        errors = log.read_text().count('"level": "error"')
    if code != -signal.SIGKILL:
        print(f"  [exit code {code}; errors logged: {errors}; workers replaced: {dict(causes)};")
        print(f"   stray processes: {sum(map(psutil.pid_exists, started))} of {len(started)}]")
