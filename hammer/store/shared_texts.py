"""Texts whose statements are kept once, however many problems and libraries repeat them.

A list of texts is kept as a *recipe*: for each text its parts, which are strings, or numbers of
rows in the table `statements`. A row counts its uses, and goes with the last one.
"""

import hashlib
import json
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

SCHEMA = """
CREATE TABLE statements (
    id INTEGER PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE,
    uses INTEGER NOT NULL,
    deflated BLOB NOT NULL
);
"""
_SHORTEST_SHARED = 64  # A row for a shorter statement would take more room than it saves.


def digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()[:20]


def packed(value: object) -> bytes:
    return zlib.compress(json.dumps(value).encode(), zlib.Z_BEST_SPEED)


def unpacked(data: bytes) -> Any:
    return json.loads(zlib.decompress(data))


class SharedTexts:
    """Its methods belong inside a transaction."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def add(self, texts: Iterable[str]) -> bytes:
        """Returns the recipe."""
        recipe = [list(self._parts(text)) for text in texts]
        self._database.executemany(
            "UPDATE statements SET uses = uses + ? WHERE id = ?", _uses(recipe)
        )
        return packed(recipe)

    def read(self, recipe: bytes) -> tuple[str, ...]:
        return tuple("".join(map(self._text, parts)) for parts in unpacked(recipe))

    def release(self, recipe: bytes) -> None:
        uses, run = _uses(unpacked(recipe)), self._database.executemany
        run("DELETE FROM statements WHERE uses = ? AND id = ?", uses)
        run("UPDATE statements SET uses = uses - ? WHERE id = ?", uses)

    def _parts(self, text: str) -> Iterator[str | int]:
        """The name stays out of a row, as front-ends number their premises anew for each goal.

        The text is not parsed. A cut in the wrong place, such as in a comment, only shares less.
        """
        done = end = 0
        while (start := text.find(",", end)) >= 0 and (end := text.find(").", start)) >= 0:
            if end - start >= _SHORTEST_SHARED:
                yield from (text[done:start], self._row(text[start:end]))
                done = end
        yield text[done:]

    def _row(self, statement: str) -> int:
        run, key = self._database.execute, digest(statement)
        for (found,) in run("SELECT id FROM statements WHERE hash = ?", (key,)).fetchall():
            return int(found)
        row = key, zlib.compress(statement.encode())
        return run("INSERT INTO statements VALUES (NULL, ?, 0, ?)", row).lastrowid or 0

    def _text(self, part: str | int) -> str:
        if isinstance(part, str):
            return part
        rows = self._database.execute("SELECT deflated FROM statements WHERE id = ?", (part,))
        [(deflated,)] = rows.fetchall()
        return zlib.decompress(deflated).decode()


def _uses(recipe: list[list[str | int]]) -> list[tuple[int, int]]:
    """Returns a count and a row, for each row."""
    rows = Counter(part for parts in recipe for part in parts if isinstance(part, int))
    return [(rows[row], row) for row in sorted(rows)]
