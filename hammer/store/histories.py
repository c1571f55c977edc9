"""The histories of libraries, as a tree of changes in which equal beginnings are kept once.

A history is known by the row of its last change. A row counts the libraries, problems and changes
that refer to it, so a problem keeps its library as it was, whatever becomes of that.
"""

import json
import sqlite3
import weakref
from collections.abc import Sequence

from hammer.reading.library_changes import Change
from hammer.store.shared_texts import SharedTexts, digest

SCHEMA = """
CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hash BLOB NOT NULL UNIQUE,  -- Of the whole history up to here.
    uses INTEGER NOT NULL,
    parent INTEGER REFERENCES changes,
    premises BLOB NOT NULL,     -- A recipe.
    removes TEXT NOT NULL,      -- JSON: names.
    replaces INTEGER NOT NULL
);
"""


class Histories:
    """Its methods belong inside a transaction."""

    def __init__(self, database: sqlite3.Connection, texts: SharedTexts) -> None:
        self._run = database.execute
        self._texts = texts
        # A `Change` always follows the same ones, so it stands for the history up to it.
        self._hashes = weakref.WeakKeyDictionary[Change, bytes]()

    def hash_of(self, changes: Sequence[Change]) -> bytes:
        if changes and changes[-1] in self._hashes:
            return self._hashes[changes[-1]]
        last = b""
        for each in changes:
            if each not in self._hashes:
                content = last.hex(), each.premises, each.remove, each.replace
                self._hashes[each] = digest(json.dumps(content))
            last = self._hashes[each]
        return last

    def add(self, changes: Sequence[Change]) -> int | None:
        """Returns the history's row, or None for no changes."""
        self.hash_of(changes)
        known = len(changes)
        row: int | None = None
        while known and (row := self._use(self._hashes[changes[known - 1]])) is None:
            known -= 1
        for each in changes[known:]:
            content = self._texts.add(each.premises), json.dumps(each.remove), each.replace
            values = self._hashes[each], row, *content
            row = self._run("INSERT INTO changes VALUES (NULL, ?, 1, ?, ?, ?, ?)", values).lastrowid
        return row

    def read(self, row: int | None) -> tuple[Change, ...]:
        changes = []
        while row is not None:
            query = "SELECT parent, premises, removes, replaces FROM changes WHERE id = ?"
            [(row, recipe, removes, replaces)] = self._run(query, (row,)).fetchall()
            premises = self._texts.read(recipe)
            changes.append(Change(premises, tuple(json.loads(removes)), bool(replaces)))
        return tuple(reversed(changes))

    def release(self, row: int | None) -> None:
        while row is not None:
            self._run("UPDATE changes SET uses = uses - 1 WHERE id = ?", (row,))
            query = "SELECT parent, premises FROM changes WHERE id = ? AND uses = 0"
            if not (unused := self._run(query, (row,)).fetchall()):
                return
            self._run("DELETE FROM changes WHERE id = ?", (row,))
            [(row, recipe)] = unused
            self._texts.release(recipe)

    def _use(self, key: bytes) -> int | None:
        for (row,) in self._run("SELECT id FROM changes WHERE hash = ?", (key,)).fetchall():
            self._run("UPDATE changes SET uses = uses + 1 WHERE id = ?", (row,))
            return int(row)
        return None
