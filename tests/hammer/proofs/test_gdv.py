"""`--format gdv` against a stand-in for GDV, and the script that StarExec runs."""

import os
import subprocess

import pytest

from hammer.proofs.gdv import for_gdv
from hammer.reading import read_file
from hammer.search.prove import prove
from hammer.search.request import Request
from hammer.strategies.strategy_file import parse_schedule

SPLITS_AND_NAMES = """format = 1
queues = [{ weight = "fifo" }]
options = { splitting = "all", naming_threshold = 2 }
"""
WITNESSES = """
fof(two, axiom, ![Z]: ?[X, Y]: r(Z, X, Y)).
fof(goal, conjecture, ![A]: ?[B, C]: r(A, C, B)).
"""
# Each has a piece of text that shows the kind of step that it is for.
PROBLEMS = {
    "skolemize(W2,": WITNESSES,
    "new_symbols(definition,[split": """
        cnf(either, axiom, p(X) | q(Y)). cnf(no_p, axiom, ~p(a) | ~p(b)).
        cnf(no_q, negated_conjecture, ~q(a) | ~q(b)).""",
    "[distinct_objects]": """fof('it\\'s', conjecture, "a" != "b").""",
    ", type, sk": """
        tff(s, type, s: $tType). tff(p, type, p: s > $o).
        tff(goal, conjecture, ?[X: s]: (p(X) => ![Y: s]: p(Y))).""",
}
HIGHER_ORDER = """
thf(s, type, s: $tType). thf(c, type, c: s). thf(unused, type, d: s). thf(p, type, p: s > $o).
thf(fact, axiom, p @ c).
thf(goal, conjecture, ?[Q: s > $o]: ((Q @ c) & ![X: s]: ((Q @ X) => (p @ X)))).
"""


@pytest.fixture(scope="module")
def gdv(benchmark_module):
    return benchmark_module("gdv_rules")


@pytest.fixture
def exported(tmp_path):
    def export(text, strategy=SPLITS_AND_NAMES):
        (file := tmp_path / "problem.p").write_text(text, encoding="utf-8")
        result = prove(file, Request(60, strategy=strategy and parse_schedule(strategy, "test")))
        assert result.proved
        return for_gdv(read_file(file), result)

    return export


@pytest.mark.parametrize("piece", PROBLEMS)
def test_e_proves_each_step_that_the_rules_leave_to_a_prover(gdv, exported, eprover, piece):
    result = exported(PROBLEMS[piece])
    assert piece in result.proof
    assert gdv.verify(PROBLEMS[piece], result.proof) > 0
    assert not result.warnings


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("?[X, Y]", "?[Y, X]", "no copy"),
        ("introduced(tautology,", "introduced(axiom_of_choice,", "on trust"),
        ("status(cth)", "status(thm)", "assumes the conjecture"),
        ("skolemize(W2,", "skolemize(W1,", "does not begin with W1"),
        ("negated_conjecture, ~", "negated_conjecture, ", "E does not prove"),
    ],
)
def test_the_stand_in_refuses_what_gdv_would(gdv, exported, eprover, old, new, fault):
    with pytest.raises(gdv.Unverified, match=fault):
        gdv.verify(WITNESSES, exported(WITNESSES).proof.replace(old, new))


def test_a_translated_proof_is_one_step_from_its_leaves(gdv, exported):
    result = exported(HIGHER_ORDER, strategy=None)
    roles = [step.role for step in gdv.statements(result.proof)]
    assert roles == [*["type"] * 3, "axiom", "conjecture", "negated_conjecture", "plain"]
    assert gdv.verify(HIGHER_ORDER, result.proof, with_e=False) == 2
    assert "has one step" in result.warnings[0]


def test_several_conjectures_get_a_warning(exported):
    result = exported("fof(a, conjecture, p | ~p). fof(b, conjecture, q | ~q).")
    assert "takes only one conjecture" in result.warnings[0]


@pytest.mark.parametrize("file", ["-", "/dev/stdin"])
def test_a_problem_that_can_be_read_only_once_is_refused(run_hammer, file):
    ran = run_hammer("prove", "--format", "gdv", file, input=WITNESSES)
    assert (ran.returncode, "needs a file" in ran.stderr) == (2, True)


@pytest.mark.parametrize(
    ("name", "cpu", "status"),
    [("examples/sets.p", 240, "Theorem"), ("tests/cases/limit_endless_search.p", 1, "Timeout")],
)
def test_starexec_gets_an_answer_within_its_limits(
    gdv, checkout, hammer_path, tmp_path, name, cpu, status
):
    (problem := tmp_path / "problem.p").write_text("include('Axioms/all.ax').")
    (library := tmp_path / "TPTP/Axioms").mkdir(parents=True)
    (library / "all.ax").write_bytes((checkout / name).read_bytes())
    limits = {"WALLCLOCK_LIMIT": 60, "CPU_LIMIT": cpu, "MAX_MEM": 1500}
    environment = {f"STAREXEC_{limit}": str(value) for limit, value in limits.items()}
    environment |= {"PATH": f"{hammer_path.parent}:{os.defpath}", "TPTP": str(library.parent)}
    script = checkout / "deploy/starexec/bin/starexec_run_default"
    ran = subprocess.run(
        [script, problem, tmp_path],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=50,
    )
    assert ran.stdout.startswith(f"% SZS status {status} for problem.p\n"), ran.stderr
    if status == "Theorem":
        assert gdv.verify((checkout / name).read_text(), ran.stdout, with_e=False) > 0
