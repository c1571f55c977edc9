"""Writes proofs to the store on a thread of its own, so that no answer waits for the disk.

All the proofs that have gathered go into one transaction, so a slow disk makes transactions larger
and not later. Proofs wait while another program has the file locked, within a bound on their size.
"""

import functools
import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from hammer.base.result import Result
from hammer.errors import InputError
from hammer.reading.library_changes import remaining_premises
from hammer.reading.premise_list import joined
from hammer.service.server import log
from hammer.service.server.libraries import Library
from hammer.service.server.metrics import Metrics
from hammer.service.server.settings import MB
from hammer.service.workers.messages import ProveJob
from hammer.store.proofs import Store, StoreLocked

BACKLOG_BYTES = 64 * MB  # A proof that finds this much waiting is not stored.
_BEHIND_BYTES = MB  # With this much of other proofs waiting, one is written uncompressed.
_REST_SECONDS = 0.02  # Between transactions, so that `hammer train` gets to read the file.
_ENTRY_BYTES = 2000  # Of the objects around a proof's texts.


class _Entry(NamedTuple):
    name: str
    parts: tuple[str, ...]
    result: Result
    library: Library | None
    library_premises: tuple[str, ...] | None

    def size(self) -> int:
        """Returns its bytes in memory, without the library."""
        names = *self.result.used_premises, *(self.library_premises or ())
        texts = self.name, self.result.proof, *self.parts, *names
        return _ENTRY_BYTES + sum(map(str.__sizeof__, texts))


class StoreWriter:
    def __init__(self, path: Path, metrics: Metrics) -> None:
        self._store = Store(path)
        self._outcomes = metrics.stored_proofs
        self._backlog: list[tuple[_Entry, int]] = []  # With sizes. It includes those being written.
        self._bytes = 0
        # The versions of a library share their texts, so only the largest that waits is counted.
        self._library_bytes: dict[int, int] = {}
        self._closing = False
        self._changed = threading.Condition()
        metrics.store_backlog_bytes.set_function(self._backlog_bytes)
        self._thread = threading.Thread(target=self._keep_writing)
        self._thread.start()

    def submit(
        self, job: ProveJob, library: Library | None, result: Result, with_includes: str | None
    ) -> None:
        """Queues a proof for writing.

        `with_includes` replaces the job's own text, and is empty if it could not be made.
        """
        if with_includes == "":
            self._note_failure(job.name, "its includes could not be filled in")
            return
        if self._backlog_bytes() >= BACKLOG_BYTES:
            self._note_failure(job.name, "the store is locked, or the disk is not keeping up")
            return
        parts = (with_includes,) if with_includes else (job.problem, *job.premises, job.conjecture)
        kept = {
            key: getattr(result, key) for key in ("proof", "used_premises", "strategy", "model")
        }
        entry = _Entry(
            job.name, parts, Result(result.status, **kept), library, job.library_premises
        )
        size = entry.size()
        with self._changed:
            self._backlog.append((entry, size))
            self._count(entry, size)
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._thread.join()
        self._store.close()

    def _backlog_bytes(self) -> int:
        """One library is free, or a large one would leave no room for its own proofs."""
        with self._changed:
            return self._bytes + sum(sorted(self._library_bytes.values())[:-1])

    def _count(self, entry: _Entry, size: int) -> None:
        self._bytes += size
        if library := entry.library:
            key = id(library.changes[0])
            self._library_bytes[key] = max(self._library_bytes.get(key, 0), library.bytes)

    def _keep_writing(self) -> None:
        while self._write_backlog():
            time.sleep(_REST_SECONDS)

    def _write_backlog(self) -> bool:
        """Waits for proofs, and tries to write them. Returns False once there will be no more."""
        with self._changed:
            self._changed.wait_for(lambda: self._backlog or self._closing)
            entries = self._backlog.copy()
        if not entries:
            return False
        join = _joiner()
        try:
            with self._store.transaction():
                outcomes = ["added" if self._add(*each, join) else "known" for each in entries]
        except (InputError, MemoryError) as error:
            if isinstance(error, StoreLocked) and not self._closing:
                return True
            outcomes = []
            for entry, _ in entries:
                self._note_failure(entry.name, str(error))
        with self._changed:
            del self._backlog[: len(entries)]
            self._bytes, self._library_bytes = 0, {}
            for later in self._backlog:
                self._count(*later)
        for outcome in outcomes:
            self._outcomes.labels(outcome).inc()
        return True

    def _add(self, entry: _Entry, size: int, join: Callable[[Library], list[str]]) -> bool:
        problem = joined(filter(None, entry.parts))
        batches = join(entry.library) if entry.library else []
        chosen, behind = entry.library_premises, self._bytes - size >= _BEHIND_BYTES
        return self._store.add(entry.name, problem, entry.result, batches, chosen, hurry=behind)

    def _note_failure(self, name: str, cause: str) -> None:
        self._outcomes.labels("failed").inc()
        log.event("proof_not_stored", logging.ERROR, problem=name, cause=cause)


def _joiner() -> Callable[[Library], list[str]]:
    """Returns a function that gives a text for each change of a library, and does no work twice."""
    remaining, join = functools.cache(remaining_premises), functools.cache(joined)
    return lambda library: [join(texts) for texts in remaining(library.changes)]
