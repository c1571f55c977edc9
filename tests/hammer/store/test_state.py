import contextlib
import random
import sqlite3
import subprocess
import sys

import pytest

from hammer.base.result import Result, Status
from hammer.errors import InputError
from hammer.reading.library_changes import Change
from hammer.store.state import FILE, Attempt, State, StateFull, StoredLibrary, read_state

MB = 1 << 20
PROVED = Result(Status.THEOREM, proof="% a proof", used_premises=("a",), checked=True)
FAILED = Result(Status.TIMEOUT)

# Kills itself in the middle of its second transaction, with pages already on the disk.
KILLED_WRITER = """
import os, pathlib, sys
from hammer.reading.library_changes import Change
from hammer.store.state import State, StoredLibrary
state = State(pathlib.Path(sys.argv[1]), 1 << 30)
state.put_library(StoredLibrary("lib", (Change(("% whole",)),), (1,), 0))
state._run("PRAGMA cache_size = 1")
state._database.set_trace_callback(lambda sql: sql == "COMMIT" and os.kill(os.getpid(), 9))
state.put_library(StoredLibrary("lib", (Change((os.urandom(300_000).hex(),)),), (2,), 0))
"""


def premise(seed, name="a", size=200):
    """Its formula does not compress below half."""
    return f"fof({name}, axiom, p{random.Random(seed).randbytes(size // 2).hex()})."


def library(name, *changes):
    return StoredLibrary(name, changes, tuple(range(1, len(changes) + 1)), 0)


def content(libraries):
    return [(x.name, x.revisions, [vars(change) for change in x.changes]) for x in libraries]


def names(folder):
    return [each.name for each in read_state(folder)]


def rows(folder, table):
    with contextlib.closing(sqlite3.connect(folder / FILE)) as database:
        return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


@pytest.fixture
def state(tmp_path):
    with contextlib.closing(State(tmp_path, MB)) as opened:
        yield opened


def test_any_text_comes_back_as_it_was(state, tmp_path):
    draw = random.Random(0)
    pieces = (",", ").", ")", ".", "\r\n", "é\0", "x" * 70, "fof(a, axiom, p).")
    texts = list({"".join(draw.choices(pieces, k=draw.randrange(12))): 0 for _ in range(300)})
    kept = library("'); --", Change(tuple(texts)), Change((), ("é",), True))
    with state.transaction():
        state.put_library(kept)
        for text in texts:
            state.add(Attempt(text, text, FAILED, 1))
    assert content(state.libraries()) == content([kept])
    assert [each.problem for each in read_state(tmp_path)] == texts


def test_a_premise_is_kept_once_whatever_it_is_called(state, tmp_path):
    state.put_library(library("lib", Change(tuple(map(premise, range(50))))))
    for goal in range(10):
        premises = (premise(n, f"fact_{n + goal}") for n in range(60))
        state.add(Attempt("", "\n".join(premises), FAILED, 1))
    assert (rows(tmp_path, "problems"), rows(tmp_path, "statements")) == (10, 60)


def test_a_problem_keeps_its_best_answer_and_its_longest_limit(state, tmp_path):
    def after(result, limit):
        outcome = state.add(Attempt("", "% one", result, limit))
        [stored] = read_state(tmp_path)
        return outcome, stored.result, stored.time_limit

    assert after(FAILED, 5) == ("added", FAILED, 5)
    assert after(PROVED, 1) == ("known", PROVED, 5)
    assert after(FAILED, 9) == ("known", PROVED, 9)


def test_a_problem_keeps_its_library_as_it_was(state, tmp_path):
    first, edit = Change((premise(1), premise(2, "b"))), Change((premise(3),), replace=True)
    state.put_library(library("lib", first, edit))
    state.add(Attempt("", "% goal", FAILED, 1, "lib", (first,)))
    state.drop_library("lib")
    state.add(Attempt("", "% goal", FAILED, 1, "lib", (first, edit), ["a"]))
    assert state.libraries() == []
    assert [each.problem.splitlines() for each in read_state(tmp_path)] == [
        [*first.premises, "% goal"],
        [premise(3), "% goal"],
    ]


