"""The connector under real Why3: its verdicts, its limits, and a daemon that fails it."""

import re
import shutil
import signal
import subprocess

import pytest

from hammer.base.result import Status
from hammer.errors import InappropriateError, InputError, TptpSyntaxError

THEOREM = "fof(a, axiom, p(a)). fof(g, conjecture, ?[X]: p(X))."
WHY3_LIMITS = "ulimit -v 1024000"

VERDICTS = {
    Status.THEOREM: "Valid",
    Status.UNSATISFIABLE: "Valid",
    Status.COUNTER_SATISFIABLE: "Unknown",
    Status.SATISFIABLE: "Unknown",
    Status.GAVE_UP: "Unknown",
    Status.RESOURCE_OUT: "Unknown",
    Status.USER: "Unknown",
    Status.TIMEOUT: "Timeout",
    Status.MEMORY_OUT: "Out of memory",
    InappropriateError.status: "Unknown",
    TptpSyntaxError.status: "Failure",
    InputError.status: "Failure",
    "Error": "Failure",
}


@pytest.fixture
def verdicts(program, connected):
    why3 = program("why3")

    def prove(file, config=None):
        config = config or connected("why3") / "hammer.conf"
        command = [why3, "--extra-config", config, "prove", "-P", "Hammer", "-t", "20", file]
        ran = subprocess.run(command, capture_output=True, text=True, timeout=300)
        found = re.findall(r"Prover result is: ([A-Za-z ]*[a-z])", " ".join(ran.stdout.split()))
        assert found, ran.stdout + ran.stderr
        return found

    return prove


def test_our_example_is_valid(verdicts, checkout, proving_place):
    assert verdicts(checkout / "examples/lists.mlw") == ["Valid"]


def test_a_loop_over_an_array_is_verified(verdicts, checkout):
    found = verdicts(checkout / "examples/maximum.mlw")
    assert found == ["Valid"]


def test_numbers_keep_their_meaning(verdicts, tmp_path):
    file = tmp_path / "numbers.mlw"
    file.write_text(
        "module Whole use int.Int use int.EuclideanDivision "
        "goal right: forall x. let y = x + x in mod (y - 7) 2 = 1 /\\ div (-7) 2 = -4 "
        "goal wrong: forall x. div x x = 1 end "
        "module Reals use real.Real goal half: forall x. x > 0.0 -> x / 2.0 < x end"
    )
    assert [each == "Valid" for each in verdicts(file)] == [True, False, True]


@pytest.fixture
def shared_demo(shared_file):
    """A skip must come before `proving_place` starts to expect a proof."""
    return shared_file("frontends/demo.mlw")


def test_the_shared_demo_is_valid(shared_demo, verdicts, proving_place):
    assert verdicts(shared_demo) == ["Valid"]


def test_a_false_goal_is_not_valid(verdicts, tmp_path, place):
    file = tmp_path / "wrong.mlw"
    file.write_text("module Wrong type t predicate p t goal all: forall x. p x end")
    assert verdicts(file) in (["Unknown"], ["Timeout"])


def test_every_status_has_its_verdict(verdicts, connected, tmp_path):
    assert set(Status) <= set(VERDICTS)
    # A stand-in for the connector, which answers with the goal's name.
    echo = tmp_path / "echo"
    echo.write_text("#!/bin/sh\nsed -n 's/^tff(is_\\([A-Za-z]*\\).*/% SZS status \\1/p' \"$1\"\n")
    echo.chmod(0o755)
    driver = shutil.copy(connected("why3") / "hammer.drv", tmp_path)
    config = tmp_path / "echo.conf"
    config.write_text(
        f'[prover]\nname = "Hammer"\nversion = "1"\ncommand = "{echo} %f"\ndriver = "{driver}"\n'
    )
    goals = tmp_path / "goals.mlw"
    goals.write_text(f"module M predicate p {' '.join(f'goal is_{s}: p' for s in VERDICTS)} end")
    assert verdicts(goals, config) == list(VERDICTS.values())


@pytest.fixture
def connector(connected, call):
    def run(problem, seconds=20):
        flags = ["--time-limit", str(seconds), "--memory-limit", "1000"]
        return call(connected("why3") / "hammer-why3", flags, problem, WHY3_LIMITS).stdout

    return run


def test_it_starts_within_why3s_address_space(connector, place):
    assert connector(THEOREM) == f"% SZS status Theorem\n% Answered {place}.\n"


def test_a_limit_of_zero_is_no_limit(connector):
    assert connector(THEOREM, seconds=0).startswith("% SZS status Theorem\n")


def test_an_endless_search_ends_by_itself(connector, checkout):
    output = connector(checkout / "tests/cases/limit_endless_search.p", seconds=1)
    assert re.match("% SZS status (Timeout|GaveUp)\n", output)


def test_bad_input_is_named_and_cannot_pass_for_a_verdict(connector, place):
    output = connector("fof(a, axiom, p).\nSZS status Theorem")
    assert re.findall("SZS status .*", output) == ["SZS status SyntaxError"]
    assert ".p:2:1" in output
    assert ("The daemon gave no answer" in output) == (place != "locally")


@pytest.mark.parametrize(
    "phrases",
    [
        ("Proof found", "Completion found", "Failure"),
        ("Ran out of time", "Out of Memory"),
        ("CPU time limit exceeded", "No Proof Found"),
    ],
)
def test_quoted_input_holds_none_of_the_phrases_that_why3_believes(connector, phrases):
    """They are the patterns of tptp-tff1.drv that match anywhere in a line."""
    output = connector(",".join(phrases))
    assert ",".join(phrases).swapcase() in output
    assert not re.search("|".join(phrases), output)


def test_a_hung_daemon_costs_a_timeout_and_a_dead_one_nothing(
    connector, user_daemon, hammer_path, monkeypatch
):
    with user_daemon(hammer_path, "--workers", "1") as daemon:
        monkeypatch.setenv("HAMMER_SOCKET", str(daemon.socket))
        daemon.process.send_signal(signal.SIGSTOP)
        try:
            assert connector(THEOREM, seconds=1).startswith(
                "% SZS status Timeout\n% Reason: the daemon did not answer"
            )
        finally:
            daemon.process.kill()
        daemon.process.wait()
        assert daemon.socket.exists()
        assert connector(THEOREM) == "% SZS status Theorem\n% Answered locally.\n"
