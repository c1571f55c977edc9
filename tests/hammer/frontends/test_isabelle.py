"""The connector against Sledgehammer's rules for calling a prover and reading its output."""

import re
import subprocess

import pytest

from hammer.reading import read_file, read_text, restrict
from hammer.search.prove import prove

FLAGS = (
    "--input_syntax tptp --proof tptp --output_axiom_names on --mode portfolio --schedule snake_slh"
)
MINIMIZING = "--proof_extra free --forced_options splitting=off:naming=0"

PROBLEM = """
tff(ty_n_nat, type, nat: $tType).
tff(sy_c_even, type, even: nat > $o).
tff(sy_c_suc, type, suc: nat > nat).
tff(sy_v_n, type, n: nat).
tff(fact_0_even__Suc, axiom, (![N : nat]: (even(N) => even(suc(suc(N)))))). % even_Suc
tff(fact_1_Suc__inject, axiom, (![M : nat, N : nat]: (suc(M) = suc(N) => M = N))). % Suc_inject
tff(conj_0, hypothesis, (even(n))).
tff(conj_1, conjecture, (even(suc(suc(n))))).
"""


def read_as_sledgehammer(output):
    """The names that steps without parents give, or None if there is no proof block."""
    block = re.search("% SZS output start Proof\n(.*)% SZS output end Proof", output, re.DOTALL)
    if block is None:
        return None
    *inputs, last = block[1].splitlines()
    names = [re.fullmatch(r"\w+\((\w+), \w+, .*, file\(\w+, \1\)\)\.", line)[1] for line in inputs]
    final = re.fullmatch(r"fof\(\w+, plain, \$false, inference\(\w+, \[\], \[(.*)\]\)\)\.", last)
    assert final[1].split(",") == names
    return set(names)


@pytest.fixture
def sledgehammer(connected, call):
    def run(problem, seconds=20, more=""):
        flags = f"{FLAGS} -t {seconds} {more} --input_file".split()
        ran = call(connected("isabelle") / "hammer-isabelle", flags, problem)
        return ran.stdout + ran.stderr

    return run


@pytest.mark.parametrize("more", ["", MINIMIZING])
def test_the_used_facts_and_the_goal_are_named(sledgehammer, place, more):
    output = sledgehammer(PROBLEM, more=more)
    assert read_as_sledgehammer(output) == {"fact_0_even__Suc", "conj_0", "conj_1"}
    assert f"Answered {place}" in output


@pytest.mark.parametrize(
    ("problem", "status"),
    [
        (PROBLEM.replace("(even(n))", "$true"), "CounterSatisfiable|GaveUp|Timeout"),
        ("thf(conj_0, conjecture, ![P: $o]: (P => P)).", "Inappropriate"),
    ],
    ids=["unprovable", "higher-order"],
)
def test_a_failure_has_a_status_that_sledgehammer_knows(sledgehammer, problem, status):
    output = sledgehammer(problem, seconds=3)
    assert read_as_sledgehammer(output) is None
    assert re.search(f"SZS status ({status})\n", output)


def test_the_theory_names_the_program_that_the_settings_locate(connected):
    folder = connected("isabelle")
    variable, program = re.search(
        r'exec = \(\["(\w+)"\], \["(.+?)"\]\)', (folder / "Hammer.thy").read_text()
    ).groups()
    script = f'COMPONENT=$1; . "$1/etc/settings"; "${variable}/{program}" --version'
    ran = subprocess.run(["bash", "-c", script, "-", folder], capture_output=True, text=True)
    assert ran.stdout == "hammer, as isabelle\n"


def test_on_real_problems_the_named_facts_suffice(sledgehammer, problem_set):
    files = sorted(problem_set("isabelle-dev").glob("SOT_*.p"), key=lambda f: f.stat().st_size)
    proved = 0
    for file in files[:40:5]:
        output = sledgehammer(file, seconds=2)
        assert re.match("% SZS status (Theorem|CounterSatisfiable|GaveUp|Timeout)\n", output), file
        if (names := read_as_sledgehammer(output)) is not None:
            read_text(output, base=restrict(read_file(file), []))  # It is well-typed TPTP.
            assert prove(restrict(read_file(file), names)).proved, file
            proved += 1
    assert proved >= 2