def test_the_problems_asked_longest_ago_make_room(state, tmp_path):
    kept = library("lib", Change((premise("shared"), premise("own", size=200_000))))
    state.put_library(kept)
    for number in range(40):
        text = premise("shared") + premise(number, size=100_000)
        state.add(Attempt(str(number), text, PROVED, 1))
        state.add(Attempt("favourite", premise("shared"), FAILED, 1))
        assert (tmp_path / FILE).stat().st_size <= MB
    favourite, *latest = names(tmp_path)
    assert favourite == "favourite"
    assert 10 < len(latest) < 20
    assert latest == [str(number) for number in range(40 - len(latest), 40)]
    assert rows(tmp_path, "statements") == len(latest) + 2
    assert state.totals[:2] == (len(latest) + 1, len(latest))
    assert content(state.libraries()) == content([kept])


def test_what_does_not_fit_pushes_nothing_out(state, tmp_path):
    state.add(Attempt("small", "% small", FAILED, 1))
    assert state.add(Attempt("large", premise(0, size=MB), FAILED, 1)) == "too_large"
    with pytest.raises(StateFull, match="1 MB"):
        state.put_library(library("lib", Change((premise(0, size=2 * MB),))))
    assert (names(tmp_path), state.libraries()) == (["small"], [])


def test_random_changes_leave_no_row_behind(state, tmp_path):
    draw, kept = random.Random(0), {}
    with state.transaction():
        for _ in range(300):
            name = draw.choice("abc")
            earlier = kept.pop(name).changes if name in kept else ()
            if draw.random() < 0.1:
                state.drop_library(name)
                continue
            new = Change(tuple(map(premise, draw.choices(range(5), k=2))))
            kept[name] = library(name, *earlier[: draw.randrange(8)], new)
            state.put_library(kept[name])
    assert sorted(content(state.libraries())) == sorted(content(kept.values()))
    for name in kept:
        state.drop_library(name)
    assert rows(tmp_path, "changes") == rows(tmp_path, "statements") == 0


def test_a_smaller_size_costs_problems_but_no_library(tmp_path):
    with contextlib.closing(State(tmp_path, 8 * MB)) as state:
        state.put_library(library("lib", Change((premise(0, size=2 * MB),))))
        for number in (1, 2):
            state.add(Attempt(str(number), premise(number, size=MB), FAILED, 1))
    with pytest.raises(StateFull):
        State(tmp_path, MB)
    assert names(tmp_path) == ["1", "2"]
    State(tmp_path, 2 * MB).close()
    assert names(tmp_path) == ["2"]


def test_a_kill_in_the_middle_of_a_write_leaves_the_state_whole(tmp_path):
    assert subprocess.run([sys.executable, "-c", KILLED_WRITER, tmp_path]).returncode == -9
    with contextlib.closing(State(tmp_path, MB)) as state:
        assert content(state.libraries()) == content([library("lib", Change(("% whole",)))])


@pytest.mark.parametrize(
    ("pragma", "cause"), [("user_version", "has format 2"), ("application_id", "not a daemon's")]
)
def test_a_newer_or_foreign_state_is_refused_untouched(tmp_path, pragma, cause):
    State(tmp_path, MB).close()
    with contextlib.closing(sqlite3.connect(tmp_path / FILE)) as database:
        database.execute(f"PRAGMA {pragma} = 2")
    before = (tmp_path / FILE).read_bytes()
    for use in (lambda: State(tmp_path, MB), lambda: names(tmp_path)):
        with pytest.raises(InputError, match=cause):
            use()
    assert (tmp_path / FILE).read_bytes() == before


def test_a_state_is_a_private_folder_of_one_daemon(tmp_path):
    folder = tmp_path / "new" / "odd? #name"
    with contextlib.closing(State(folder, MB)):
        assert not (folder.stat().st_mode | (folder / FILE).stat().st_mode) & 0o077
        with pytest.raises(InputError, match="another daemon"):
            State(folder, MB)
        with pytest.raises(InputError, match="not a folder"):
            State(folder / FILE, MB)
