"""Stand-ins for E, Vampire and CVC4, read as CoqHammer reads them, and by CoqHammer itself."""

import os
import re
import shutil
import subprocess

import pytest

pytestmark = pytest.mark.slow

FLAGS = {
    "eprover": "-s --cpu-limit=20 --auto-schedule -R --print-statistics -p --tstp-format",
    "vampire": "--mode casc -t 20 --proof tptp --output_axiom_names on",
    "cvc4": "--tlimit 20 --dump-unsat-cores-full",
}
MARKERS = {"eprover": "# SZS", "vampire": "% SZS"}

PROBLEM = r"""
fof('Top.step\'', axiom, ![X]: (p(X) => q(f(X, X)))).
fof('$_def_Top.q', axiom, ![X]: (q(X) <=> r(X))).
fof('plain', axiom, p(a)).
fof('Top.unused', axiom, s(b)).
fof('_HAMMER_GOAL', conjecture, ?[X]: r(X)).
"""


def read_as_coqhammer(name, output):
    """The premises that CoqHammer takes from the output, or None if it sees no proof."""
    if name == "cvc4":
        lines = [line for line in output.splitlines() if line[0] != "%"]
        names = {line[line.index("'") + 1 : line.rindex("'")] for line in lines}
        return unescaped(names) if "SZS status Theorem" in output else None
    kept = [line for line in output.split("\n") if "file('" in line or MARKERS[name] in line]
    if not any("SZS status Theorem" in line for line in kept):
        return None
    inputs = [line for line in kept if line[0] != MARKERS[name][0]]
    if name == "eprover":
        inputs = [line for line in inputs if line[line.index(",") + 2 :].startswith("axiom")]
    skip = 3 if name == "eprover" else 2
    names = {line[line.rindex(",") + skip : line.rindex("'")] for line in inputs}
    return unescaped(names)


def unescaped(names):
    return {name.replace("\\'", "'") for name in names} - {"_HAMMER_GOAL"}


@pytest.fixture
def folder(connected):
    return connected("coq", "--also", "cvc4")


@pytest.fixture(params=FLAGS)
def stand_in(request, folder, call):
    name = request.param

    def run(problem):
        ran = call(folder / name, FLAGS[name].split(), problem)
        # CoqHammer sees only this one's exit code, and would report any other as an error.
        assert name != "cvc4" or ran.returncode == 0 or "SyntaxError" in ran.stdout
        return read_as_coqhammer(name, ran.stdout), ran.stdout

    return run


def test_the_used_premises_are_read_to_the_character(stand_in, place):
    premises, output = stand_in(PROBLEM)
    assert premises == {"Top.step'", "$_def_Top.q", "plain"}
    assert f"Answered {place}" in output


def test_contradictory_hypotheses_prove_the_goal(stand_in):
    problem = "fof('H1', axiom, p). fof('H2', axiom, ~p). fof('_HAMMER_GOAL', conjecture, q)."
    assert stand_in(problem)[0] == {"H1", "H2"}


@pytest.mark.parametrize("problem", ["fof(g, conjecture, q).", "# SZS status Theorem % SZS"])
def test_no_proof_is_seen_where_there_is_none(stand_in, problem):
    premises, output = stand_in(problem)
    assert premises is None
    assert re.match(r". SZS status (CounterSatisfiable|SyntaxError)\n", output)


@pytest.mark.parametrize("name", FLAGS)
def test_coqhammer_detects_the_stand_ins(folder, name):
    ran = subprocess.run([folder / name, "--version"], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (0, f"hammer, as {name}\n")


@pytest.fixture
def coqc(program, folder, tmp_path):
    """Compiles a text. No prover but ours can answer."""
    command = program("coqc")
    if not (folder / "htimeout").exists():
        pytest.skip("CoqHammer is not installed")

    def run(text, settings="", without=("cvc4",)):
        # `Unset Hammer Vampire` will not do: CoqHammer turns on every prover that it detects.
        for name in ("z3_tptp", *without):
            (tmp_path / name).symlink_to(shutil.which("false"))
        path = f"{tmp_path}:{folder}:{os.environ['PATH']}"
        line = "From Hammer Require Import Hammer.\n"
        (tmp_path / "Demo.v").write_text(text.replace(line, f"{line}{settings}\n"))
        ran = subprocess.run(
            [command, "Demo.v"],
            cwd=tmp_path,
            env=os.environ | {"PATH": path, "TMPDIR": str(tmp_path)},
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    return run


@pytest.mark.parametrize(
    ("place", "slot"), [("locally", "eprover"), ("by the daemon", "cvc4")], indirect=["place"]
)
def test_coq_closes_our_example_through_one_slot(coqc, checkout, proving_place, slot):
    settings = "Set Hammer GSMode 1. Set Hammer SAutoLimit 0."
    output = coqc(
        (checkout / "examples/Lists.v").read_text(), settings, without=FLAGS.keys() - {slot}
    )
    assert re.search(rf"{slot} \(.*\) succeeded", output, re.IGNORECASE), output
    assert "rev_length" in output.partition("Replace the")[2]


@pytest.fixture
def shared_demo(shared_file):
    """A skip must come before `proving_place` starts to expect a proof."""
    return shared_file("frontends/HammerDemo.v")


def test_coq_closes_the_shared_demo(shared_demo, coqc, proving_place):
    output = coqc(shared_demo.read_text())
    assert "rev_length" in output.partition("Replace the")[2]
