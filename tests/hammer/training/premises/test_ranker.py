"""Learned premise selection, from training to slices and the tuner."""

import json
import math
import shutil
import zlib
from dataclasses import replace

import pytest

from hammer import _prover
from hammer.cli.main import main
from hammer.errors import BundleError, InputError
from hammer.guidance.bundle import load_bundle
from hammer.guidance.premise_ranker import ABOUT, PROOFS, load_ranker
from hammer.reading import read_text
from hammer.runs.tuning_log import read_wins
from hammer.search.prepared_problem import PreparedProblem
from hammer.search.prove import prove
from hammer.search.request import Request
from hammer.strategies.catalog import load_schedule
from hammer.strategies.strategy import Schedule, Slice
from hammer.strategies.strategy_file import parse_schedule, schedule_table, schedule_text
from hammer.strategies.widths import WIDTHS, with_widths
from hammer.training.premises.examples import Theorem, profile_of
from hammer.training.run import History

NEW = 101  # No problem of the training has this number.
ENDLESS = _prover.Control(math.inf)


def problem_of(haystacks, number=NEW):
    return read_text("\n".join((*haystacks.premises, haystacks.goal(number))))


def narrow(haystacks, **changes):
    schedule = parse_schedule(f"format = 1\n{haystacks.two_premises}", "narrow")
    return replace(schedule.slices[0].strategy, **changes)


def ranked(model, problem):
    order = load_ranker(load_bundle(model)).rank(problem, ENDLESS).premises
    return [problem.formula(index)[0] for index in order]


@pytest.mark.parametrize("topic", range(4))
def test_a_selector_finds_the_premises_of_a_new_theorem_that_closeness_misses(haystacks, topic):
    problem, model = problem_of(haystacks, 100 + topic), str(haystacks.model)
    strategy = narrow(haystacks, selector=model)
    result = prove(problem, Request(60, strategy=strategy))
    assert set(result.used_premises) - {"goal"} == {f"rule{topic}", f"fact{topic}"}
    assert prove(problem, Request(60, strategy=narrow(haystacks), model=model)).proved
    assert prove(problem, Request(60, strategy=strategy, guidance="none")).status == "GaveUp"


@pytest.mark.parametrize(("cutoff", "kept"), [(0, 288), (0.3, 2), (1, 1)])
def test_a_cutoff_keeps_only_the_likely_premises(haystacks, cutoff, kept):
    options = {"premise_ranking": "learned", "premise_cutoff": cutoff, "remove_unused": False}
    strategy = narrow(haystacks, selector=str(haystacks.model), options=options)
    problem = problem_of(haystacks)
    ranking = PreparedProblem(problem).ranking(strategy, None, ENDLESS)
    assert len(_prover.Clausifier(problem).premises(strategy.native(), ENDLESS, ranking or ())) == (
        kept + 1
    )
    status = prove(problem, Request(60, strategy=strategy)).status
    assert status == ("Theorem" if kept > 1 else "GaveUp")


def test_premises_are_known_by_content_and_only_the_problems_own_are_ranked(haystacks):
    kept = [text.replace("X", "Y").replace("fof(", "fof(my_") for text in haystacks.premises[100:]]
    names = ranked(haystacks.model, read_text("\n".join((*kept, haystacks.goal(NEW)))))
    assert set(names[:2]) == {"my_rule1", "my_fact1"}
    assert len(set(names)) == len(names) == len(kept)


@pytest.mark.parametrize(
    "text", ["", "fof(g, conjecture, p).", "fof(a, axiom, p). fof(b, axiom, $true)."]
)
def test_a_problem_may_lack_a_goal_or_premises_and_truth_is_not_ranked(haystacks, text):
    assert ranked(haystacks.model, read_text(text)) == ["a"] * ("axiom" in text)


def rows(problem, proofs, earlier_only=False):
    memory = _prover.ProofMemory(b"".join(each.to_bytes() for each in proofs), earlier_only)
    return _prover.premise_rows(memory, [], profile_of(problem), ENDLESS)


def test_a_theorems_own_proof_is_never_used(haystacks):
    problem = problem_of(haystacks)
    own, other = (Theorem.of(profile_of(problem_of(haystacks, n)), {281}) for n in (NEW, 1))
    assert rows(problem, [own]) == rows(problem, []) != rows(problem, [other])


def test_earlier_only_uses_a_proof_where_its_theorem_is_a_premise(haystacks):
    proof = Theorem.of(profile_of(problem_of(haystacks, 1)), {281})
    before = problem_of(haystacks)
    after = read_text(haystacks.goal(1).replace("conjecture", "axiom"), base=before)
    assert rows(before, [proof], earlier_only=True) == rows(before, [])
    assert rows(after, [proof], earlier_only=True) == rows(after, [proof]) != rows(after, [])


