"""Every file that a release stored opens whole, and does its job."""

import contextlib
import json
import shlex
import shutil
import sqlite3
from pathlib import Path

import pytest

import hammer

pytestmark = pytest.mark.slow

RUNS = ("run", "run-watch", "run-premises")
PATIENT = ("--time-limit", 60, "--jobs", 1)


def records(journal):
    return [json.loads(line) for line in Path(journal).read_text(encoding="utf-8").splitlines()]


def attempts(run, loop):
    return [r for r in records(f"{run}/journal.jsonl") if "mode" in r and r["loop"] == loop]


def manifest(run, loop):
    return json.loads(Path(f"{run}/models/{loop}/bundle.json").read_text(encoding="utf-8"))


def training_command(run):
    """The words after `hammer` in the command that made the run."""
    return [*shlex.split(records(f"{run}/journal.jsonl")[1]["command"])[1:], "--jobs", 1]


def store_rows():
    with contextlib.closing(sqlite3.connect("proofs.db")) as database:
        return database.execute("SELECT name, key, proof FROM proofs ORDER BY id").fetchall()


def test_the_archive_has_nothing_that_these_tests_overlook(stored):
    tested = {*RUNS, "bundle", "problems", "proofs", "proofs.db", "schedule.toml"}
    assert {path.name for path in stored.iterdir()} == tested | {"schedule.toml.log"}


def test_proofs_check(stored, succeed):
    proofs = sorted(stored.glob("proofs/*.s"))
    for proof in proofs:
        verdict = hammer.check(Path("problems", f"{proof.stem}.p"), proof.read_text())
        assert verdict.valid, (proof.name, verdict.message)
    succeed("check", f"problems/{proofs[0].stem}.p", proofs[0])


def test_proofs_serve_as_watchlists(stored):
    problem, request = Path("problems/chain00.p"), {"strategy": "complete", "time_limit": 60}
    plain = hammer.prove(problem, **request)
    hinted = hammer.prove(problem, watchlists=[Path("proofs/chain00.s")], **request)
    assert hinted.proved and hinted.statistics.processed < plain.statistics.processed


@pytest.mark.parametrize(
    ("model", "run", "loop"),
    [("bundle", "run", 1), *((run, run, 1) for run in RUNS), ("run-watch/models/0", RUNS[1], 0)],
)
def test_a_model_repeats_the_searches_that_its_release_recorded(stored, model, run, loop):
    guidances = {"solo": "solo", "coop": "coop", "watch": "none"}
    recorded, repeated = {}, {}
    for attempt in (each for each in attempts(run, loop) if each["mode"] in guidances):
        file, guidance = attempt["file"], guidances[attempt["mode"]]
        result = hammer.prove(Path("problems", file), model=model, guidance=guidance, time_limit=60)
        counts = result.statistics
        repeated[file, guidance] = (result.status, counts.generated, counts.processed)
        recorded[file, guidance] = (attempt["status"], attempt["generated"], attempt["processed"])
    assert recorded and repeated == recorded


@pytest.mark.parametrize("run", RUNS)
def test_a_run_resumes_with_nothing_lost_and_goes_on(stored, succeed, run):
    before = attempts(run, 0) + attempts(run, 1)
    files = {each["file"] for each in before}
    for problem in stored.glob("problems/*"):
        if problem.name not in files:
            problem.unlink()
    succeed(*training_command(run), "--loops", 2)
    assert attempts(run, 0) + attempts(run, 1) == before
    assert {each["file"] for each in attempts(run, 2)} == files
    assert manifest(run, 2)["proofs"] > manifest(run, 1)["proofs"]
    assert hammer.prove(Path("problems/chain00.p"), model=f"{run}/models/2", time_limit=60).proved


@pytest.mark.parametrize(
    ("run", "flags"),
    [("run", ()), ("run-premises", ("--method", "premises", "--library", "problems"))],
)
def test_the_stored_examples_give_a_model_without_proving(stored, succeed, run, flags):
    succeed("train", "--out", "again", "--also", run, "--holdout", 0.2, *flags, *PATIENT)
    assert manifest("again", 1)["proofs"] >= manifest(run, 1)["proofs"]
    assert hammer.prove(Path("problems/chain00.p"), model="again", time_limit=60).proved


def test_the_schedule_runs(stored):
    for problem in sorted(stored.glob("problems/chain*.p")):
        result = hammer.prove(problem, strategy="schedule.toml", time_limit=60)
        assert result.proved and result.strategy.startswith("schedule.toml:s")


def test_the_tuning_log_gives_a_schedule_and_resumes(stored, succeed):
    # The log names problems by absolute paths, from which the archive's folder was removed.
    log = Path("schedule.toml.log")
    log.write_text(log.read_text().replace('"problems/', f'"{stored}/problems/'))
    before = records(log)
    tune = ("tune", "problems", "--out", "again.toml", "--log", log, "--holdout", 0, "--jobs", 1)
    won = {run["problem"] for run in before if run.get("outcome") == "refuted"}
    assert f" {len(won)} of " in succeed(*tune, "--budget", 0)
    assert hammer.prove(Path(min(won)), strategy="again.toml", time_limit=60).proved
    # The tuner stops early, once it has found that the new problem is easy too.
    Path("problems/new.p").write_text("fof(goal, conjecture, p | ~p).")
    succeed(*tune, "--budget", 60)
    after = records(log)
    assert after[: len(before)] == before
    assert str(stored / "problems/new.p") in {run.get("problem") for run in after}


def test_the_wins_in_the_tuning_log_are_replayed(stored, succeed):
    log = "schedule.toml.log"
    won = {Path(run["problem"]).name for run in records(log) if run.get("outcome") == "refuted"}
    succeed("train", "--out", "replayed", "--replay", log, "--loops", 0, *PATIENT)
    assert {each["file"] for each in attempts("replayed", 0) if each["proved"]} == won


def test_the_store_is_served_added_to_and_trained_from(stored, succeed, user_daemon, hammer_path):
    before = store_rows()
    shutil.copytree("bundle", "models/stored")
    flags = ("--workers", "1", "--store", stored / "proofs.db", "--models", stored / "models")
    with (
        user_daemon(hammer_path, *flags) as daemon,
        hammer.Client(f"unix:{daemon.socket}") as client,
    ):
        for name in (before[0][0], "problems/chain23.p"):
            text = Path(name).read_text()
            assert client.prove(text, name=name, model="stored", time_limit=60).proved
    *kept, added = store_rows()
    assert kept == before and added[0] == "problems/chain23.p"

    succeed("train", "proofs.db", "--out", "learned", "--loops", 1, "--holdout", 0, *PATIENT)
    assert len({each["file"] for each in attempts("learned", 1) if each["proved"]}) == len(kept) + 1
