"""Measures the daemon: python benchmarks/service.py [PART...] [--problem FILE]

It starts a daemon of its own with two workers, on a free loopback port, and stops it at the end.
"""

import argparse
import asyncio
import contextlib
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import grpc
import psutil
from grpc_health.v1 import health_pb2, health_pb2_grpc

from hammer.base.result import Result
from hammer.errors import InputError, ServiceError
from hammer.reading import read_text, self_contained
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
    arguments: argparse.Namespace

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


async def round_trip(bench: Bench) -> None:
    call = partial(bench.client.prove, TRIVIAL)
    print(f"trivial problem, round trip: {await bench.repeated(200, call)}")


def library_and_goal(problem: Path | None) -> tuple[list[str], str]:
    if problem is None:
        shape = "fof(l{0}, axiom, ![X, Y]: ((p{1}(X) & r{2}(X, Y)) => p{3}(f{4}(X, g{5}(Y)))))."
        draw = random.Random(0)
        premises = [shape.format(n, *draw.choices(range(500), k=5)) for n in range(4000)]
        return premises, "fof(goal, conjecture, ![X]: (p1(X) => p2(X)))."
    data = self_contained(problem).encode()
    read = read_text(data)
    texts = [data[start:end].decode() for _, start, end in read.spans()]
    goal = texts.pop(len(texts) - len(read) + read.conjectures()[0])
    return texts[-4000:], goal


async def library(bench: Bench) -> None:
    premises, goal = library_and_goal(bench.arguments.problem)
    start = time.perf_counter()
    size = await bench.client.register_library("bench", premises)
    print(f"library of {size.premises} premises, {size.bytes / 1e6:.1f} MB: ", end="")
    print(f"registered in {(time.perf_counter() - start) * 1000:.0f} ms")
    # The answer follows the first clause processed, so the round trip bounds the time to search.
    call = partial(
        bench.client.prove,
        conjecture=goal,
        library="bench",
        given_limit=1,
        strategy=bench.arguments.strategy,
    )
    print(f"  round trip to the first processed clause: {await bench.repeated(20, call)}")
    await bench.client.drop_library("bench")


def long_chain(version: int) -> str:
    """About 4 MB and no theorem. Versions differ in every formula, so that each is read afresh."""
    link = "fof(l{0}, axiom, ![X]: (p{0}(X) => p{1}(f(X, c{2})))).\n"
    links = "".join(link.format(n, (n + 1) % 70_000, version) for n in range(70_000))
    return links + "fof(start, axiom, p0(a)). fof(goal, conjecture, p0(b))."


async def stopping(bench: Bench) -> None:
    async def lateness(problem: str, limit: float) -> float:
        name, seconds = await outcome(bench.client.prove(problem, time_limit=limit))
        assert name == "Timeout", name
        return seconds - limit

    late = [await lateness(ENDLESS, 0.5) for _ in range(5)]
    print(f"answer after the time limit, while searching: {spread(late)}")
    late = [await lateness(long_chain(n), 0.01 * 2**n) for n in range(6)]
    print(f"  on 4 MB, with limits that fall in reading and clausifying too: {spread(late)}")
    for way in ("cancel", "deadline", "disconnect"):
        waits = []
        for _ in range(5):
            async with AsyncClient(bench.address) as client:
                timeout = 0.2 if way == "deadline" else None
                hog = asyncio.create_task(client.prove(ENDLESS, cores=WORKERS, timeout=timeout))
                await asyncio.wait([hog], timeout=0.2)
                if way == "cancel":
                    hog.cancel()
                elif way == "disconnect":
                    await client.close()
                waits.append((await bench.client.prove(TRIVIAL)).statistics.queue_seconds)
                await asyncio.gather(hog, return_exceptions=True)
        print(f"worker free after a {way}: {spread(waits)}")


async def crowd(bench: Bench) -> None:
    async def visit(problem: str, time_limit: float) -> tuple[str, float]:
        async with AsyncClient(bench.address) as client:
            return await outcome(client.prove(problem, time_limit=time_limit))

    for problems, limit in (((EXAMPLES * 40)[:40], 10), ([ENDLESS] * (WORKERS + QUEUE + 14), 2)):
        print(f"{len(problems)} clients at once, {WORKERS} workers, a queue of {QUEUE}:")
        async with health_watched(bench):
            calls = await asyncio.gather(*(visit(problem, limit) for problem in problems))
            for kind in sorted({name for name, _ in calls}):
                print(f"  {kind}: {spread([seconds for name, seconds in calls if name == kind])}")


