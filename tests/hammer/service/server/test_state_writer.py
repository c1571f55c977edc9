import contextlib
import random
import sqlite3

import pytest

from hammer.errors import InputError, ServiceError
from hammer.reading import read_text
from hammer.store.proofs import read_store
from hammer.store.state import FILE, read_state
from hammer.v1 import hammer_pb2 as pb


def test_libraries_and_their_histories_outlive_a_kill(serve, easy, tmp_path):
    *premises, conjecture = easy.splitlines()
    first = serve("--state", tmp_path, "--max-state", 1)
    start = first.client.register_library("lib", premises)
    edited = first.client.edit_library("lib", remove=["is_man"])
    first.client.register_library("dropped", premises)
    first.client.drop_library("dropped")
    with pytest.raises(ServiceError, match=r"RESOURCE_EXHAUSTED.*state's 1 MB"):
        first.client.extend_library("lib", [f"% {random.Random(0).randbytes(1 << 20).hex()}"])
    assert first.client.listing().libraries == (edited,)
    first.process.kill()
    first.process.wait()

    client = serve("--state", tmp_path).client  # It has no copy of the library.
    [library] = client.listing().libraries
    assert (library, library.revision) == (edited, edited.revision)
    assert not client.prove(conjecture=conjecture, library="lib").proved
    client.edit_library("lib", back_to=start.revision)
    assert client.prove(conjecture=conjecture, library="lib").proved


def test_each_problem_that_was_tried_is_kept_whole(serve, easy, endless, tmp_path):
    *premises, conjecture = easy.splitlines()
    (tmp_path / "endless.ax").write_text(endless)
    state, store = tmp_path / "state", tmp_path / "proofs.db"
    daemon = serve("--state", state, "--store", store, "--include-root", tmp_path)
    client = daemon.client
    client.register_library("lib", premises)
    client.prove(easy, name="proved")
    client.prove(easy, name="again")
    client.prove(conjecture=conjecture, library="lib", name="in a library")
    client.prove(conjecture=conjecture, library="lib", library_premises=["is_man"], name="false")
    client.prove("include('endless.ax').", given_limit=5, time_limit=60, name="failed")
    with pytest.raises(InputError):
        client.prove("fof(")
    client.prove(endless, time_limit=1e-6, name="never begun")
    daemon.stop()

    kept = list(read_state(state))
    assert [(x.name, x.library, x.result.status, len(read_text(x.problem))) for x in kept] == [
        ("proved", "", "Theorem", 4),
        ("in a library", "lib", "Theorem", 4),
        ("false", "lib", "CounterSatisfiable", 2),
        ("failed", "", "ResourceOut", len(read_text(endless))),
    ]
    assert kept[-1].time_limit == 60
    assert [x.result.proof for x in kept[:2]] == [x.proof for x in read_store(store)]


def test_a_change_whose_caller_has_left_is_the_same_in_memory_and_on_disk(
    serve, easy, tmp_path, eventually
):
    daemon = serve("--state", tmp_path)
    daemon.client.register_library("lib", easy.splitlines()[:1])
    with contextlib.closing(sqlite3.connect(tmp_path / FILE)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        while "CANCELLED" not in [each["code"] for each in daemon.events("call")]:
            call = daemon.stub.DropLibrary.future(pb.DropLibraryRequest(name="lib"), timeout=0.2)
            assert call.code().name == "DEADLINE_EXCEEDED"
        holder.rollback()
        eventually(lambda: not daemon.client.listing().libraries)
        assert holder.execute("SELECT * FROM libraries").fetchall() == []
