"""benchmarks/overview.py"""

import pytest

RESULTS = """\
problem\tdefault status\tdefault seconds
a-dev/1.p\tTheorem\t0.2
a-dev/2.p\tTheorem\t5.004
a-dev/3.p\tCounterSatisfiable\t0.1
b-dev/1.p\tUnsatisfiable\t5
"""


@pytest.fixture
def overview(benchmark_module, monkeypatch, tmp_path):
    module = benchmark_module("overview")
    monkeypatch.setattr(module, "GROUPS", {("A", "one"): ["a"], ("Both", "two"): ["a", "b"]})
    (tmp_path / "results.tsv").write_text(RESULTS)
    rows = "problem\tstatus\tseconds\n1.p\tTheorem\t1\n2.p\tTheorem\t2\n3.p\tTimeout\t5\n"
    (tmp_path / "a-dev.z3.tsv").write_text(rows)
    return module


def test_only_proofs_in_time_count_and_a_peer_needs_every_set_of_a_row(overview, tmp_path):
    groups = list(overview.groups(tmp_path / "results.tsv", tmp_path))
    assert overview.table(groups).splitlines()[2:] == [
        "| A | one | 3 | 1 |  | **2** |",
        "| Both | two | 4 | **2** |  |  |",
    ]
    overview.plot(groups, tmp_path / "overview.png")
    assert (tmp_path / "overview.png").read_bytes().startswith(b"\x89PNG")


def test_a_set_without_results_is_named(overview, monkeypatch, tmp_path):
    monkeypatch.setattr(overview, "GROUPS", {("C", "one"): ["a", "c"]})
    with pytest.raises(SystemExit, match="no problem of c-dev"):
        list(overview.groups(tmp_path / "results.tsv", tmp_path))
