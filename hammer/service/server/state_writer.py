"""Writes the daemon's problems, with their answers, to the state of `--state`."""

import time

from hammer.service.server.backlog import Backlog, Entry
from hammer.service.server.metrics import Metrics
from hammer.store.database import Totals
from hammer.store.state import Attempt, State, goal_hash

_TRANSACTION_SECONDS = 0.2  # A change to a library has to wait for the end of one.


class StateWriter(Backlog):
    failure_event = "problem_not_stored"

    def __init__(self, state: State, metrics: Metrics) -> None:
        self._state = state
        super().__init__(metrics.stored_problems)

    @property
    def totals(self) -> Totals:
        return self._state.totals

    def forget(self) -> int:
        """Empties the state, and drops what waits for it. Returns the number of problems."""
        with self._writing:
            stored, waiting = self.totals.problems, self.waiting
            self._state.forget()
            self._remove(waiting)
        return stored + waiting

    def _write(self, entries: list[Entry]) -> list[str]:
        outcomes = []
        with self._state.transaction():
            end = time.monotonic() + _TRANSACTION_SECONDS
            for entry in entries:
                outcomes.append(self._state.add(_attempt(entry)))
                if time.monotonic() > end:
                    break
        return outcomes


def _attempt(entry: Entry) -> Attempt:
    name, changes = (entry.library.name, entry.library.changes) if entry.library else ("", ())
    posed = name, changes, entry.library_premises, goal_hash(entry.goal)
    return Attempt(entry.name, entry.problem, entry.result, entry.time_limit, *posed)
