"""A daemon's state: its libraries, the problems that it was asked, proved or not, and its models.

All of it is in one SQLite file and changes by transactions, so a kill at any moment leaves it
whole. It keeps to a size by forgetting the problems that were asked longest ago, and nothing else.
"""

import contextlib
import fcntl
import json
import os
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hammer.base.result import ProofStep, Result, Status
from hammer.errors import InputError
from hammer.reading.library_changes import Change
from hammer.store import histories, learned_models, shared_texts
from hammer.store.database import Format, Totals, scalar
from hammer.store.histories import Histories
from hammer.store.learned_models import StoredModels, Training
from hammer.store.shared_texts import SharedTexts, digest, packed, unpacked
from hammer.store.stored_problems import StoredProblem, StoredProblems

FILE = "state.db"
_SCHEMA = """
CREATE TABLE libraries (
    name TEXT PRIMARY KEY,
    history INTEGER NOT NULL REFERENCES changes,
    revisions TEXT NOT NULL,  -- JSON: one for each change.
    premises INTEGER NOT NULL
);
CREATE TABLE problems (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,       -- A hash of history, library_premises and text.
    asked INTEGER NOT NULL UNIQUE,  -- The highest was asked last.
    name TEXT NOT NULL,
    library TEXT NOT NULL,          -- Its name, or ''.
    history INTEGER REFERENCES changes,
    time_limit REAL NOT NULL,       -- The longest that it was given.
    status TEXT NOT NULL,           -- SZS.
    checked INTEGER NOT NULL,
    strategy TEXT NOT NULL,
    model TEXT NOT NULL,
    used_premises TEXT NOT NULL,    -- JSON: names.
    library_premises BLOB NOT NULL, -- Deflated JSON: the chosen names, or null for all.
    text BLOB NOT NULL,             -- A recipe.
    proof BLOB,                     -- Deflated JSON: a string.
    goal TEXT NOT NULL,             -- A hash of the request's conjecture, or of its whole text.
    retried REAL NOT NULL,          -- The longest limit that the learner has given it.
    studied INTEGER NOT NULL,       -- Whether a training has had it, with any proof.
    remembered BLOB                 -- If it failed at first. Deflated JSON: its steps and answers.
);
CREATE INDEX goals ON problems (goal, checked);
CREATE TABLE totals AS SELECT 0 AS problems, 0 AS proofs;
CREATE TRIGGER added AFTER INSERT ON problems BEGIN
    UPDATE totals SET problems = problems + 1;
END;
CREATE TRIGGER proved AFTER UPDATE OF proof ON problems WHEN new.proof NOTNULL BEGIN
    UPDATE totals SET proofs = proofs + (old.proof ISNULL);
END;
CREATE TRIGGER forgotten AFTER DELETE ON problems BEGIN
    UPDATE totals SET problems = problems - 1, proofs = proofs - (old.proof NOTNULL);
END;
"""
# With auto_vacuum, the file shrinks when rows go.
FORMAT = Format(
    "daemon's state",
    b"HAMS",
    1,
    shared_texts.SCHEMA + histories.SCHEMA + learned_models.SCHEMA + _SCHEMA,
    "PRAGMA auto_vacuum = FULL;",
)
_TABLES = ("problems", "libraries", "changes", "statements", "models", "last_training")
_LARGEST_SHARE = 4  # A problem or a model may not push out more than a quarter of the problems.


class StateFull(InputError):
    """The libraries and models alone would be over the state's size."""


class StoredLibrary(NamedTuple):
    name: str
    changes: tuple[Change, ...]
    revisions: tuple[int, ...]
    premises: int


class Attempt(NamedTuple):
    """A request and its answer."""

    name: str
    problem: str  # TPTP text that includes nothing.
    result: Result
    time_limit: float
    library: str = ""
    changes: Sequence[Change] = ()
    library_premises: Sequence[str] | None = None
    goal: str = ""  # From `goal_hash`.


def is_state(path: Path) -> bool:
    return (path / FILE).is_file()


def read_state(folder: Path) -> Iterator[StoredProblem]:
    """Yields the problems, oldest first.

    It holds no lock between them, so a daemon can go on writing.
    """
    path = folder / FILE
    with contextlib.closing(FORMAT.open(path)) as database, FORMAT.named_errors(path):
        problems, last = StoredProblems(database), 0
        while True:
            with database:
                database.execute("BEGIN")
                if not (found := problems.after(last)):
                    return
            last, problem = found
            yield problem


