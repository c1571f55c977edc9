import pytest

from hammer.runs.moved_files import MovedFiles


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"new/set/a.p": "x", "new/run/a.p": "x"}, "new/set/a.p"),
        ({"old/set/a.p": "x", "new/set/a.p": "x"}, "new/set/a.p"),
        ({"old/set/a.p": "x", "new/set/a.p": "other"}, "old/set/a.p"),
        ({"new/other_set/a.p": "x"}, "old/set/a.p"),
    ],
    ids=["moved", "copied", "namesake", "another set"],
)
def test_a_recorded_path_leads_only_to_the_same_problem(tmp_path, files, expected):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    moved = MovedFiles(tmp_path / "new/run/log", tmp_path.glob("new/*/*.p"))
    assert moved.find(str(tmp_path / "old/set/a.p")) == str(tmp_path / expected)
