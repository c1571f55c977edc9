"""The parts of `service.py` that try the proof store: a kill under load, and a locked file."""

import asyncio
import contextlib
import random
import sqlite3
from pathlib import Path

from service_daemon import TRIVIAL, WORKERS, Bench

from hammer.errors import ServiceError


def padded(size: int, seed: int) -> str:
    """A trivial problem that is quick to read and slow to compress: the store's worst case."""
    return f"% {random.Random(seed).randbytes(size // 2).hex()}\n{TRIVIAL}"


def stored(store: Path) -> int:
    with contextlib.closing(sqlite3.connect(store, timeout=60)) as database:
        return int(database.execute("SELECT count(*) FROM proofs").fetchone()[0])


async def store_kill(bench: Bench, store: Path) -> None:
    answered, enough, numbers = 0, 100, iter(range(10**6))

    async def requests() -> None:
        nonlocal answered
        with contextlib.suppress(ServiceError):
            for number in numbers:
                assert (await bench.client.prove(padded(600_000, number))).proved
                answered += 1
                if answered == enough:
                    bench.daemon.kill()

    await asyncio.gather(*(requests() for _ in range(WORKERS)))
    print(f"SIGKILL under steady requests of 600 KB: {stored(store)} of {answered} proofs stored")


async def store_backlog(bench: Bench, store: Path) -> None:
    before = most = bench.daemon.memory_info().rss
    with contextlib.closing(sqlite3.connect(store)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        for number in range(40):
            assert (await bench.client.prove(padded(20 << 20, number))).proved
            most = max(most, bench.daemon.memory_info().rss)
    print(f"40 requests of 20 MB with the store locked: {before >> 20} MB grew to {most >> 20} MB")
    await asyncio.sleep(5)
    print(f"  stored once the lock had gone: {stored(store)}; each other one is logged as an error")