async def soak(bench: Bench) -> None:
    client, draw, total = bench.client, random.Random(0), bench.arguments.requests
    oversized = " " * (MESSAGE_MB << 20) + TRIVIAL
    premises, goal = library_and_goal(None)
    await client.register_library("soak", premises[:200])

    async def cancelled() -> str:
        task = asyncio.create_task(outcome(client.prove(ENDLESS, on_progress=lambda _: None)))
        await asyncio.wait([task], timeout=0.01)
        return "cancelled" if task.cancel() else task.result()[0]

    async def request(number: int) -> str:
        if number % 100 == 50:
            with contextlib.suppress(psutil.Error, IndexError):
                draw.choice(bench.workers()).kill()
        # Fresh names, so that no cache can hide a leak.
        fresh = TRIVIAL.replace("(c)", f"(c{number})")
        calls: dict[Callable[[], Awaitable[Result]], int] = {
            lambda: client.prove(fresh): 60,
            lambda: client.prove(draw.choice(EXAMPLES)): 5,
            lambda: client.prove(conjecture=goal, library="soak", given_limit=5): 10,
            lambda: client.prove(fresh[:-3]): 10,
            lambda: client.prove(fresh, model="nonesuch"): 3,
            lambda: client.prove(oversized): 2,
            lambda: client.prove(ENDLESS, time_limit=0.03): 3,
            lambda: client.prove(ENDLESS, timeout=0.02): 2,
        }
        if draw.random() < 0.05:
            return await cancelled()
        [call] = draw.choices(list(calls), list(calls.values()))
        return (await outcome(call()))[0]

    async def requests(numbers: Iterator[int]) -> None:
        for number in numbers:
            outcomes.update([await request(number)])

    outcomes: Counter[str] = Counter()
    print(f"soak of {total} requests from 4 clients, with a worker killed every 100:")
    async with health_watched(bench):
        for fifth in range(5):
            numbers = iter(range(total * fifth // 5, total * (fifth + 1) // 5))
            await asyncio.gather(*(requests(numbers) for _ in range(4)))
            await asyncio.sleep(0.3)
            daemon, *others = [bench.daemon, *bench.daemon.children(recursive=True)]
            sizes = [f"{each.memory_info().rss >> 20}" for each in (daemon, *others)]
            print(f"  after {outcomes.total()}: daemon {sizes[0]} MB and {daemon.num_fds()} files;")
            print(f"    fork server and workers {', '.join(sizes[1:])} MB")
    print(f"  {dict(outcomes.most_common())}")


PARTS = {part.__name__: part for part in (round_trip, library, stopping, crowd, soak)}


async def measure(arguments: argparse.Namespace, log: Path) -> None:
    flags = f"--listen 127.0.0.1:0 --workers {WORKERS} --queue {QUEUE} --max-message {MESSAGE_MB}"
    with log.open("w") as file:
        command = [sys.executable, "-m", "hammer", "serve", *flags.split()]
        daemon = subprocess.Popen(command, stderr=file)

    def events(name: str) -> list[str]:
        return [line for line in log.read_text().splitlines() if f'"event": "{name}"' in line]

    try:
        while not events("serving"):
            assert daemon.poll() is None, log.read_text()
            await asyncio.sleep(0.05)
        [address] = json.loads(events("serving")[0])["addresses"]
        async with AsyncClient(address) as client, asyncio.timeout(900):
            bench = Bench(psutil.Process(daemon.pid), address, client, arguments)
            for part in arguments.parts or PARTS:
                await PARTS[part](bench)
            pids = [child.pid for child in bench.daemon.children()]
    finally:
        daemon.terminate()
        code = daemon.wait()
    pids += [json.loads(line)["pid"] for line in events("worker_started")]
    causes = Counter(json.loads(line)["cause"] for line in events("worker_lost"))
    errors = log.read_text().count('"level": "error"')
    print(f"exit code {code}; errors logged: {errors}; workers replaced: {dict(causes)}")
    print(f"stray processes: {sum(map(psutil.pid_exists, pids))} of {len(pids)} started")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--problem", type=Path, help="its last 4,000 premises are the library")
    parser.add_argument("--strategy", default="", help="for the library's goal")
    parser.add_argument("--requests", type=int, default=5000, help="in the soak")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(arguments, Path(folder, "log")))


if __name__ == "__main__":
    main()
