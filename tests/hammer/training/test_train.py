"""`hammer train` from end to end. Limits count clauses, so no verdict depends on the clock."""

import contextlib
import json
import shutil
import subprocess
import time
from collections import Counter
from dataclasses import replace

import psutil
import pytest

from hammer.base.result import Result, Status
from hammer.cli.main import main
from hammer.guidance.bundle import load_bundle, models_of_run
from hammer.runs.tuning_log import Log, Run
from hammer.search.prove import prove
from hammer.search.request import Request
from hammer.store.proofs import Store
from hammer.store.state import Attempt, State
from hammer.strategies.catalog import load_strategy
from hammer.training import verdict
from hammer.training.run import REPLAY, History
from hammer.training.sources import Holdout

pytestmark = pytest.mark.slow

ONE_LOOP = ("--loops", 1, "--holdout", 0, "--guidance", "none", "coop")


def proved(run):
    return Counter((each.loop, each.mode) for each in run.attempts.values() if each.proved)


def outcomes(run):
    return {key: (each.status, each.processed) for key, each in run.attempts.items()}


def test_the_loop_proves_more_and_reports_unseen_problems_apart(trained, ladders):
    guided = {(loop, mode): ladders.count for loop in (1, 2) for mode in ("solo", "coop")}
    assert proved(trained) == {(0, "none"): ladders.low, **guided}
    held = {path.stem for path in ladders.folder.iterdir() if path.name in Holdout(0.3)}
    low = sum(int(name.removeprefix("ladder")) < ladders.low for name in held)
    assert 0 < low < len(held)
    last = (trained.folder / "report.md").read_text().partition("\n\n")[0].splitlines()[-2]
    cells = [cell.strip() for cell in last.split("|")]
    assert [cells[2], *cells[5:7]] == [
        "S⊕M2",
        f"{len(held)} of {len(held)}",
        f"+{len(held) - low} -0",
    ]
    theorems = load_bundle(trained.folder).theorems
    assert theorems.isdisjoint(held)
    assert len(theorems) == ladders.count - len(held)
    assert (trained.folder / "report.png").read_bytes().startswith(b"\x89PNG")


def test_a_small_run_is_not_recommended(ladders, tmp_path, capsys):
    ladders.train(tmp_path, *ONE_LOOP)
    printed = capsys.readouterr().out
    assert "The verdict on model 1 is too few proofs to tell: there are 18 proved goals" in printed
    assert "S is the strategy alone" in printed
    assert "Use model" not in printed


