"""Training on several libraries, whose problems may be versions of one theorem."""

import shutil
from pathlib import Path

import pytest

from hammer.cli.main import main
from hammer.guidance.bundle import load_bundle
from hammer.training.run import History
from hammer.training.sources import Holdout
from hammer.tuning.folds import Folds

FORMS = {"small-fof": "+1", "small-thf": "^1", "other": "-1"}


@pytest.fixture(scope="module")
def pool(ladders, tmp_path_factory):
    """Two folders have the same theorems, and the third has its own."""
    root = tmp_path_factory.mktemp("libraries")
    for folder, form in FORMS.items():
        (root / folder).mkdir()
        for number in range(ladders.low):
            name = f"{'TOP' if folder == 'other' else 'LAD'}{number:03}{form}.p"
            shutil.copy(ladders.folder / f"ladder{number}.p", root / folder / name)
    sources = [root / folder for folder in FORMS]
    return ladders.train(root / "pool", "--loops", 0, "--holdout", 0, sources=sources).folder


@pytest.mark.slow
def test_folds_keep_a_theorem_together_and_the_tuner_agrees(pool, ladders, tmp_path):
    for fold in "12":
        flags = ("--also", pool, "--fold", f"{fold}/2", "--group", "small=small-*")
        ladders.train(tmp_path / fold, *flags, sources=[])
    folds = Folds.parse(f"all={tmp_path / '1'},{tmp_path / '2'}")
    for number in range(ladders.low):
        unseen = folds.not_trained_on(Path(f"LAD{number:03}_7.p"))
        assert unseen.theorems.isdisjoint({f"LAD{number:03}+1", f"LAD{number:03}^1"})
    card = (load_bundle(tmp_path / "1").folder / "card.md").read_text()
    rows = [line.split("|") for line in card.partition("| Library")[2].splitlines()[2:]]
    assert [row[1].strip() for row in rows] == ["other", "small"]
    assert all(0.9 < float(row[6]) <= 1 for row in rows)


@pytest.mark.slow
def test_a_model_can_learn_from_one_library_of_a_pool(pool, ladders, tmp_path, capsys):
    ladders.train(tmp_path, "--also", pool, "--only-group", "other", sources=[])
    assert {name[:3] for name in load_bundle(tmp_path).theorems} == {"TOP"}
    new = ["train", "--out", str(tmp_path / "new"), "--also", str(pool)]
    for flags, cause in (
        (["--group", "small"], "write NAME=FOLDER"),
        (["--only-group", "other", "--only-group", "typo"], "are other, small-fof, small-thf"),
        (["--group", "small=small-fof/", "--only-group", "small-fof"], "other, small, small-thf"),
        (["--group", "small=smal-*", "--only-group", "small"], "in a folder named smal-*"),
        (["--exclude", str(tmp_path / "absent")], "no such file"),
        (["--preset", "universal"], "has view plain, not decoded"),
    ):
        assert main([*new, *flags]) == 2
        assert cause in capsys.readouterr().err


@pytest.mark.slow
def test_an_excluded_theorem_is_learned_in_no_version(pool, ladders, tmp_path, capsys):
    (tmp_path / "LAD003_7.p").touch()
    flags = ["--also", pool, "--holdout", 0, "--exclude", tmp_path / "LAD003_7.p"]
    flags += ["--only-group", "small-fof"]
    ladders.train(tmp_path / "run", *flags, sources=[])
    expected = {f"LAD{number:03}+1" for number in range(ladders.low) if number != 3}
    assert load_bundle(tmp_path / "run").theorems == expected
    assert f"there are {len(expected)} proved goals" in capsys.readouterr().out


def test_a_run_of_an_earlier_version_keeps_its_folds(tmp_path):
    def held(records):
        holdout = Holdout(fold=(1, 2)).as_begun(History(tmp_path, records))
        return str(holdout), {f"SET001+{version}.p" in holdout for version in range(1, 20)}

    assert held([{"command": "", "fixed": {"holdout": "fold 1/2"}}]) == ("fold 1/2", {True, False})
    assert len(held([])[1]) == 1


def test_a_run_on_a_single_module_holds_out_some_of_its_lemmas(ladders, tmp_path):
    for number in range(ladders.low):
        shutil.copy(ladders.folder / f"ladder{number}.p", tmp_path / f"Ladders__rung{number}.p")
    run = ladders.train(tmp_path / "run", "--loops", 0, "--fold", "1/2", sources=[tmp_path])
    holdout = Holdout(fold=(1, 2)).as_begun(run)
    assert {attempt.file in holdout for attempt in run.attempts.values()} == {True, False}
