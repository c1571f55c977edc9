from pathlib import Path

import pytest

from hammer.errors import InputError
from hammer.runs.problems import find_problems, sample, split_holdout, theorem_of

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


def test_versions_of_a_theorem_and_lemmas_of_a_module_are_held_out_together():
    families = [
        ("HL400025+2", "HL400025_3", "HL400025^3"),
        ("HL400026+2",),
        ("SET001-1", "SET001+3", "SET001_1.002.032", "SET001^5", "SET001^5-combinators"),
        ("xboole_1__t3_xboole_1", "t3_xboole_1"),
        ("xboole_1__t4_xboole_1",),
        ("Bool_Bool__andb_assoc__knn64", "Bool_Bool__orb_comm__nbayes256"),
        ("gcd__BinaryGcd_gcd", "gcd-EuclideanAlgorithm-euclidqtvc2"),
        ("goal-1",),
        ("goal-2",),
    ]
    keys = [set(map(theorem_of, family)) for family in families]
    assert all(len(each) == 1 for each in keys) and len(set.union(*keys)) == len(families)
    paths = [Path(f"HL{400000 + n}{form}.p") for n in range(100) for form in ("+2", "^3")]
    held = [path.name[:8] for path in split_holdout(paths, 0.5)[1]]
    assert held and held[::2] == held[1::2]


def test_the_lemmas_of_a_single_module_are_drawn_one_by_one():
    assert 70 < len(split_holdout([Path(f"Lists__{name}") for name in NAMES], 0.25)[1]) < 130
