"""Each case gets, from the command line, an answer that its first line allows."""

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


@pytest.fixture
def expect(capsys, tmp_path):
    """Proves a file, holds the answer to the allowed ones, and checks the printed proof."""

    def run(file, allowed=None):
        allowed = allowed or re.match(r"% Expect: (\S+)", file.read_text())[1].split("|")
        code = main(["prove", str(file), "--time-limit", "1" if "Timeout" in allowed else "30"])
        printed = capsys.readouterr()
        statuses = re.findall(r"^% SZS status (\w+) for ", printed.out, re.MULTILINE)
        assert len(statuses) == 1 and statuses[0] in allowed, (file.name, printed)
        assert code == EXIT_CODES.get(statuses[0], 1)
        if code == 0:
            proof = tmp_path / "proof.p"
            proof.write_text(printed.out, encoding="utf-8")
            assert main(["check", str(file), str(proof)]) == 0, capsys.readouterr()
            capsys.readouterr()

    return run


@pytest.mark.parametrize("file", sorted(CASES.glob("*.p")), ids=lambda file: file.stem)
def test_case(expect, file):
    expect(file)


def test_every_shared_case(expect, shared_file):
    files = sorted(shared_file("cases").glob("*.p"))
    assert files
    for file in files:
        ours = CASES / file.name
        if not ours.exists() or ours.read_bytes() != file.read_bytes():  # Else `test_case` has it.
            expect(file)


@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("*.p")), ids=lambda file: file.stem)
def test_example(expect, file):
    expect(file, ["Theorem", "Unsatisfiable"])
