"""Problems and proofs as editors and shells save them give the result of the clean file."""

import codecs
import json

import pytest

from hammer.cli.main import main

PROBLEM = """\
% Socrates
include('men.ax').
/* The usual
   premise. */
fof(all_mortal, axiom,
    ![X]: (man(X) => mortal(X))).
fof(goal, conjecture, mortal(socrates)).
% The end
"""
AXIOMS = "% Men\nfof('a man', axiom, man(socrates)).\n"

FORMS = {
    "clean": lambda text: text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "bom and crlf": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "tabs": lambda text: text.replace(", ", ",\t").encode(),
    "utf-8 comment": lambda text: f"% Gödel ∀\n{text}".encode(),
    "latin-1 comment": lambda text: f"% Gödel\n{text}".encode("latin-1"),
}


@pytest.fixture
def saved(tmp_path):
    def save(form):
        folder = tmp_path / "My Problèmes (2)"
        folder.mkdir()
        (folder / "men.ax").write_bytes(form(AXIOMS))
        (folder / "it's 100%.P").write_bytes(form(PROBLEM))
        return folder / "it's 100%.P"

    return save


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_problem_is_proved_from_the_same_premises(saved, capsys, form):
    assert main(["prove", str(saved(FORMS[form])), "--json"]) == 0
    fields = json.loads(capsys.readouterr().out)
    premises = fields.get("used_premises") or fields["usedPremises"]
    assert {name.strip("'") for name in premises} == {"a man", "all_mortal"}


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_proof_checks(saved, capsys, tmp_path, form):
    problem, proof = saved(FORMS[form]), tmp_path / "proof.txt"
    assert main(["prove", str(problem)]) == 0
    printed = capsys.readouterr().out
    if form == "latin-1 comment":
        proof.write_bytes(FORMS[form]("") + printed.encode())
    else:
        proof.write_bytes(FORMS[form](printed))
    assert main(["check", str(problem), str(proof)]) == 0


def test_standard_input_is_read_like_a_file(saved, run_hammer):
    problem = saved(FORMS["bom and crlf"])
    with problem.open("rb") as file:
        ran = run_hammer("prove", "-", stdin=file, cwd=problem.parent)
    assert ran.stdout.startswith("% SZS status Theorem"), ran.stderr


@pytest.mark.parametrize("form", ["clean", "crlf", "bom and crlf"])
def test_an_error_has_the_same_place(tmp_path, capsys, form):
    problem = tmp_path / "bad.p"
    problem.write_bytes(FORMS[form]("% One\nfof(a, axiom, p).\nfof(b, axiom, p & ).\n"))
    assert main(["prove", str(problem)]) == 2
    assert "bad.p:3:19:" in capsys.readouterr().err


@pytest.mark.parametrize(
    "data",
    [PROBLEM.encode("utf-16"), "fof(a, axiom, ‘p’).".encode(), b"\x1f\x8b\x08\x00\xff"],
    ids=["utf-16", "typographic quotes", "gzip"],
)
def test_what_is_not_tptp_is_refused_with_its_place(tmp_path, capsys, data):
    problem = tmp_path / "bad.p"
    problem.write_bytes(data)
    assert main(["prove", str(problem)]) == 2
    assert "bad.p" in capsys.readouterr().err
