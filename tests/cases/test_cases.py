"""Each case gets, from the command line, the one answer that its first line names."""

import re
from pathlib import Path

import pytest

from hammer.cli.main import main

CASES = Path(__file__).parent
EXAMPLES = Path(__file__).parents[2] / "examples"
EXIT_CODES = {
    "Theorem": 0,
    "Unsatisfiable": 0,
    "SyntaxError": 2,
    "InputError": 2,
    "Inappropriate": 2,
}


def first_line_answers(file):
    return re.match(rb"% Expect: (\S+)", file.read_bytes())[1].decode().split("|")


@pytest.fixture
def expect(capsys, tmp_path):
    """Proves a file, holds the answer to the allowed ones, and checks the printed proof."""

    def run(file, allowed):
        code = main(["prove", str(file), "--time-limit", "1" if "Timeout" in allowed else "30"])
        printed = capsys.readouterr()
        statuses = re.findall(r"^% SZS status (\w+) for ", printed.out, re.MULTILINE)
        assert len(statuses) == 1 and statuses[0] in allowed, (file.name, printed)
        assert code == EXIT_CODES.get(statuses[0], 1)
        if code == 0 or "FiniteModel" in printed.out:
            proof = tmp_path / "proof.p"
            proof.write_text(printed.out, encoding="utf-8")
            assert main(["check", str(file), str(proof)]) == 0, capsys.readouterr()
            capsys.readouterr()

    return run


@pytest.mark.parametrize("file", sorted(CASES.glob("*.p")), ids=lambda file: file.stem)
def test_case(expect, file):
    answers = first_line_answers(file)
    assert len(answers) == 1, "pin the one answer that the manual promises"
    expect(file, answers)


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("scope_quantifier_without_brackets", [".p:4:41: X is a free variable"]),
        ("syntax_capital_formula_name", ["starts in lower case or is quoted"]),
        ("syntax_declared_after_use", ["the declaration of moment comes too late"]),
        ("syntax_sorted_variable_in_fof", ["write tff in place of fof"]),
        ("answer_is_a_value", ["SZS answers Tuple [[oslo]|_]"]),
        ("answer_line_missing", ["SZS answers Tuple [[ada]|_]", "SZS answers Tuple [[ben]|_]"]),
    ],
)
def test_a_case_says_what_its_comment_asks(capsys, name, lines):
    main(["prove", str(CASES / f"{name}.p"), "--time-limit", "30"])
    printed = "".join(capsys.readouterr())
    assert [line for line in lines if line not in printed] == []


def test_every_shared_case(expect, shared_file):
    """A shared case lists every answer that a sound prover may give."""
    files = sorted(shared_file("cases").glob("*.p"))
    assert files
    for file in files:
        expect(file, first_line_answers(file))


@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("*.p")), ids=lambda file: file.stem)
def test_example(expect, file):
    expect(file, ["Theorem", "Unsatisfiable"])
