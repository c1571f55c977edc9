import contextlib
import sqlite3
import subprocess
import sys

import pytest

from hammer.base.result import Result, Status
from hammer.errors import InputError
from hammer.store.proofs import Store, is_store, read_store

PROVED = Result(Status.THEOREM, proof="% a proof", used_premises=("a",))

# Kills itself in the middle of its second transaction, with pages already on the disk.
KILLED_WRITER = """
import os, pathlib, sys
from hammer.base.result import Result, Status
from hammer.store.proofs import Store
store = Store(pathlib.Path(sys.argv[1]))
store.add("whole", "% first", Result(Status.THEOREM))
store._database.execute("PRAGMA cache_size = 1")
store._database.set_trace_callback(lambda sql: sql == "COMMIT" and os.kill(os.getpid(), 9))
store.add("torn", os.urandom(300_000).hex(), Result(Status.THEOREM))
"""


def test_a_kill_in_the_middle_of_a_write_leaves_the_store_whole(tmp_path):
    path = tmp_path / "proofs.db"
    assert subprocess.run([sys.executable, "-c", KILLED_WRITER, path]).returncode == -9
    assert [proof.name for proof in read_store(path)] == ["whole"]
    with contextlib.closing(Store(path)) as store:
        assert store.add("next", "% next", PROVED)


@pytest.mark.parametrize(
    ("pragma", "cause"), [("user_version", "has format 2"), ("application_id", "not a proof store")]
)
def test_a_newer_or_foreign_database_is_refused_untouched(tmp_path, pragma, cause):
    path = tmp_path / "odd? #name.db"
    Store(path).close()
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA {pragma} = 2")
    before = path.read_bytes()
    for use in (Store, lambda file: list(read_store(file))):
        with pytest.raises(InputError, match=cause):
            use(path)
    assert path.read_bytes() == before


def test_another_kind_of_file_is_no_store(tmp_path):
    path, text = tmp_path / "problem.p", "fof(goal, conjecture, p | ~p).\n"
    path.write_text(text)
    assert not is_store(path)
    with pytest.raises(InputError, match="not a database"):
        Store(path)
    assert path.read_text() == text


def test_a_stored_comment_that_ends_in_a_lone_carriage_return_keeps_its_meaning(tmp_path):
    store = Store(tmp_path / "proofs.db")
    store.add("old", "fof(g, conjecture, p).", PROVED, ["% note\rfof(a, axiom, p)."], ["a"])
    store.close()
    [stored] = read_store(tmp_path / "proofs.db")
    assert stored.problem == "fof(a, axiom, p).\nfof(g, conjecture, p)."
