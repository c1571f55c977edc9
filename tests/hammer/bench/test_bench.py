import csv
import sys

import pytest

from hammer.bench.solvers import HammerSolver
from hammer.cli.main import main
from hammer.search.request import Request

PROBLEMS = {
    "easy": "fof(a, axiom, p). fof(g, conjecture, p).",
    "aside": "fof(a, axiom, q(a)). fof(b, axiom, ![X]: ~q(X)). fof(g, conjecture, p).",
    "false": "fof(g, conjecture, p).",
    "it's broken": "fof(g, conjecture,",
}
NARROW = 'format = 1\nqueues = [{ weight = "fifo" }]\noptions = { sine_tolerance = 1 }\n'
# It notes each call, and claims the problems that are named after the script.
CLAIMANT = """
import pathlib, sys
with open(sys.argv[0] + ".calls", "a") as calls:
    print(pathlib.Path(sys.argv[-1]).stem, file=calls)
print("% SZS status", "Theorem" if pathlib.Path(sys.argv[-1]).stem in sys.argv else "GaveUp")
"""


@pytest.fixture
def bench(tmp_path, monkeypatch, capsys):
    """Runs the command, and returns its table by label and column, and the lines below it."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "set").mkdir()
    for name, text in PROBLEMS.items():
        (tmp_path / f"set/{name}.p").write_text(text)
    (tmp_path / "narrow.toml").write_text(NARROW)
    (tmp_path / "claim.py").write_text(CLAIMANT)

    def run(*words):
        assert main(["bench", "set", "--time-limit=60", *words]) == 0
        _, heads, *lines = capsys.readouterr().out.splitlines()
        rows = [line.split() for line in lines if not line.startswith("Verdicts")]
        table = {row[0]: dict(zip(heads.split(), row[1:], strict=True)) for row in rows}
        return table, lines[len(rows) :]

    return run


def claimant(label, *names):
    return f"--prover={label}={sys.executable} -S claim.py {' '.join(names)} {{problem}}"


def calls(folder):
    return sorted((folder / "claim.py.calls").read_text().splitlines())


@pytest.mark.parametrize("mode", [[], ["--warm"]], ids=["process", "warm"])
def test_counts_gains_losses_and_rows(bench, tmp_path, mode):
    configs = ["--config=full=--strategy complete", "--config=narrow=--strategy narrow.toml"]
    table, _ = bench(*configs, "--out=out", "--jobs=2", *mode)
    counts = ("solved", "gained", "lost", "disproved", "errors")
    assert [table["full"][name] for name in counts] == ["2", "0", "0", "1", "1"]
    assert [table["narrow"][name] for name in counts] == ["1", "0", "1", "0", "1"]
    with (tmp_path / "out/results.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    statuses = ["Theorem", "Theorem", "CounterSatisfiable", "SyntaxError"]
    assert [row["full status"] for row in rows] == statuses
    assert [row["narrow strategy"] for row in rows] == ["", "narrow.toml", "", ""]


@pytest.mark.parametrize("warm", [False, True], ids=["process", "warm"])
def test_an_error_that_the_limit_hides_is_no_attempt(tmp_path, warm):
    (tmp_path / "long.p").write_text("fof(a, axiom, p(f(a,b),c))." * 300_000 + "fof(")
    solver = HammerSolver(Request(time_limit=0.001, memory_limit=1), warm)
    assert solver.run(tmp_path / "long.p").status == "SyntaxError"


def test_a_contradiction_is_reported_and_the_plot_drawn(bench, tmp_path):
    table, notes = bench("--warm", "--config=ours=", claimant("rash", "false"), "--plot=plot.svg")
    assert (table["rash"]["gained"], table["rash"]["lost"]) == ("1", "2")
    assert notes == [f"Verdicts disagree on {tmp_path}/set/false.p"]
    assert "rash (1)" in (tmp_path / "plot.svg").read_text()


def test_a_rerun_does_only_what_is_missing(bench, tmp_path):
    first, _ = bench(claimant("a", "easy"), "--out=out")
    journal = tmp_path / "out/journal.jsonl"
    journal.write_bytes(journal.read_bytes()[:-10])
    assert bench(claimant("a", "easy"), "--out=out")[0] == first
    assert len(calls(tmp_path)) == len(PROBLEMS) + 1


def test_an_edited_strategy_runs_again(bench, tmp_path):
    words = ("--warm", "--strategy=narrow.toml", "--out=out")
    assert bench(*words)[0]["hammer"]["solved"] == "1"
    (tmp_path / "narrow.toml").write_text(NARROW.replace("tolerance = 1", "tolerance = 0"))
    assert bench(*words)[0]["hammer"]["solved"] == "2"


def test_a_union_runs_later_ones_only_on_open_problems(bench, tmp_path):
    table, _ = bench(claimant("a", "easy"), claimant("b", "easy", "aside"), "--union")
    assert [table["b"][name] for name in ("tried", "adds", "union")] == ["3", "1", "2"]
    assert calls(tmp_path).count("easy") == 1


def test_a_prover_that_ignores_the_limit_is_killed_and_does_not_count(bench):
    stubborn = "--prover=late=sh -c 'echo SZS status Theorem; sleep 600 & wait'"
    assert bench(stubborn, "--time-limit=0.1", "--sample=1")[0]["late"]["solved"] == "0"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--prover=x=no-such-prover"], "no such program: no-such-prover"),
        (["--config=a=", "--config=a="], "a label of its own"),
        (["--config=a=--strategy nothing"], "no strategy 'nothing'"),
        (["--config=a='"], "No closing quotation"),
        (["--plot=plot.txt"], "--plot takes"),
        (["missing"], "missing: no such file"),
    ],
)
def test_bad_usage_is_refused_before_anything_runs(bench, capsys, words, cause):
    assert main(["bench", "set", *words]) == 2
    assert cause in capsys.readouterr().err


def test_a_rerun_in_a_moved_folder_repeats_nothing(bench, tmp_path, monkeypatch):
    before = bench(claimant("mine", "easy"), "--out=out")
    (moved := tmp_path / "moved").mkdir()
    for name in ("set", "out", "claim.py", "claim.py.calls"):
        (tmp_path / name).rename(moved / name)
    monkeypatch.chdir(moved)
    assert bench(claimant("mine", "easy"), "--out=out") == before
    assert len(calls(moved)) == len(PROBLEMS)


def test_any_name_stays_in_its_cell(bench, tmp_path):
    names = {"a\rb", "a\nb", "a\tb", 'a"b'}
    for name in names:
        (tmp_path / f"set/{name}.p").touch()
    bench("--prover=idle=true", "--out=out")
    with (tmp_path / "out/results.tsv").open(newline="") as file:
        listed = {row["problem"] for row in csv.DictReader(file, delimiter="\t")}
    assert listed == {f"{tmp_path}/set/{name}.p" for name in (*names, *PROBLEMS)}
