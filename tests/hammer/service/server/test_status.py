import contextlib
import json
import sqlite3

import pytest

from hammer.base.version import VERSION
from hammer.cli.main import main
from hammer.errors import ServiceError
from hammer.service.client.clients import Client
from hammer.store.proofs import read_store
from hammer.store.state import FILE, read_state
from hammer.v1 import hammer_pb2 as pb

SECRET = "fof(a, axiom, p)."


@pytest.fixture
def printed(capsys):
    def run(command, daemon, *flags):
        assert main([command, "--server", daemon.address, *flags]) == 0
        return capsys.readouterr().out

    return run


def test_the_status_shows_the_load_and_the_model(serve, endless, printed, eventually):
    daemon = serve("--default-model", "mizar", "--max-paused", 0)
    daemon.client.register_library("two\nlines", [SECRET])
    request = pb.ProveRequest(problem=endless, time_limit={"seconds": 600})
    calls = [daemon.stub.Prove.future(request) for _ in range(3)]
    eventually(lambda: daemon.client.status().waiting_requests == 2)
    version, _, *rest = printed("status", daemon).splitlines()
    assert [version, *rest] == [
        f"Version    {VERSION}",
        "Workers    1 of 1 busy",
        "Queue      2 waiting, 0 of them paused",
        "Model      mizar",
        r"Libraries  'two\nlines': 1 premise, 1 KB",
        "State      none",
        "Store      none",
        "Learning   off",
        "Learned    nothing",
        "Training   none so far",
    ]
    for call in calls:
        call.cancel()
    with pytest.raises(ServiceError, match=r"FAILED_PRECONDITION.*--state"):
        daemon.client.forget()
    assert daemon.client.listing().libraries


def test_what_is_stored_is_counted_and_forgotten(
    serve, easy, endless, printed, eventually, tmp_path
):
    state, store = tmp_path / "state", tmp_path / "proofs.db"
    daemon = serve(
        *("--state", state, "--store", store, "--models", tmp_path, "--default-model", "mine"),
        *("--listen", f"unix:{tmp_path.parent}/status.sock", "--listen", "127.0.0.1:0"),
    )
    client = daemon.client
    client.register_library("a private name", [SECRET])
    client.prove(easy, name="a private name")
    client.prove(endless, given_limit=5)
    eventually(lambda: (now := client.status()).state.problems == 2 and now.store.proofs)
    status = json.loads(printed("status", daemon, "--json"))
    assert (status["model"], status["awaited_model"]) == ("", "mine")
    assert (status["state"]["proofs"], status["store"]["problems"]) == ("1", "1")
    assert int(status["state"]["bytes"]) == (state / FILE).stat().st_size
    assert "2 problems, 1 of them proved" in printed("status", daemon)

    with Client(daemon.addresses[1]) as by_port, pytest.raises(ServiceError, match="PERMISSION"):
        by_port.forget()
    with contextlib.closing(sqlite3.connect(state / FILE)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        client.prove(SECRET, name="a private name")
        assert client.status().state.waiting == 1
    assert printed("forget", daemon) == (
        "The daemon has forgotten 1 library and 3 problems. Its proof store is as it was.\n"
    )
    status = client.status()
    assert (list(status.libraries), status.state.problems, status.state.proofs) == ([], 0, 0)
    assert b"a private name" not in (state / FILE).read_bytes()

    client.prove(easy, name="later")
    daemon.stop()
    assert [each.name for each in read_state(state)] == ["later"]
    assert len(list(read_store(store))) == 1


def test_a_request_that_is_running_does_not_bring_back_what_is_forgotten(serve, endless, tmp_path):
    daemon = serve("--state", tmp_path / "state", "--listen", f"unix:{tmp_path.parent}/forget.sock")
    forgotten = []

    def forget_once(progress):
        if progress.slices and not forgotten:
            forgotten.append(daemon.client.forget())

    daemon.client.prove(endless, time_limit=1.5, on_progress=forget_once)
    daemon.stop()
    assert forgotten
    assert list(read_state(tmp_path / "state")) == []


@pytest.mark.parametrize("command", ["status", "forget", "rollback"])
def test_no_daemon_is_exit_code_three(command, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("HAMMER_SOCKET", str(tmp_path / "absent.sock"))
    assert main([command]) == 3
    assert "no server answers" in capsys.readouterr().err
