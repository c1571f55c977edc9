"""The daemon's proofs in an SQLite file, from which `hammer train` learns.

A proof is written within one transaction, so a kill at any moment leaves the file whole. Texts are
compressed and kept once, by their hash: a library that a thousand proofs use takes the room of one.
"""

import contextlib
import functools
import hashlib
import json
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from hammer.base.result import Result
from hammer.reading.premise_list import joined
from hammer.store.database import Format, Totals, file_bytes, scalar, whole_problem

_SCHEMA = """
CREATE TABLE texts (hash TEXT PRIMARY KEY, deflated BLOB NOT NULL);
CREATE TABLE proofs (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,     -- A hash of the next three columns.
    problem TEXT NOT NULL REFERENCES texts,
    library TEXT NOT NULL,        -- JSON: the hashes of the texts that precede the problem.
    library_premises TEXT NOT NULL, -- JSON: the names chosen from those, or null for all.
    name TEXT NOT NULL,
    proof TEXT NOT NULL REFERENCES texts,
    used_premises TEXT NOT NULL,  -- JSON: names.
    strategy TEXT NOT NULL,
    model TEXT NOT NULL,
    created TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
);
"""
FORMAT = Format("proof store", b"HAMR", 1, _SCHEMA)
_NEXT_PROOF = """
SELECT id, key, problem, library, library_premises, name, proof, used_premises, strategy, model
FROM proofs WHERE id > ? ORDER BY id LIMIT 1
"""


@dataclass(frozen=True)
class StoredProof:
    key: str  # The same for the same problem, and safe as a file name.
    name: str
    problem: str  # TPTP text that includes nothing.
    proof: str
    used_premises: tuple[str, ...]
    strategy: str
    model: str


def is_store(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def read_store(path: Path) -> Iterator[StoredProof]:
    """Yields the proofs, oldest first.

    It holds no lock between them, so a daemon can go on writing.
    """
    with contextlib.closing(FORMAT.open(path)) as database, FORMAT.named_errors(path):

        def text(digest: str) -> str:
            rows = database.execute("SELECT deflated FROM texts WHERE hash = ?", (digest,))
            [(deflated,)] = rows.fetchall()
            # In an older store, a lone carriage return may end a comment.
            return re.sub(r"\r(?!\n)", "\n", zlib.decompress(deflated).decode())

        last = 0
        while rows := database.execute(_NEXT_PROOF, (last,)).fetchall():
            [(last, key, problem, library, chosen, name, proof, used, strategy, model)] = rows
            premises = joined(map(text, json.loads(library)))
            whole = whole_problem(premises, json.loads(chosen), text(problem))
            used = tuple(json.loads(used))
            yield StoredProof(key, name, whole, text(proof), used, strategy, model)


class Store:
    """A store that is open for writing. Only one thread at a time may use its methods."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._hash_library = functools.cache(_hash)  # For one transaction, whose proofs share it.
        self._database = FORMAT.open(path, create=True)
        with FORMAT.named_errors(path):
            proofs = scalar(self._database, "SELECT count(*) FROM proofs")
            self.totals = Totals(proofs, proofs, file_bytes(self._database))
        self._added = 0  # In this transaction.

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        """The proofs that are added within it are written together, or not at all."""
        if self._database.in_transaction:
            yield
            return
        try:
            with FORMAT.named_errors(self._path), self._database:
                self._database.execute("BEGIN EXCLUSIVE")  # Meets a lock before the work.
                yield
                size = file_bytes(self._database)
            proofs = self.totals.proofs + self._added
            self.totals = Totals(proofs, proofs, size)
        finally:
            self._added = 0
            self._hash_library.cache_clear()

    def add(
        self,
        name: str,
        problem: str,
        result: Result,
        library: Sequence[str] = (),
        library_premises: Sequence[str] | None = None,
        *,
        hurry: bool = False,
    ) -> bool:
        """Returns False if the store has a proof of this problem already.

        Compressing takes most of the time, so in a `hurry` zlib only wraps the texts.
        """
        level = zlib.Z_NO_COMPRESSION if hurry else zlib.Z_BEST_SPEED
        texts = {}

        def refer(text: str, hash_of: Callable[[str], str] = _hash) -> str:
            texts[digest := hash_of(text)] = text
            return digest

        batches = [refer(batch, self._hash_library) for batch in library]
        posed = refer(problem), json.dumps(batches), json.dumps(library_premises)
        found = refer(result.proof), json.dumps(result.used_premises), result.strategy, result.model
        database = self._database
        with self.transaction():
            added = database.execute(
                "INSERT OR IGNORE INTO proofs (key, problem, library, library_premises, name,"
                " proof, used_premises, strategy, model) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (_hash("".join(posed))[:24], *posed, name, *found),
            ).rowcount
            self._added += added
            for digest, text in texts.items() if added else ():
                if not database.execute("SELECT 1 FROM texts WHERE hash = ?", (digest,)).fetchall():
                    row = digest, zlib.compress(text.encode(), level)
                    database.execute("INSERT INTO texts VALUES (?, ?)", row)
        return bool(added)

    def close(self) -> None:
        self._database.close()


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
