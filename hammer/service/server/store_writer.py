"""Writes the daemon's proofs to the store of `--store`."""

import functools
from pathlib import Path

from hammer.reading.library_changes import remaining_premises
from hammer.reading.premise_list import joined
from hammer.service.server.backlog import Backlog, Entry
from hammer.service.server.metrics import Metrics
from hammer.service.server.settings import MB
from hammer.store.database import Totals
from hammer.store.proofs import Store

_BEHIND_BYTES = MB  # With this much of other proofs waiting, one is written uncompressed.


class StoreWriter(Backlog):
    failure_event = "proof_not_stored"

    def __init__(self, path: Path, metrics: Metrics) -> None:
        self._store = Store(path)
        # After an edit this splits the whole library, so it outlasts the transaction.
        self._remaining = functools.lru_cache(maxsize=1)(remaining_premises)
        super().__init__(metrics.stored_proofs)
        metrics.store_backlog_bytes.set_function(self.waiting_bytes)

    @property
    def totals(self) -> Totals:
        return self._store.totals

    def close(self) -> None:
        super().close()
        self._store.close()

    def _write(self, entries: list[Entry]) -> list[str]:
        remaining, join = functools.cache(self._remaining), functools.cache(joined)

        def add(entry: Entry) -> bool:
            library = list(map(join, remaining(entry.library.changes))) if entry.library else []
            chosen, behind = entry.library_premises, self._bytes - entry.size >= _BEHIND_BYTES
            return self._store.add(
                entry.name, entry.problem, entry.result, library, chosen, hurry=behind
            )

        with self._store.transaction():
            return ["added" if add(entry) else "known" for entry in entries]