def goal_hash(text: str) -> str:
    return digest(text).hex()[:24]


class State:
    """A state that is open for writing, which only one process can have. Threads may share it."""

    def __init__(self, folder: Path, most_bytes: int) -> None:
        self.folder = folder
        self._path, self._most_bytes = folder / FILE, most_bytes
        self._lock = threading.RLock()
        self.added = 0  # Requests, since it was opened.
        self.totals = Totals(0, 0, 0)  # After the last transaction, so reading them never waits.
        with contextlib.ExitStack() as closing:
            closing.enter_context(_held(folder))
            self._database = FORMAT.open(self._path, create=True)
            closing.callback(self._database.close)
            self._run = self._database.execute
            self._run("PRAGMA secure_delete = ON")  # What is forgotten does not stay in the file.
            self._texts = SharedTexts(self._database)
            self._histories = Histories(self._database, self._texts)
            self.models = StoredModels(self._database)
            self.problems = StoredProblems(self._database)
            with self.transaction():
                rows = self._run("SELECT goal FROM problems WHERE remembered NOTNULL").fetchall()
                # Goals stay in it after they are forgotten, which only costs a look at the file.
                self.remembered_goals = {goal for (goal,) in rows}
                self._shrink()  # The size may be less than last time.
            self._closing = closing.pop_all()

    def close(self) -> None:
        with self._lock:
            self._closing.close()

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        """What is done within it is on the disk when it ends, or is not done at all."""
        with self._lock, FORMAT.named_errors(self._path):
            if self._database.in_transaction:
                yield
                return
            with self._database:
                self._run("BEGIN EXCLUSIVE")  # Meets a lock before the work.
                yield
                [(problems, proofs)] = self._run("SELECT problems, proofs FROM totals").fetchall()
                size = self._bytes()
            self.totals = Totals(problems, proofs, size)

    def libraries(self) -> list[StoredLibrary]:
        with self.transaction():
            rows = self._run("SELECT name, history, revisions, premises FROM libraries").fetchall()
            return [
                StoredLibrary(name, self._histories.read(row), tuple(json.loads(revisions)), count)
                for name, row, revisions, count in rows
            ]

    def put_library(self, library: StoredLibrary) -> None:
        with self.transaction():
            history = self._histories.add(library.changes)
            self.drop_library(library.name)
            row = library.name, history, json.dumps(library.revisions), library.premises
            self._run("INSERT INTO libraries VALUES (?, ?, ?, ?)", row)
            self._shrink()

    def drop_library(self, name: str) -> None:
        with self.transaction():
            rows = self._run("SELECT history FROM libraries WHERE name = ?", (name,))
            for (history,) in rows.fetchall():
                self._run("DELETE FROM libraries WHERE name = ?", (name,))
                self._histories.release(history)

    def forget(self) -> None:
        with self.transaction():
            for table in _TABLES:
                self._run(f"DELETE FROM {table}")

    def add(self, attempt: Attempt) -> str:
        """Returns "added", "known" or "too_large". A checked answer is never replaced."""
        with self.transaction():
            chosen = attempt.library_premises
            posed = self._histories.hash_of(attempt.changes).hex(), json.dumps(chosen)
            key = digest(" ".join((*posed, attempt.problem))).hex()[:24]
            before = self._bytes()
            self._run("SAVEPOINT adding")
            known = scalar(self._database, "SELECT count(*) FROM problems WHERE key = ?", key)
            failures = "SELECT count(*) FROM problems WHERE goal = ? AND checked = 0"
            had_failed = bool(attempt.goal and scalar(self._database, failures, attempt.goal))
            if not known:
                self._insert(key, attempt)
            self._run(
                "UPDATE problems SET asked = (SELECT max(asked) + 1 FROM problems),"
                " time_limit = max(time_limit, ?) WHERE key = ?",
                (attempt.time_limit, key),
            )
            self._answer(key, attempt.result, after_failing=had_failed)
            if too_large := self._bytes() - before > self._most_bytes // _LARGEST_SHARE:
                self._run("ROLLBACK TO adding")
            self._run("RELEASE adding")
            self.added += 1
            self._shrink()
        return "too_large" if too_large else "known" if known else "added"

    def add_proof(self, key: str, result: Result) -> None:
        """Notes what the learner has found. The problem may have been forgotten meanwhile."""
        result = replace(result, strategy="", model="")  # Their names mean nothing outside it.
        with self.transaction():
            self._run("UPDATE problems SET studied = 0 WHERE key = ? AND NOT checked", (key,))
            self._answer(key, result, after_failing=True)
            self._shrink()

    def add_retry(self, key: str, time_limit: float) -> None:
        with self.transaction():
            self._run("UPDATE problems SET retried = ? WHERE key = ?", (time_limit, key))

    def add_training(
        self, training: Training, keys: Sequence[str], archive: bytes, replaces: int | None
    ) -> None:
        """The model replaces another only if there is an `archive` of it."""
        if len(archive) > self._most_bytes // _LARGEST_SHARE:
            raise StateFull("the model would take over a quarter of the state")
        with self.transaction():
            self.models.add(training, archive, replaces)
            marking = "UPDATE problems SET studied = 1 WHERE key = ? AND NOT studied"
            self._database.executemany(marking, zip(keys))
            self._shrink()

    def remembered(self, goal: str) -> Result | None:
        """Returns the latest proof of a goal that had failed before. It has yet to be checked."""
        with self.transaction():
            rows = self._run(
                "SELECT status, proof, remembered FROM problems"
                " WHERE goal = ? AND remembered NOTNULL ORDER BY asked DESC LIMIT 1",
                (goal,),
            )
            for status, proof, rest in rows.fetchall():
                fields, answers = unpacked(rest)
                steps = tuple(ProofStep(**{**x, "parents": tuple(x["parents"])}) for x in fields)
                return Result(Status(status), unpacked(proof), steps, answers=tuple(answers))
        return None

    def _insert(self, key: str, attempt: Attempt) -> None:
        history, text = self._histories.add(attempt.changes), self._texts.add([attempt.problem])
        chosen = packed(attempt.library_premises)
        self._run(
            "INSERT INTO problems VALUES"
            " (NULL, ?, 0, ?, ?, ?, 0, '', 0, '', '', '', ?, ?, NULL, ?, 0, 0, NULL)",
            (key, attempt.name, attempt.library, history, chosen, text, attempt.goal),
        )

    def _answer(self, key: str, result: Result, after_failing: bool) -> None:
        found = result.strategy, result.model, json.dumps(result.used_premises)
        proof = remembered = None
        if result.proved:
            proof = packed(result.proof)
            if after_failing or result.remembered:
                remembered = packed([[vars(step) for step in result.steps], result.answers])
                rows = self._run("SELECT goal FROM problems WHERE key = ? AND NOT checked", (key,))
                self.remembered_goals.update(goal for (goal,) in rows.fetchall())
        self._run(
            "UPDATE problems SET status = ?, checked = ?, strategy = ?, model = ?,"
            " used_premises = ?, proof = ?, remembered = ? WHERE key = ? AND NOT checked",
            (str(result.status), result.checked or result.proved, *found, proof, remembered, key),
        )

    def _shrink(self) -> None:
        while self._bytes() > self._most_bytes:
            oldest = self._run("SELECT id, history, text FROM problems ORDER BY asked LIMIT 1")
            if not (rows := oldest.fetchall()):
                size = f"the state's {self._most_bytes >> 20} MB"
                raise StateFull(f"the libraries, with any learned models, do not fit into {size}")
            [(row, history, recipe)] = rows
            self._run("DELETE FROM problems WHERE id = ?", (row,))
            self._histories.release(history)
            self._texts.release(recipe)

    def _bytes(self) -> int:
        """Returns at least the size that the file will have after this transaction."""
        pages, free, size = (
            scalar(self._database, f"PRAGMA {name}")
            for name in ("page_count", "freelist_count", "page_size")
        )
        return (pages - free) * size


@contextlib.contextmanager
def _held(folder: Path) -> Iterator[None]:
    """Makes the folder, and keeps other daemons from it. The lock ends with the process."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"another daemon is using the state {folder}") from None
        yield
    finally:
        os.close(descriptor)
