"""The models that a daemon has adopted, as zip files in its state, and its last training."""

import io
import json
import sqlite3
import zipfile
from pathlib import Path
from typing import NamedTuple

SCHEMA = """
CREATE TABLE models (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    replaces INTEGER,        -- The last good model before it, which is kept for a rollback.
    training TEXT NOT NULL,  -- JSON.
    archive BLOB NOT NULL
);
CREATE TABLE last_training (training TEXT NOT NULL, model INTEGER);
"""
_IN_USE = """
SELECT number, replaces, training FROM models
WHERE number NOT IN (SELECT replaces FROM models WHERE replaces NOTNULL) ORDER BY number DESC
"""


class Training(NamedTuple):
    """A verdict on a candidate. The counts are of held-out goals, and 0 if none was run."""

    time: float  # Unix time.
    library: str  # Its commonest symbols, for people.
    problems: int
    verdict: str
    held_out: int = 0
    proved_by_shipped: int = 0
    proved: int = 0


class StoredModel(NamedTuple):
    number: int
    replaces: int | None
    training: Training

    @property
    def name(self) -> str:
        return model_name(self.number)


def model_name(number: int) -> str:
    return f"learned-{number}"


def archive_of(folder: Path) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(folder.rglob("*")):
            archive.write(path, path.relative_to(folder))
    return content.getvalue()


class StoredModels:
    """Its methods belong inside a transaction."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._run = database.execute

    def in_use(self) -> list[StoredModel]:
        """The latest comes first."""
        rows = self._run(_IN_USE).fetchall()
        return [
            StoredModel(number, old, Training(**json.loads(text))) for number, old, text in rows
        ]

    def last_training(self) -> tuple[Training, int | None] | None:
        """With the number of its model, if that was adopted."""
        rows = self._run("SELECT training, model FROM last_training").fetchall()
        return next(((Training(**json.loads(text)), model) for text, model in rows), None)

    def extract(self, number: int, folder: Path) -> None:
        [(data,)] = self._run("SELECT archive FROM models WHERE number = ?", (number,)).fetchall()
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            archive.extractall(folder)

    def add(self, training: Training, archive: bytes, replaces: int | None) -> None:
        """Without an archive, only the training is noted."""
        text, number = json.dumps(training._asdict()), None
        if archive:
            earlier = "SELECT replaces FROM models WHERE number = ?"
            self._run(f"DELETE FROM models WHERE number IN ({earlier})", (replaces,))
            self._run("UPDATE models SET replaces = NULL WHERE number = ?", (replaces,))
            row = replaces, text, archive
            number = self._run("INSERT INTO models VALUES (NULL, ?, ?, ?)", row).lastrowid
        self._run("DELETE FROM last_training")
        self._run("INSERT INTO last_training VALUES (?, ?)", (text, number))

    def remove(self, number: int) -> None:
        """The one that it replaced, if any, is in use again."""
        self._run("DELETE FROM models WHERE number = ?", (number,))
