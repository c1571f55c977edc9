"""The component against Sledgehammer's rules for calling a prover and reading its output."""

import pytest

from hammer.frontends.registry import FRONT_ENDS
from hammer.reading import read_file, restrict
from hammer.search.prove import prove

TF0 = """
tff(ty_n_nat, type, nat: $tType).
tff(sy_c_even, type, even: nat > $o).
tff(sy_c_suc, type, suc: nat > nat).
tff(sy_v_n, type, n: nat).
tff(fact_0_even__Suc, axiom, (![N : nat]: (even(N) => even(suc(suc(N)))))). % even_Suc
tff(fact_1_Suc__inject, axiom, (![M : nat, N : nat]: (suc(M) = suc(N) => M = N))). % Suc_inject
tff(conj_0, hypothesis, (even(n))).
tff(conj_1, conjecture, (even(suc(suc(n))))).
"""
TH0 = """
thf(ty_n_nat, type, nat: $tType).
thf(sy_c_twice, type, twice: (nat > nat) > nat > nat).
thf(sy_v_n, type, n: nat).
thf(sy_v_m, type, m: nat).
thf(fact_0_even__Suc, axiom, (twice = (^[F : nat > nat, N : nat]: (F @ (F @ N))))).
thf(fact_1_other, axiom, (?[N : nat]: (N = N))).
thf(conj_0, hypothesis, (m = n)).
thf(conj_1, conjecture, ((twice @ (^[N : nat]: $ite(N = m, N, N)) @ n) = m)).
"""
TF1 = """
tff(ty_n_nat, type, nat: $tType).
tff(sy_c_even, type, even: !>[A : $tType]: (A > $o)).
tff(sy_c_suc, type, suc: !>[A : $tType]: (A > A)).
tff(sy_v_n, type, n: nat).
tff(fact_0_even__Suc, axiom, (![A : $tType, N : A]: (even(A, N) => even(A, suc(A, N))))).
tff(fact_1_other, axiom, (![A : $tType, N : A]: (N = N))).
tff(conj_0, hypothesis, (even(nat, n))).
tff(conj_1, conjecture, (even(nat, suc(nat, n)))).
"""
PROBLEMS = {"iprover": TF0, "leo3": TH0, "vampire": TF1}


@pytest.fixture
def component(connected):
    return connected("isabelle", "--also", "vampire")


@pytest.mark.parametrize("slot", PROBLEMS)
def test_the_used_facts_and_the_goal_are_named(callers, component, saved, place, slot):
    minimizing = place == "locally"
    reading = callers.sledgehammer(component, slot, saved(PROBLEMS[slot]), 59.5, minimizing)
    assert reading.used == {"fact_0_even__Suc", "conj_0", "conj_1"}
    assert f"Answered {place}" in reading.output


def test_a_failure_has_a_status_that_sledgehammer_knows(callers, component, saved):
    reading = callers.sledgehammer(component, "iprover", saved("fof(conj_0, conjecture, p)."), 60)
    assert reading[:2] == ("CounterSatisfiable", None)
    assert "% Reason: the conjecture" in reading.output


def test_vampire_is_displaced_only_on_request(connected):
    component = connected("isabelle")
    assert {file.name for file in component.iterdir()} == {"etc", "iprover", "leo3"}
    assert "VAMPIRE" not in (component / "etc/settings").read_text()


@pytest.mark.parametrize(
    ("slot", "told", "earliest_deadline"),
    [("iprover", 4.2, 4.2), ("iprover", 0.25, 0.25), ("leo3", 5, 4), ("vampire", 2, 1)],
)
def test_the_search_ends_before_the_unrounded_deadline(slot, told, earliest_deadline):
    seconds = FRONT_ENDS["isabelle"].slots[slot].seconds(told)
    assert earliest_deadline - 0.2 < seconds < earliest_deadline


GOOD = """% SZS status Theorem
% SZS output start Proof
tff(f1, axiom, (p | q), file(problem, fact_0)).
tff(f2, plain, $false, inference(hammer, [status(thm)], [f1])).
% SZS output end Proof
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Proof", "CNFRefutation"),
        ("(p | q)", "p | q"),
        ("file(problem, fact_0)", "introduced(definition,[],[])"),
        ("fact_0", "'100%'"),
        ("[f1]", "[f3]"),
    ],
)
def test_the_stand_in_caller_refuses_what_sledgehammer_would_misread(callers, old, new):
    assert callers.read_as_sledgehammer("iprover", GOOD).used == {"fact_0"}
    with pytest.raises(callers.Refused):
        callers.read_as_sledgehammer("iprover", GOOD.replace(old, new))


@pytest.mark.slow
def test_on_real_problems_the_named_facts_suffice(callers, component, problem_set):
    files = sorted(problem_set("isabelle-dev").glob("SOT_*.p"), key=lambda f: f.stat().st_size)
    proved = 0
    for file in files[:40:8]:
        # Leo-III's slot keeps a second in hand, so a busy machine does not make the answer late.
        if names := callers.sledgehammer(component, "leo3", file, 3).used:
            assert prove(restrict(read_file(file), names)).proved, file
            proved += 1
    assert proved >= 2
