"""Measures the daemon: python benchmarks/service.py [PART...] [--problem FILE] [--problems DIR]

Each part starts a daemon of its own with two workers, and stops it at the end. Run it on a quiet
machine. All the parts together take a few minutes, of which the soak is the longest.
"""

import argparse
import asyncio
import contextlib
import itertools
import random
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path

import psutil
from service_daemon import (
    ENDLESS,
    EXAMPLES,
    MESSAGE_MB,
    QUEUE,
    TRIVIAL,
    WORKERS,
    Bench,
    health_watched,
    outcome,
    running,
    spread,
)
from service_state import state_kill, state_size
from service_store import store_backlog, store_kill

import hammer
from hammer.base.result import Result
from hammer.reading import read_text, self_contained
from hammer.service.client.clients import AsyncClient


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


async def library(bench: Bench, problem: Path | None, strategy: str) -> None:
    premises, goal = library_and_goal(problem)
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
        strategy=strategy,
    )
    print(f"  round trip to the first processed clause: {await bench.repeated(20, call)}")
    await bench.client.drop_library("bench")


async def resent(bench: Bench, problem: Path | None) -> None:
    premises, _ = library_and_goal(problem)
    # An easy goal, so that the time is that of reading, selecting and checking.
    premises, goal = [*premises, "fof(easy, axiom, easy)."], "fof(goal, conjecture, easy)."
    call = partial(bench.client.prove, premises=premises, conjecture=goal)
    print(f"{len(premises)} premises sent again, to a proof: {await bench.repeated(40, call)}")
    seconds = []
    for _ in range(20):
        start = time.process_time()
        assert hammer.prove(premises=premises, conjecture=goal).proved
        seconds.append(time.process_time() - start)
    print(f"  processor time of the same through hammer.prove: {spread(seconds)}")


def long_chain(version: int) -> str:
    """About 4 MB and no theorem. Versions differ in every formula, so that each is read afresh."""
    link = "fof(l{0}, axiom, ![X]: (p{0}(X) => p{1}(f(X, c{2})))).\n"
    links = "".join(link.format(n, (n + 1) % 70_000, version) for n in range(70_000))
    return f"{links}fof(start, axiom, p0(a)).\n{ENDLESS}"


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


async def problem_needing(bench: Bench, seconds: float) -> tuple[str, float]:
    """Returns a chain of implications that takes about this long alone, and how long it takes."""
    for length in (int(20 * 1.25**n) for n in itertools.count()):
        links = (f"fof(l{n}, axiom, ![X]: (p{n}(X) => p{n + 1}(X)))." for n in range(length))
        problem = f"{''.join(links)} fof(a, axiom, p0(c)). fof(g, conjecture, p{length}(c))."
        needed = min([(await outcome(bench.client.prove(problem)))[1] for _ in range(3)])
        if needed >= seconds:
            break
    return problem, needed


async def sharing(bench: Bench) -> None:
    easy, needed = await problem_needing(bench, 0.05)
    print(f"a call that takes {needed * 1000:.0f} ms alone, beside 7 hard ones of 1.5 s:")
    late = []
    for delay in (0.0, 1.0):
        calls = []
        for _ in range(3):
            hard = partial(bench.client.prove, ENDLESS, time_limit=1.5, cores="auto")
            others = asyncio.gather(*(outcome(hard()) for _ in range(7)))
            await asyncio.sleep(delay + 0.01)
            calls.append(await outcome(bench.client.prove(easy)))
            late += [seconds - 1.5 for _, seconds in await others]
            await asyncio.sleep(2.5)  # The further processes end, so the next round starts cold.
        statuses = ", ".join(sorted({name for name, _ in calls}))
        print(f"  sent {delay:g} s after them: {spread([s for _, s in calls])} ({statuses})")
    print(f"  the hard ones' answers after their limit: {spread(late)}")


async def soak(bench: Bench, total: int) -> None:
    client, draw = bench.client, random.Random(0)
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
            lambda: client.prove(ENDLESS, time_limit=0.4, cores="auto"): 1,  # Long enough to pause.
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


PARTS = (
    *("round_trip", "library", "resent", "stopping", "crowd", "sharing"),
    *("store_kill", "store_backlog", "state_round_trip", "state_size", "state_kill", "soak"),
)


async def measure(name: str, arguments: argparse.Namespace, store: Path) -> None:
    state = store.with_name("state")
    if name == "state_kill":  # It starts a daemon for each kill.
        await state_kill(state)
        return
    storing, keeping = ("--store", str(store)), ("--state", str(state))
    parts: dict[str, tuple[Callable[[Bench], Awaitable[None]], tuple[str, ...]]] = {
        "round_trip": (round_trip, ()),
        "library": (partial(library, problem=arguments.problem, strategy=arguments.strategy), ()),
        "resent": (partial(resent, problem=arguments.problem), ()),
        "stopping": (stopping, ("--max-paused", "0")),  # So that a call waits for the stopped one.
        "crowd": (crowd, ()),
        "sharing": (sharing, ()),
        "store_kill": (partial(store_kill, store=store), storing),
        "store_backlog": (partial(store_backlog, store=store), (*storing, "--max-message", "32")),
        "state_round_trip": (round_trip, keeping),
        "state_size": (partial(state_size, folder=state, problems=arguments.problems), keeping),
        "soak": (partial(soak, total=arguments.requests), storing),
    }
    part, flags = parts[name]
    async with running(*flags) as bench:
        await part(bench)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--problem", type=Path, help="its last 4,000 premises are the library")
    parser.add_argument("--problems", type=Path, help="a folder, of which 100 go into a state")
    parser.add_argument("--strategy", default="", help="for the library's goal")
    parser.add_argument("--requests", type=int, default=5000, help="in the soak")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    for name in arguments.parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(measure(name, arguments, Path(folder, "proofs.db")))


if __name__ == "__main__":
    main()