def test_a_trained_model_brings_a_schedule_of_widths(haystacks):
    result = prove(problem_of(haystacks), Request(60, model=str(haystacks.model)))
    assert result.strategy.endswith(f"top{WIDTHS[0]}")
    attempts = History.read(haystacks.run).attempts.values()
    assert sum(each.proved for each in attempts if (each.loop, each.mode) == (1, "coop")) == 40


def test_widths_keep_every_slice_and_survive_a_file():
    original = load_schedule("unguided")
    cut = with_widths(original)
    assert cut.slices[1::2] == original.slices
    assert all(piece.strategy.ranks for piece in cut.slices[::2])
    assert with_widths(cut) == cut
    assert schedule_table(parse_schedule(schedule_text(cut), "")) == schedule_table(cut)


def test_a_slice_takes_a_selector_and_a_clause_model_together(haystacks, tmp_path):
    assert haystacks.train("--out", tmp_path, "--set", "trees=0") == 0
    both = narrow(haystacks, selector=str(haystacks.model), model=str(tmp_path), guidance="coop")
    schedule = parse_schedule(schedule_text(Schedule("", (Slice(both, 10**6),))), "both")
    result = prove(problem_of(haystacks), Request(60, strategy=schedule))
    assert (result.proved, result.strategy, result.model) == (True, "both:narrow", str(tmp_path))
    with pytest.raises(BundleError, match="has no premise selector"):
        prove(problem_of(haystacks), Request(strategy=replace(both, selector=str(tmp_path))))


def test_a_clause_model_may_carry_a_selector(haystacks, tmp_path):
    sources = ("--also", haystacks.run, "--library", haystacks.folder, "--set", "trees=0")
    flags = ("--extra", "premises", "--set", "earlier_only=true")
    assert haystacks.train("--out", tmp_path, *sources, *flags) == 0
    bundle = load_bundle(tmp_path)
    assert bundle.model
    assert json.loads(bundle.part(ABOUT))["earlier_only"]
    assert "Problems read" in (bundle.folder / "card.md").read_text()


def test_the_tuner_runs_the_fold_that_never_saw_a_theorem(haystacks, tmp_path):
    sources = ("--method", "premises", "--also", haystacks.run, "--library", haystacks.folder)
    folds = [tmp_path / "1", tmp_path / "2"]
    for fold in folds:
        assert haystacks.train(*sources, "--out", fold, "--fold", f"{fold.name}/2") == 0
    first, second = (load_bundle(fold).theorems for fold in folds)
    assert sorted([*first, *second]) == sorted(path.stem for path in haystacks.folder.iterdir())

    start, out = tmp_path / "start.toml", tmp_path / "tuned.toml"
    start.write_text(f"format = 1\n{haystacks.two_premises}")
    words = ["tune", haystacks.folder, "--start", start, "--out", out, "--holdout=0", "--jobs=1"]
    words += ["--model", f"final={folds[0]},{folds[1]}", "--budget=1"]
    for _ in range(30):  # Each session goes on from the last, however slow the machine is.
        if main(list(map(str, words))) == 0 and 'selector = "final"' in out.read_text():
            break
    wins = [win for win in read_wins(tmp_path / "tuned.toml.log") if win.strategy.selector]
    assert wins
    assert not any(win.problem.stem in load_bundle(win.strategy.selector).theorems for win in wins)
    replay = Request(60, strategy=wins[0].strategy, work_limit=wins[0].work + 1)
    assert prove(wins[0].problem, replay).proved


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--method", "premises"], "give them with --library"),
        (["--library", "."], "--library needs --method premises"),
        (["--method", "premises", "--library", "nowhere"], "nowhere: no such file"),
    ],
)
def test_training_names_what_is_missing(haystacks, tmp_path, capsys, flags, message):
    assert haystacks.train("--out", tmp_path, "--also", haystacks.run, *flags) == 2
    assert message in capsys.readouterr().err


def test_a_selector_that_would_be_ignored_is_refused():
    with pytest.raises(InputError, match='premise_ranking = "learned"'):
        parse_schedule('format = 1\nselector = "a"\nqueues = [{ weight = "fifo" }]', "mine")


@pytest.mark.parametrize(
    ("part", "content", "message"),
    [(PROOFS, b"\xff" * 16, "cut short"), (ABOUT, b'{"version": 99}', "train it again")],
)
def test_a_damaged_or_foreign_selector_is_named(haystacks, tmp_path, part, content, message):
    folder = shutil.copytree(haystacks.model, tmp_path / "model")
    manifest = json.loads((folder / "bundle.json").read_text())
    manifest["parts"][part] = {"bytes": len(content), "crc32": zlib.crc32(content)}
    (folder / "bundle.json").write_text(json.dumps(manifest))
    (folder / part).write_bytes(content)
    with pytest.raises(BundleError, match=message):
        prove(problem_of(haystacks), Request(model=str(folder)))
