"""benchmarks/encode_problems.py, whose problems tune the schedule for many sorts."""

import pytest

from hammer.reading import read_file
from hammer.search.prove import prove
from hammer.search.request import Request

WITH_A_LAMBDA = """
thf(nat, type, nat: $tType).
thf(zero, type, zero: nat).
thf(next, type, next: nat > nat).
thf(at_zero, type, at_zero: (nat > nat) > nat).
thf(applies, axiom, ![F: nat > nat]: ((at_zero @ F) = (F @ zero))).
thf(goal, conjecture, (at_zero @ (^[N: nat]: (next @ (next @ N)))) = (next @ {})).
"""


@pytest.fixture
def encode(benchmark_module, tmp_path, monkeypatch):
    def run(text):
        (tmp_path / "twice.p").write_text(text)
        words = ["encode_problems.py", str(tmp_path / "twice.p"), "--out", str(tmp_path / "out")]
        monkeypatch.setattr("sys.argv", words)
        benchmark_module("encode_problems").main()
        return sorted((tmp_path / "out").iterdir())

    return run


@pytest.mark.parametrize(("argument", "proved"), [("(next @ zero)", True), ("zero", False)])
def test_both_encodings_of_a_lambda_are_first_order_and_keep_the_answer(encode, argument, proved):
    files = encode(WITH_A_LAMBDA.format(argument))
    assert [file.name for file in files] == ["twice-combinators.p", "twice-variables.p"]
    for file in files:
        assert all(line.startswith("tff(") for line in file.read_text().splitlines())
        result = prove(read_file(file), Request(time_limit=60, work_limit=50_000))
        assert result.proved == proved


def test_a_problem_with_numbers_is_left_out(encode):
    assert encode("tff(goal, conjecture, $less(1, 2)).") == []