def test_the_verdict_is_against_the_shipped_default(ladders, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(verdict, "FEWEST_TRAINING_PROOFS", 3)
    monkeypatch.setattr(verdict, "FEWEST_HELD_OUT_PROOFS", 3)
    run = ladders.train(tmp_path, *ONE_LOOP, "--holdout", 0.3, "--set", "trees=0")
    held = [path for path in ladders.folder.iterdir() if path.name in Holdout(0.3)]
    shipped = sum(prove(path, Request(60, given_limit=300)).proved for path in held)
    low = sum(int(path.stem.removeprefix("ladder")) < ladders.low for path in held)
    assert low < shipped
    counts = f"of {len(held)} held-out goals it proves {low} and the shipped default {shipped},"
    printed = capsys.readouterr().out
    assert f"The verdict on model 1 is worse: {counts}" in printed
    [union] = (line for line in printed.splitlines() if line.startswith("| any"))
    assert union.split("|")[5].strip() == f"{low} of {len(held)}"
    assert {proof.attempt.mode for proof in run.proofs()} == {"none", "coop"}


def test_the_control_model_gains_nothing(ladders, tmp_path):
    run = ladders.train(tmp_path, *ONE_LOOP, "--set", "trees=0")
    assert proved(run) == {(0, "none"): ladders.low, (1, "coop"): ladders.low}


@pytest.mark.parametrize(
    "flags",
    [
        ("--method", "linear"),
        ("--method", "enigmawatch"),
        ("--method", "proofwatch"),
        ("--preset", "paper", "--set", "trees=20"),
        ("--preset", "general", "--set", "trees=20"),
    ],
    ids=lambda flags: flags[1],
)
def test_each_method_shortens_the_searches_that_it_learned_from(flags, ladders, tmp_path):
    ladders.train(tmp_path, "--loops", 1, "--holdout", 0, "--guidance", "none", *flags)
    problem, model = ladders.folder / "ladder2.p", str(tmp_path)
    before, after = (prove(problem, Request(60, model=model, guidance=g)) for g in ("none", None))
    assert after.proved
    assert after.statistics.processed < before.statistics.processed / 2


def test_a_killed_run_goes_on_with_nothing_lost_or_counted_twice(
    trained, ladders, hammer_path, tmp_path
):
    journal = tmp_path / "journal.jsonl"
    words = [hammer_path, "train", ladders.folder, *ladders.flags(tmp_path), "--holdout", "0.3"]
    with subprocess.Popen(words, stderr=subprocess.DEVNULL) as process:
        while not (journal.exists() and journal.read_text().count('"loop":1') > 3):
            assert process.poll() is None
            time.sleep(0.002)
        process.kill()
    before = History.read(tmp_path)
    assert len(before.attempts) < len(trained.attempts)
    with journal.open("a") as file:
        file.write('{"series":"cut sho')
    run = ladders.train(tmp_path, "--holdout", 0.3)
    assert outcomes(run) == outcomes(trained)
    assert before.attempts.items() <= run.attempts.items()
    assert journal.read_text().count('"problem":') == len(run.attempts)
    assert load_bundle(tmp_path).parts() == load_bundle(trained.folder).parts()


def test_a_ray_worker_that_dies_in_a_job_loses_no_attempt(
    ray_cluster, trained, ladders, hammer_path, tmp_path
):
    journal = tmp_path / "journal.jsonl"
    words = [hammer_path, "train", ladders.folder, *ladders.flags(tmp_path), "--holdout", "0.3"]
    words += ["--loops", "1", "--jobs", "1", "--ray", ray_cluster.address]
    (raylet,) = ray_cluster.head_node.all_processes["raylet"]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as process:
        while not (journal.exists() and '"loop":0' in journal.read_text()):
            assert process.poll() is None
            time.sleep(0.002)
        children = psutil.Process(raylet.process.pid).children()
        workers = [each for each in children if each.cmdline()[0].startswith(("ray::I", "ray::a"))]
        assert workers
        for worker in workers:
            worker.suspend()
        time.sleep(0.5)  # The next job goes to a frozen worker.
        for worker in workers:
            worker.kill()
        assert process.wait() == 0
    first_loop = {key: each for key, each in outcomes(trained).items() if key[0].loop <= 1}
    assert outcomes(History.read(tmp_path)) == first_loop
    first_model = load_bundle(models_of_run(trained.folder)[1])
    assert load_bundle(tmp_path).parts() == first_model.parts()


def test_a_finished_run_does_nothing_until_more_is_asked(trained, ladders, tmp_path):
    out = shutil.copytree(trained.folder, tmp_path / "run")
    assert ladders.train(out, "--holdout", 0.3).attempts == trained.attempts
    assert sorted(models_of_run(out)) == [1, 2]
    run = ladders.train(out, "--holdout", 0.3, "--loops", 3, "--only-open", "--guidance", "coop")
    added = [run.attempts[key].file for key in run.attempts.keys() - trained.attempts.keys()]
    assert sorted(added) == sorted(
        p.name for p in ladders.folder.iterdir() if p.name in Holdout(0.3)
    )
    assert main(["train", *ladders.flags(out), "--holdout", "0.5"]) == 2


def test_folds_are_fitted_from_stored_examples_and_exported(trained, ladders, tmp_path):
    theorems = []
    for fold in ("1/2", "2/2"):
        out, export = tmp_path / fold[0], tmp_path / "exported"
        flags = ("--also", trained.folder, "--fold", fold, "--export", export)
        assert not ladders.train(out, *flags, sources=[]).attempts
        assert list(models_of_run(out)) == [1]
        assert load_bundle(export).parts() == load_bundle(out).parts()
        theorems += load_bundle(export).theorems
    assert sorted(theorems) == sorted(path.stem for path in ladders.folder.iterdir())


def test_an_export_overwrites_nothing_but_a_model(trained, ladders, tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("mine")
    flags = ["--also", str(trained.folder), "--export", str(tmp_path)]
    assert main(["train", *ladders.flags(tmp_path / "run"), *flags]) == 2
    assert "is not an exported model" in capsys.readouterr().err
    assert not (tmp_path / "bundle.json").exists()


def test_all_strategies_of_a_schedule_feed_one_model(ladders, tmp_path):
    body = ladders.strategy.read_text().replace("format = 1", "")
    schedule = tmp_path / "two.toml"
    schedule.write_text(
        'format = 1\nslices = [{ strategy = "a", work = 1 }, { strategy = "b", work = 900000 }]\n'
        f"[strategies.a]{body}[strategies.b]{body}"
    )
    run = ladders.train(tmp_path / "run", *ONE_LOOP, "--strategy", schedule)
    assert proved(run) == {(0, "none"): ladders.low, (1, "coop"): ladders.count}


def test_the_wins_of_the_tuner_are_replayed_with_their_models(trained, ladders, tmp_path):
    model = str(load_bundle(trained.folder).folder)
    strategy = load_strategy(str(ladders.strategy))
    works = {}
    with Log(tmp_path / "log") as log:
        number = log.number(replace(strategy, guidance="coop", model="final"))
        for problem in sorted(ladders.folder.iterdir())[:6]:
            work = prove(problem, Request(60, strategy=strategy, model=model)).statistics.work
            log.add(Run(number, str(problem), "refuted", work, 0, 0, model))
            works[problem.name] = work
    run = ladders.train(tmp_path / "run", "--replay", tmp_path / "log", *ONE_LOOP, sources=[])
    assert {each.file: each.work for each in run.attempts.values()} == works
    assert load_bundle(run.folder).proofs == proved(run)[0, REPLAY] == 6


def test_a_daemons_store_is_a_source_of_problems(ladders, tmp_path):
    with contextlib.closing(Store(tmp_path / "proofs.db")) as store:
        for number in range(5):
            problem = ladders.folder / f"ladder{number}.p"
            store.add("", problem.read_text(), prove(problem, Request(60, strategy="base")))
    run = ladders.train(tmp_path / "run", *ONE_LOOP, sources=[tmp_path / "proofs.db"])
    assert proved(run) == {(0, REPLAY): 5, (0, "none"): 5, (1, "coop"): 5}


def test_a_daemons_state_gives_its_open_problems_too(ladders, tmp_path):
    problems = [ladders.folder / f"ladder{number}.p" for number in range(5)]
    with contextlib.closing(State(tmp_path / "state", 1 << 20)) as state:
        for number, problem in enumerate(problems):
            request = Request(60, strategy="base")
            result = prove(problem, request) if number < 3 else Result(Status.TIMEOUT)
            state.add(Attempt("", problem.read_text(), result, 60))
        false = tmp_path / "false.p"
        false.write_text("fof(goal, conjecture, p).")
        state.add(Attempt("", false.read_text(), prove(false, Request(60)), 60))
    run = ladders.train(tmp_path / "run", *ONE_LOOP, sources=[tmp_path / "state"])
    assert proved(run) == {(0, REPLAY): 3, (0, "none"): 5, (1, "coop"): 5}
    assert len(list((tmp_path / "run/problems").iterdir())) == 5


def test_a_proof_without_examples_counts_and_is_not_sought_again(ladders, tmp_path):
    problem = tmp_path / "sum.p"
    problem.write_text("tff(goal, conjecture, ![X: $int]: $less(X, $sum(X, 1))).")
    with contextlib.closing(Store(tmp_path / "proofs.db")) as store:
        store.add("", problem.read_text(), prove(problem, Request(60)))
    run = ladders.train(
        tmp_path / "run", *ONE_LOOP, sources=[tmp_path / "proofs.db", ladders.folder]
    )
    assert proved(run)[0, REPLAY] == 1
    assert REPLAY not in {proof.attempt.mode for proof in run.proofs()}


def test_bad_files_are_named_and_skipped(ladders, tmp_path, capsys):
    bad = tmp_path / "bad"
    bad.mkdir()
    (bad / "broken.p").write_text("fof(a, axiom,\n p &).")
    (bad / "binary.p").write_bytes(bytes(range(256)))
    (bad / "dangling.p").symlink_to(tmp_path / "nowhere")
    run = ladders.train(tmp_path / "run", *ONE_LOOP, sources=[bad, ladders.folder])
    assert proved(run)[1, "coop"] == ladders.count
    errors = capsys.readouterr().err
    assert all(errors.count(f"skipping {path}") == 1 for path in bad.iterdir())


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--given-limit", "2"], "too few proofs to learn from: 0 "),
        (["--set", "depth=0"], "depth takes a whole number from 1 to 16"),
        (["--strategy", "nonesuch"], "no strategy 'nonesuch'"),
        (["--also", "nowhere"], "nowhere is not a folder of `hammer train`"),
    ],
)
def test_what_cannot_work_gets_a_plain_message(flags, message, ladders, tmp_path, capsys):
    assert main(["train", str(ladders.folder), *ladders.flags(tmp_path), *flags]) == 2
    assert message in capsys.readouterr().err


def test_the_command_is_on_the_card_without_this_machines_folders(ladders, run_hammer, tmp_path):
    flags = (f"--out={tmp_path}/run", "--set", "trees=0", "--strategy", ladders.strategy)
    assert run_hammer("train", *flags).returncode == 0
    folder = load_bundle(tmp_path / "run").folder
    command = "hammer train --out=run --set trees=0 --strategy breadth.toml"
    assert command in (folder / "card.md").read_text()
    assert json.loads((folder / "bundle.json").read_text())["strategy"] == "breadth.toml"
