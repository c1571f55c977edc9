"""What the proof store and the state share: an SQLite file that says what it is."""

import contextlib
import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hammer.errors import InputError
from hammer.reading import read_text, restrict
from hammer.reading.premise_list import joined


class StoreLocked(InputError):
    """Another program has held the file for some seconds."""


class Format(NamedTuple):
    name: str  # What messages call such a file.
    application: bytes  # Four letters, for SQLite's application_id.
    version: int  # SQLite's user_version.
    schema: str
    pragmas: str = ""  # Those that must come before the schema.

    def open(self, path: Path, create: bool = False) -> sqlite3.Connection:
        if create:  # People's theories are private.
            os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        application = int.from_bytes(self.application)
        # Even a reader asks to write, to roll back what a killed daemon left half done.
        uri = f"{path.absolute().as_uri()}?mode=rw"
        with self.named_errors(path), contextlib.ExitStack() as on_failure:
            database = sqlite3.connect(uri, uri=True, check_same_thread=False)
            on_failure.callback(database.close)
            if create and not database.execute("SELECT 1 FROM sqlite_master").fetchall():
                database.executescript(
                    f"{self.pragmas} BEGIN IMMEDIATE; {self.schema} PRAGMA application_id ="
                    f" {application}; PRAGMA user_version = {self.version}; COMMIT;"
                )
            if scalar(database, "PRAGMA application_id") != application:
                raise InputError(f"{path} is not a {self.name}")
            if (version := scalar(database, "PRAGMA user_version")) > self.version:
                newer = f"newer than this hammer reads ({self.version})"
                raise InputError(f"{path} has format {version}, {newer}")
            on_failure.pop_all()
        return database

    @contextlib.contextmanager
    def named_errors(self, path: Path) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, zlib.error, ValueError) as error:
            locked = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY
            kind = StoreLocked if locked else InputError
            raise kind(f"cannot use the {self.name} {path}: {error}") from None


class Totals(NamedTuple):
    problems: int
    proofs: int
    bytes: int  # Of the file.


def file_bytes(database: sqlite3.Connection) -> int:
    return scalar(database, "PRAGMA page_count") * scalar(database, "PRAGMA page_size")


def scalar(database: sqlite3.Connection, query: str, *values: object) -> int:
    [(value,)] = database.execute(query, values).fetchall()
    return int(value)


def whole_problem(library: str, names: Sequence[str] | None, problem: str) -> str:
    """Returns a problem's text, after the named premises of its library, or all for None."""
    if names is not None:
        data = library.encode()
        spans = restrict(read_text(data), names).spans()
        library = b"\n".join(data[start:end] for _, start, end in spans).decode()
    return joined((library, problem)) if library else problem
