import pytest

from hammer.errors import InputError
from hammer.runs.journal import Journal
from hammer.runs.problems import find_problems, sample, split_holdout


def test_a_kill_at_any_byte_loses_only_the_last_record(tmp_path):
    path = tmp_path / "journal"
    with Journal(path, "test", 1) as journal:
        journal.append({"n": 1})
        kept = path.stat().st_size
        journal.append({"n": 2})
    whole = path.read_bytes()
    for size in range(kept, len(whole)):
        path.write_bytes(whole[:size])
        with Journal(path, "test", 1) as journal:
            journal.append({"n": 3})
        with Journal(path, "test", 1) as journal:
            assert journal.records == [{"n": 1}, {"n": 3}]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("my notes", "is not a test file"),
        ('{"kind":"test","format":2}\n', "has format 2"),
        ('{"kind":"test","format":1}\nnoise\n{}\n', "line 2 is damaged"),
    ],
)
def test_a_foreign_or_damaged_file_is_refused_and_left_alone(tmp_path, content, cause):
    (tmp_path / "file").write_text(content)
    with pytest.raises(InputError, match=cause):
        Journal(tmp_path / "file", "test", 1)
    assert (tmp_path / "file").read_text() == content


def test_two_runs_cannot_share_a_journal(tmp_path):
    with Journal(tmp_path / "journal", "test", 1), pytest.raises(InputError, match="in use"):
        Journal(tmp_path / "journal", "test", 1)


def test_samples_nest_and_the_held_out_part_survives_new_files(tmp_path):
    for number in range(100):
        (tmp_path / f"t{number}.p").touch()
    (tmp_path / "axioms.ax").touch()
    problems = find_problems([tmp_path, tmp_path / "t1.p"])
    assert len(problems) == 100
    assert set(sample(problems, 10)) < set(sample(problems, 30))
    assert set(split_holdout(problems[:50], 0.2)[1]) < set(split_holdout(problems, 0.2)[1])
