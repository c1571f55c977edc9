"""Writes proofs to the store on a thread of its own, so that no answer waits for the disk."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from hammer.base.result import Result
from hammer.errors import InputError
from hammer.reading.premise_list import joined
from hammer.service.server import log
from hammer.service.server.libraries import Library
from hammer.service.server.metrics import Metrics
from hammer.service.workers.messages import ProveJob
from hammer.store.proofs import Store

_BACKLOG = 256


class StoreWriter:
    def __init__(self, path: Path, metrics: Metrics) -> None:
        self._store = Store(path)
        self._outcomes = metrics.stored_proofs
        self._thread = ThreadPoolExecutor(1)
        self._room = threading.Semaphore(_BACKLOG)

    def submit(
        self, job: ProveJob, library: Library | None, result: Result, with_includes: str | None
    ) -> None:
        """Queues a proof for writing.

        `with_includes` replaces the job's own text, and is empty if it could not be made.
        """
        if with_includes == "":
            self._note_failure(job, "its includes could not be filled in")
        elif self._room.acquire(blocking=False):
            self._thread.submit(self._write, job, library, result, with_includes)
        else:
            self._note_failure(job, "the disk is not keeping up")

    def close(self) -> None:
        self._thread.shutdown()
        self._store.close()

    def _write(
        self, job: ProveJob, library: Library | None, result: Result, with_includes: str | None
    ) -> None:
        problem = with_includes or joined(
            filter(None, (job.problem, *job.premises, job.conjecture))
        )
        batches = [joined(batch) for batch in library.batches] if library else []
        try:
            added = self._store.add(job.name, problem, result, batches, job.library_premises)
            self._outcomes.labels("added" if added else "known").inc()
        except InputError as error:
            self._note_failure(job, error.message)
        finally:
            self._room.release()

    def _note_failure(self, job: ProveJob, cause: str) -> None:
        self._outcomes.labels("failed").inc()
        log.event("proof_not_stored", logging.ERROR, problem=job.name, cause=cause)
