"""Writes answers to the disk on a thread of its own, so that none of them waits for it.

Those that have gathered go into one transaction, so a slow disk makes transactions larger and not
later. They wait while another program has the file locked, within a bound on their size.
"""

import abc
import logging
import threading
import time
from typing import ClassVar, NamedTuple

from prometheus_client import Counter

from hammer.base.result import Result
from hammer.errors import InputError
from hammer.reading.premise_list import joined
from hammer.service.server import log
from hammer.service.server.libraries import Library
from hammer.service.server.settings import MB
from hammer.service.workers.messages import ProveJob
from hammer.store.database import StoreLocked

BACKLOG_BYTES = 64 * MB  # An answer that finds this much waiting is not stored.
_REST_SECONDS = 0.02  # Between transactions, so that `hammer train` gets to read the file.
_ENTRY_BYTES = 2000  # Of the objects around an answer's texts.
_STEP_BYTES = 500  # Likewise, of one step.
_KEPT = ("proof", "steps", "answers", "used_premises", "strategy", "model", "checked", "remembered")


class Entry(NamedTuple):
    name: str
    parts: tuple[str, ...]
    result: Result
    time_limit: float
    library: Library | None
    library_premises: tuple[str, ...] | None
    size: int  # Its bytes in memory, without the library.
    goal: str = ""

    @property
    def problem(self) -> str:
        return joined(filter(None, self.parts))


class Backlog(abc.ABC):
    failure_event: ClassVar[str]

    def __init__(self, outcomes: Counter) -> None:
        self._outcomes = outcomes
        self._entries: list[Entry] = []  # It includes those being written.
        self._bytes = 0
        # The versions of a library share their texts, so only the largest that waits is counted.
        self._libraries: list[Library] = []  # Of the entries, less those that others extend.
        self._closing = False
        self._changed = threading.Condition()
        self._writing = threading.Lock()
        self._thread = threading.Thread(target=self._keep_writing)
        self._thread.start()

    def submit(
        self, job: ProveJob, library: Library | None, result: Result, with_includes: str | None
    ) -> None:
        """Queues an answer for writing.

        `with_includes` replaces the job's own text, and is empty if it could not be made.
        """
        if with_includes == "":
            self._note_failure(job.name, "its includes could not be filled in")
            return
        if self.waiting_bytes() >= BACKLOG_BYTES:
            self._note_failure(job.name, "the file is locked, or the disk is not keeping up")
            return
        parts = (with_includes,) if with_includes else (job.problem, *job.premises, job.conjecture)
        kept = Result(result.status, **{key: getattr(result, key) for key in _KEPT})
        names = *result.used_premises, *(job.library_premises or ())
        size = _ENTRY_BYTES + sum(map(str.__sizeof__, (job.name, result.proof, *parts, *names)))
        size += sum(_STEP_BYTES + len(step.formula) for step in result.steps)
        limit = job.request.time_limit
        entry = Entry(job.name, parts, kept, limit, library, job.library_premises, size, job.goal)
        with self._changed:
            self._entries.append(entry)
            self._count(entry)
            self._changed.notify()

    def close(self) -> None:
        """Writes what is waiting."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._thread.join()

    @property
    def waiting(self) -> int:
        return len(self._entries)

    def waiting_bytes(self) -> int:
        """One library is free, or a large one would leave no room for its own answers."""
        with self._changed:
            return self._bytes + sum(sorted(each.bytes for each in self._libraries)[:-1])

    @abc.abstractmethod
    def _write(self, entries: list[Entry]) -> list[str]:
        """Writes the entries, or the first few, in one transaction. Returns their outcomes."""

    def _count(self, entry: Entry) -> None:
        self._bytes += entry.size
        library = entry.library
        if library and not any(_starts(library, each) for each in self._libraries):
            self._libraries = [each for each in self._libraries if not _starts(each, library)]
            self._libraries.append(library)

    def _keep_writing(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._entries or self._closing)
                if not self._entries:
                    return
            with self._writing:
                self._write_some()
            time.sleep(_REST_SECONDS)

    def _write_some(self) -> None:
        with self._changed:
            entries = self._entries.copy()
        try:
            outcomes = self._write(entries)
        except (InputError, MemoryError) as error:
            if not isinstance(error, StoreLocked) or self._closing:
                self._remove(len(entries))
                for entry in entries:
                    self._note_failure(entry.name, str(error))
            return
        self._remove(len(outcomes))
        for outcome in outcomes:
            self._outcomes.labels(outcome).inc()

    def _remove(self, count: int) -> None:
        with self._changed:
            del self._entries[:count]
            self._bytes, self._libraries = 0, []
            for later in self._entries:
                self._count(later)

    def _note_failure(self, name: str, cause: str) -> None:
        self._outcomes.labels("failed").inc()
        log.event(self.failure_event, logging.ERROR, problem=name, cause=cause)


def _starts(earlier: Library, later: Library) -> bool:
    """Whether the later library holds all the text of the earlier one."""
    last = len(earlier.changes) - 1
    return last < len(later.changes) and later.changes[last] is earlier.changes[last]
