import csv
from pathlib import Path

import pytest

from hammer.cli.main import main

NARROW = 'format = 1\nqueues = [{ weight = "fifo" }]\noptions = { sine_tolerance = 1 }\n'
PROBLEMS = {
    "aside": "fof(a, axiom, q(a)). fof(b, axiom, ![X]: ~q(X)). fof(g, conjecture, p).",
    "broken": "fof(g, conjecture,",
    "false": "fof(g, conjecture, p).",
    "including": "include('facts.ax'). fof(g, conjecture, p).",
}


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "set").mkdir()
    for name, text in PROBLEMS.items():
        (tmp_path / f"set/{name}.p").write_text(text)
    (tmp_path / "set/facts.ax").write_text("fof(fact, axiom, p).")
    (tmp_path / "narrow.toml").write_text(NARROW)
    return lambda *words: main(["bench", "set", "--time-limit=60", "--out=out", *words])


def statuses(label):
    with Path("out/results.tsv").open() as file:
        return [row[f"{label} status"] for row in csv.DictReader(file, delimiter="\t")]


def test_a_folder_goes_to_the_daemon_once(daemon, bench):
    calls = 'requests_total{code="OK",method="Prove"}'
    before = daemon.metric(calls)
    configs = ("--config=full=--cores auto", "--config=narrow=--strategy narrow.toml")
    for _ in range(2):
        assert bench("--server", daemon.address, *configs) == 0
        assert statuses("full") == ["Theorem", "SyntaxError", "CounterSatisfiable", "Theorem"]
        assert statuses("narrow") == ["GaveUp", "SyntaxError", "GaveUp", "Theorem"]
        assert daemon.metric(calls) == before + 6


def test_a_refused_request_is_a_failure_and_not_the_problems(daemon, bench, capsys):
    assert bench(f"--config=long=--server '{daemon.address}' --time-limit 1e5") == 3
    assert statuses("long") == ["Error", "SyntaxError", "Error", "Error"]
    assert "the server refused the request: the time limit is" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flag", "code", "cause"),
    [
        ("--server=unix:absent", 3, "no server answers"),
        ("--model=nonesuch", 2, "no model 'nonesuch'"),
        ("--strategy=nonesuch", 2, "no strategy 'nonesuch'"),
        ("--watchlist=set", 2, "a server does not take"),
    ],
)
def test_what_cannot_work_is_refused_at_once(daemon, bench, tmp_path, capsys, flag, code, cause):
    assert bench("--server", daemon.address, flag) == code
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
