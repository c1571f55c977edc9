import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from hammer.cli.main import main
from hammer.guidance.bundle import load_bundle
from hammer.runs.tuning_log import Log, Run, read_wins
from hammer.search.prove import prove
from hammer.search.request import Request
from hammer.strategies.catalog import load_schedule, load_strategy

# Without the axioms' own consequences it proves only the easy problem.
WEAK = 'format = 1\nqueues = [{ weight = "fifo" }]\noptions = { premise_limit = 1 }\n'


@pytest.fixture
def problems(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "set"
    folder.mkdir()
    for length in range(8):
        steps = "".join(f"fof(s{n}, axiom, p{n} => p{n + 1}).\n" for n in range(length))
        text = f"fof(start, axiom, p0).\n{steps}fof(goal, conjecture, p{length})."
        (folder / f"chain{length}.p").write_text(text)
    (folder / "broken.p").write_text("fof(")
    (folder / "gone.p").symlink_to("nowhere.p")
    (tmp_path / "weak.toml").write_text(WEAK)
    return folder


def tune(*words):
    return main(["tune", "set", "--out=mine.toml", "--start=weak.toml", *words])


def test_the_schedule_proves_what_the_start_did_not_and_its_wins_replay(problems, tmp_path, capsys):
    errors = ""
    for budget in (2, 4, 8, 16, 32, 64):  # Each goes on from the last, however slow the machine is.
        tune(f"--budget={budget}", "--holdout=0")
        printed = capsys.readouterr()
        errors += printed.err
        if "known to prove 8" in printed.out and "broken.p" in errors:
            break
    assert "broken.p:1:" in errors
    assert prove(problems / "chain7.p", Request(strategy="mine.toml")).proved
    for win in read_wins(tmp_path / "mine.toml.log")[::10]:
        result = prove(win.problem, Request(strategy=win.strategy, work_limit=win.work + 1))
        assert (result.proved, result.statistics.work) == (True, win.work)
    written = (tmp_path / "mine.toml").read_text()
    assert tune("--budget=0", "--holdout=0") == 0
    assert (tmp_path / "mine.toml").read_text() == written


def test_a_tuning_with_tiers_reports_each_and_writes_a_schedule_that_runs(problems, capsys):
    flags = ("--holdout=0", "--time-limit=0.01", "--tier=1:0.1", "--tail-share=1")
    for budget in (1.5, 3, 6, 12, 24, 48):
        tune(f"--budget={budget}", *flags)
        if "which brings it to 8" in capsys.readouterr().out:
            break
    assert {piece.tier for piece in load_schedule("mine.toml")} == {1, 2}
    assert prove(problems / "chain7.p", Request(strategy="mine.toml")).proved


def test_a_goal_is_guessed_if_some_problem_has_none(problems, tmp_path):
    text = "fof(a, axiom, p). fof(b, axiom, p => q). fof(c, axiom, q => r). fof(d, axiom, ~r)."
    (problems / "goalless.p").write_text(text)
    for budget in (1, 2, 4, 8, 16, 32):
        tune(f"--budget={budget}", "--holdout=0")
        if guessed := "guess_goal" in (tmp_path / "mine.toml.log").read_text():
            break
    assert guessed


@pytest.mark.parametrize("flag", ["--tier=10", "--tier=1:2", "--tier=x:1", "--tail-share=2"])
def test_a_bad_tier_is_refused(problems, capsys, flag):
    with pytest.raises(SystemExit, match="2"):
        tune(flag)
    assert flag.partition("=")[2] in capsys.readouterr().err


def test_held_out_problems_are_reported_and_not_logged(problems, tmp_path, capsys):
    assert main(["tune", "set", "--out=mine.toml", "--start=complete", "--holdout=0.5"]) == 0
    report = capsys.readouterr().out
    logged = {win.problem for win in read_wins(tmp_path / "mine.toml.log")}
    assert 0 < len(logged) < 8
    assert f"held out: {8 - len(logged)} of " in report


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--budget=0"], "no problem has been proved yet"),
        (["--model=final="], "write MODEL, or FINAL=A,B"),
        (["--model=final=nothing"], "no model 'nothing'"),
        (["--log=weak.toml"], "weak.toml is not a hammer tune log"),
        (["--single", "--tier=10:1"], "cannot go with --single"),
        (["--log=mine.toml"], "must be different files"),
    ],
)
def test_bad_usage_is_named_and_writes_no_schedule(problems, tmp_path, capsys, words, cause):
    assert tune(*words) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "mine.toml").exists()
    assert (tmp_path / "weak.toml").read_text() == WEAK


@pytest.mark.parametrize("logged", ["final", "{}/final"], ids=["name", "folder"])
def test_a_log_resumes_after_a_move_and_the_schedule_names_the_final_model(
    problems, tmp_path, monkeypatch, capsys, logged
):
    old, new = tmp_path / "old", tmp_path / "new"
    shutil.copytree(load_bundle("mizar").folder, old / "half")
    (old / "final").mkdir()
    for path in (problems, tmp_path / "weak.toml"):
        path.rename(old / path.name)
    guided = replace(load_strategy("complete"), guidance="coop", model=logged.format(old))
    with Log(old / "mine.toml.log") as log:
        for path in old.glob("set/chain*.p"):
            log.add(Run(log.number(guided), str(path), "refuted", 9, 9, 9, str(old / "half")))
    monkeypatch.chdir(old.rename(new))

    assert tune("--budget=0", "--holdout=0", "--model=final=half") == 0
    assert "known to prove 8" in capsys.readouterr().out
    assert {piece.strategy.model for piece in load_schedule("mine.toml")} == {"final", None}
    wins = read_wins(Path("mine.toml.log"))
    assert {(win.problem.parent, win.strategy.model) for win in wins} == {
        (new / "set", str(new / "half"))
    }
