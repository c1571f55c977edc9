"""Reads the problems of a daemon's state back, each as one text with its library's premises."""

import json
import sqlite3
from dataclasses import dataclass
from typing import NamedTuple

from hammer.base.result import Result, Status
from hammer.reading.library_changes import remaining_premises
from hammer.reading.premise_list import joined
from hammer.store.database import whole_problem
from hammer.store.histories import Histories
from hammer.store.shared_texts import SharedTexts, unpacked

_PROBLEM = """
SELECT problems.id, key, name, library, time_limit, status, checked, strategy, model, used_premises,
    history, changes.hash, library_premises, text, proof
FROM problems LEFT JOIN changes ON history = changes.id WHERE {} ORDER BY problems.id LIMIT 1
"""
# One with a countermodel can never be proved.
_ROWS = """
SELECT key, time_limit, retried, checked, studied FROM problems
WHERE proof NOTNULL OR NOT checked ORDER BY asked DESC LIMIT ?
"""


@dataclass(frozen=True)
class StoredProblem:
    key: str  # The same for the same problem, and safe as a file name.
    name: str
    problem: str  # With the premises of its library.
    library: str
    time_limit: float
    result: Result  # Its status, whether that was checked, and any proof with what found it.


class ProblemRow(NamedTuple):
    """What the learner needs to know of a problem, apart from its text."""

    key: str
    time_limit: float
    retried: float
    proved: bool
    studied: bool


class StoredProblems:
    """Its methods belong inside a transaction."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._run, self._texts = database.execute, SharedTexts(database)
        self._histories = Histories(database, self._texts)
        self._library: tuple[bytes | None, str] = None, ""  # The last one read, after its hash.

    def rows(self, most: int) -> list[ProblemRow]:
        rows = self._run(_ROWS, (most,)).fetchall()
        return [ProblemRow(key, limit, had, bool(x), bool(y)) for key, limit, had, x, y in rows]

    def after(self, number: int) -> tuple[int, StoredProblem] | None:
        """Returns the next problem in the order of storing, with its number."""
        return self._first("problems.id > ?", number)

    def text(self, key: str) -> str | None:
        found = self._first("key = ?", key)
        return found[1].problem if found else None

    def _first(self, condition: str, value: object) -> tuple[int, StoredProblem] | None:
        if not (rows := self._run(_PROBLEM.format(condition), (value,)).fetchall()):
            return None
        [(number, key, name, library, limit, *answer, history, hash_, chosen, recipe, proof)] = rows
        if hash_ != self._library[0]:
            premises = remaining_premises(self._histories.read(history)) if hash_ else ()
            self._library = hash_, joined(map(joined, premises))
        [text] = self._texts.read(recipe)
        status, checked, strategy, model, used = answer
        result = Result(
            Status(status),
            proof=unpacked(proof) if proof else "",
            used_premises=tuple(json.loads(used)),
            strategy=strategy,
            model=model,
            checked=bool(checked),
        )
        whole = whole_problem(self._library[1], unpacked(chosen), text)
        return number, StoredProblem(key, name, whole, library, limit, result)
