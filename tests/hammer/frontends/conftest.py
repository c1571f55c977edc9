"""Connectors set up as a user would, and the two places where their calls are answered."""

import functools
import subprocess

import pytest

# Whatever the shell, Why3's configuration and its command lines treat as special.
AWKWARD_NAME = """my "prover's" $HOME %f \\ é"""


@pytest.fixture(scope="session")
def connected(run_hammer, tmp_path_factory):
    """`connected("coq")` is the folder that `hammer connect coq` wrote."""

    @functools.cache
    def connect(front_end, *flags):
        folder = tmp_path_factory.mktemp(front_end) / AWKWARD_NAME
        ran = run_hammer("connect", front_end, folder, *flags)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return folder

    return connect


@pytest.fixture(scope="session")
def callers(benchmark_module):
    return benchmark_module("stand_in_callers")


@pytest.fixture
def saved(tmp_path):
    """`saved(text)` is a file with that text."""

    def save(text):
        (file := tmp_path / "goal, it's.p").write_text(text, encoding="utf-8")
        return file

    return save


@pytest.fixture(scope="package")
def shared_daemon(user_daemon, hammer_path):
    with user_daemon(hammer_path, "--workers", "2") as running:
        yield running


@pytest.fixture(params=["locally", "by the daemon"])
def place(request, monkeypatch):
    """Runs the test with and without a daemon."""
    if request.param != "locally":
        monkeypatch.setenv("HAMMER_SOCKET", str(request.getfixturevalue("shared_daemon").socket))
    return request.param


@pytest.fixture
def proving_place(request, place):
    """For real front-ends, which hide our output: a daemon must have found the proof itself."""
    if place == "locally":
        yield
        return
    log, proof = request.getfixturevalue("shared_daemon").log, '"status": "Theorem"'
    before = log.read_text().count(proof)
    yield
    assert log.read_text().count(proof) > before, "the daemon proved nothing"


@pytest.fixture
def call(tmp_path, saved):
    """Runs a connector on a text or a file, with a PATH as useless as an editor's may be."""

    def run(program, flags, problem, limits=""):
        if isinstance(problem, str):
            problem = saved(problem)
        return subprocess.run(
            ["/bin/sh", "-c", limits + '\nPATH=/nowhere exec "$@"', "-", program, *flags, problem],
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            timeout=120,
        )

    return run
