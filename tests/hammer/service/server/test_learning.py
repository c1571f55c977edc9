import contextlib
import shutil
import tempfile

import psutil
import pytest

from hammer.cli.main import main
from hammer.errors import InputError, ServiceError
from hammer.service.client.clients import Client
from hammer.store.learned_models import Training, archive_of
from hammer.store.state import State
from hammer.v1 import hammer_pb2 as pb

pytestmark = pytest.mark.slow

LEMMAS = [
    "fof(a, axiom, p(c)).",
    "fof(b, axiom, ![X, Y]: (p(X) => (q(X, Y) | r(Y)))).",
    "fof(c, axiom, ![X]: (r(X) => (q(X, d) | q(c, X)))).",
]
GOAL = "fof(goal, conjecture, q(c, d) | q(d, d))."
LADDER = "fof(a, axiom, ![X]: rung(up(X))). fof(g, conjecture, rung(up(c)))."


@pytest.fixture(autouse=True)
def asked_niceness(tmp_path, monkeypatch):
    """At its real priority, the learner would get no time while other tests run."""
    note = tmp_path / "niceness"
    (tmp_path / "sitecustomize.py").write_text(
        "import os, pathlib\n"
        f"os.nice = lambda by: pathlib.Path({str(note)!r}).write_text(str(by))\n"
        "os.sched_setscheduler = lambda *_: None\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return note


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The temporary folder of the daemons."""
    tempfile.gettempdir()  # This process keeps its own.
    monkeypatch.setenv("TMPDIR", str(folder := tmp_path / "scratch"))
    folder.mkdir()
    return folder


def learner(daemon):
    children = psutil.Process(daemon.process.pid).children()
    return next((each for each in children if "hammer.learning" in each.cmdline()), None)


def has_ended(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_a_failed_goal_is_proved_later_and_then_remembered(serve, eventually, tmp_path):
    flags = "--state", tmp_path / "state", "--learn"
    daemon = serve(*flags)
    daemon.client.register_library("mine", LEMMAS)
    asked = {"conjecture": GOAL, "library": "mine", "time_limit": 30}
    assert not daemon.client.prove(**asked, given_limit=1).proved
    eventually(lambda: daemon.client.status().state.proofs)
    daemon.stop()

    client = serve(*flags).client
    client.extend_library("mine", ["fof(later, axiom, s)."])
    result, searched = client.prove(**asked), client.prove(**asked, afresh=True)
    assert (result.remembered, result.checked, result.statistics.slices) == (True, True, 0)
    assert (searched.proved, searched.remembered) == (True, False)
    assert (result.proof, result.steps) == (searched.proof, searched.steps)
    assert not client.prove(**asked, strategy="base").remembered
    client.edit_library("mine", remove=["a"])
    assert client.prove(**asked).status.disproved


def test_the_learner_gives_way_and_does_not_outlive_a_killed_daemon(
    serve, endless, eventually, scratch, asked_niceness, tmp_path
):
    daemon = serve("--state", tmp_path / "state", "--learn")
    daemon.client.prove(endless, given_limit=5, time_limit=600)
    eventually(lambda: daemon.client.status().learning == "retrying 1 failed goal")
    group = [learner(daemon), *eventually(learner(daemon).children)]
    assert asked_niceness.read_text() == "19"
    request = pb.ProveRequest(problem=endless, time_limit={"seconds": 600})

    def stopped():
        return [each.status() == psutil.STATUS_STOPPED for each in group]

    call = daemon.stub.Prove.future(request)
    eventually(lambda: all(stopped()))
    call.cancel()
    eventually(lambda: not any(stopped()))
    call = daemon.stub.Prove.future(request)
    eventually(lambda: all(stopped()))
    assert list(scratch.glob("*/goals/*.p"))
    daemon.process.kill()
    eventually(lambda: all(map(has_ended, group)))
    assert not list(scratch.iterdir())


def test_learned_models_serve_until_they_are_rolled_back_or_forgotten(
    serve, easy, write_learned, eventually, scratch, tmp_path, capsys
):
    archive = archive_of(write_learned(tmp_path / "model"))
    with contextlib.closing(State(tmp_path / "state", 1 << 20)) as state:
        for replaces in (None, 1):
            training = Training(0, "rung, up", 90, "better: by far", 20, 10, 15)
            state.add_training(training, (), archive, replaces)
    addresses = "--listen", f"unix:{tmp_path.parent}/learned.sock", "--listen", "127.0.0.1:0"
    daemon = serve("--state", tmp_path / "state", "--learn", *addresses)
    client = daemon.client

    def printed(*words):
        assert main([*words, "--server", daemon.address]) == 0
        return capsys.readouterr().out

    assert client.prove(LADDER).strategy == "learned-2:mine"
    assert client.prove(easy, strategy="learned-2:mine").proved
    assert client.prove(easy).strategy.startswith("unguided:")
    status = printed("status")
    assert "learned-2, from 90 goals with rung, up: 15 against 10 of 20 held out\n" in status
    assert status.endswith("with rung, up: adopted as learned-2\n           better: by far\n")
    [unpacked] = scratch.glob("*/learned-2")
    shutil.rmtree(unpacked)
    assert client.prove(LADDER).strategy == "learned-2:mine"

    with Client(daemon.addresses[1]) as by_port, pytest.raises(ServiceError, match="PERMISSION"):
        by_port.roll_back()
    with pytest.raises(InputError, match="only learned-2"):
        client.roll_back("learned-1")
    assert (
        printed("rollback") == "The model learned-2 is deleted. Its library now gets learned-1.\n"
    )
    assert client.prove(LADDER).strategy == "learned-1:mine"
    eventually(lambda: list(scratch.glob("*/goals/*.p")))
    assert "1 learned model" in printed("forget")
    assert not list(scratch.glob("*/goals/*.p"))
    assert client.prove(LADDER).strategy.startswith("unguided:")
    assert not client.status().HasField("last_training")
    daemon.stop()
    assert not list(scratch.iterdir())


def test_a_model_that_cannot_be_read_is_passed_over(serve, write_learned, tmp_path):
    (write_learned(tmp_path / "model") / "schedule.toml").write_text("format = 99")
    with contextlib.closing(State(tmp_path / "state", 1 << 20)) as state:
        state.add_training(Training(0, "", 0, ""), (), archive_of(tmp_path / "model"), None)
    daemon = serve("--state", tmp_path / "state")
    assert daemon.client.prove(LADDER).strategy.startswith("unguided:")
    assert daemon.events("model_not_loaded")[0]["model"] == "learned-1"


def test_learning_needs_a_state(capfd):
    assert main(["serve", "--learn", "--listen", "127.0.0.1:0"]) == 2
    assert "--learn needs --state" in capfd.readouterr().err
