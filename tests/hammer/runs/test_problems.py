from pathlib import Path

import pytest

from hammer.errors import InputError
from hammer.runs.problems import find_problems, sample, split_holdout

NAMES = [f"theorem{number}.p" for number in range(400)]


def test_folders_give_their_problems_and_files_come_as_given(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("set/b.p", "set/deep.p/a.tptp", "set/facts.ax", "goal.txt"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).touch()
    found = find_problems(map(Path, ["goal.txt", "set", "set/b.p"]))
    assert found == [tmp_path / name for name in ("goal.txt", "set/b.p", "set/deep.p/a.tptp")]


def test_a_folder_without_problems_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"ends in \.p or \.tptp"):
        find_problems([tmp_path])


def test_a_theorem_is_held_out_whatever_its_folder_and_company():
    kept, held = split_holdout([Path("small", name) for name in NAMES], 0.25)
    _, elsewhere = split_holdout([Path("large", name) for name in NAMES[:200]], 0.25)
    assert 70 < len(held) < 130 and len(kept) + len(held) == len(NAMES)
    assert {path.name for path in elsewhere} == {path.name for path in held} & set(NAMES[:200])


def test_samples_are_nested_and_independent_of_the_holdout():
    paths = list(map(Path, NAMES))
    small, large = sample(paths, 10), sample(paths[::-1], 100)
    assert (len(small), len(large)) == (10, 100)
    assert set(small) < set(large)
    assert 10 < len(split_holdout(large, 0.25)[1]) < 40
