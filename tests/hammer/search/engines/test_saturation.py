"""The three steps of a slice: start an engine, run it, and judge its evidence."""

import math
from dataclasses import replace

import pytest

from hammer import _prover
from hammer.base.result import Status
from hammer.proofs.certify import ProofTooLarge
from hammer.proofs.verify import verify
from hammer.reading import read_text
from hammer.search.engines.dispatch import start_engine
from hammer.search.engines.interface import Limits, Outcome, Saturated
from hammer.search.engines.judge import judge
from hammer.search.prepared_problem import PreparedProblem
from hammer.strategies.catalog import load_strategy

COMPLETE = load_strategy("complete")
NO_THEOREM = "fof(a, axiom, p). fof(g, conjecture, q)."


def engine_for(problem, strategy=COMPLETE):
    return start_engine(PreparedProblem(problem), strategy, None, _prover.Control(math.inf))


@pytest.mark.parametrize(
    ("text", "outcome", "status"),
    [
        ("fof(a, axiom, p). fof(g, conjecture, p).", Outcome.REFUTED, Status.THEOREM),
        (NO_THEOREM, Outcome.SATURATED, Status.COUNTER_SATISFIABLE),
    ],
)
def test_evidence_becomes_a_status(text, outcome, status):
    problem = read_text(text)
    finding = engine_for(problem).run(Limits())
    assert finding.outcome is outcome
    assert judge(problem, finding.evidence, _prover.Control(math.inf)).result.status is status


def test_a_saturation_that_does_not_carry_over_to_the_problem_shows_nothing():
    evidence, control = Saturated(carries_over=False), _prover.Control(math.inf)
    assert judge(read_text(NO_THEOREM), evidence, control).result.status is Status.GAVE_UP


def test_an_incomplete_strategy_that_runs_out_of_clauses_has_no_evidence():
    incomplete = replace(COMPLETE, options={"selection": "any_lookahead"})
    finding = engine_for(read_text(NO_THEOREM), incomplete).run(Limits())
    assert finding.outcome in (Outcome.SATURATED, Outcome.GAVE_UP)
    assert finding.evidence is None


def test_a_limit_ends_a_slice_without_evidence_and_the_search_can_go_on(endless):
    engine = engine_for(endless)
    for given in (5, 9):
        assert engine.run(Limits(given=given)) == (Outcome.GIVEN_LIMIT, None)
        assert engine.counts().processed == given


def numeric_problem(goal, *premises):
    types = dict.fromkeys("abcd", "$int") | {"f": "$int > $int", "p": "$int > $o"}
    lines = [f"tff({name}, type, {name}: {type_})." for name, type_ in types.items()]
    lines += [f"tff(a{number}, axiom, {each})." for number, each in enumerate(premises)]
    return read_text("\n".join([*lines, f"tff(goal, conjecture, {goal})."]))


@pytest.mark.parametrize(
    ("formulas", "rule"),
    [
        (["p($sum(2, 2))", "p(4)"], "arithmetic_normalisation"),
        (["?[X: $int]: ($sum(X, 1) = a & p(X))", "p($sum(a, -1))"], "gaussian_elimination"),
        (["p(3)", "![X: $int]: p($sum(X, 1))"], "resolution_with_abstraction"),
        (["?[X: $int]: f($sum(X, 1)) = f(a)"], "equality_resolution_with_abstraction"),
        (["f(3) = 2", "![X: $int]: f($sum(X, 1)) = X"], "superposition_with_abstraction"),
        (["$less(a, c)", "$less(a, b)", "$less(b, c)"], "fourier_motzkin"),
        (["a = b", "$lesseq(a, b)", "$lesseq(b, a)"], "trichotomy"),
        (["$abs(a) = a", "$less(0, a)"], "abs_positive"),
    ],
)
def test_a_proof_that_computes_is_checked_again_from_its_text(formulas, rule):
    problem, control = numeric_problem(*formulas), _prover.Control(math.inf)
    finding = engine_for(problem).run(Limits(work=200_000))
    proof = judge(problem, finding.evidence, control).result.proof
    assert rule in proof
    assert verify(problem, proof).valid


def test_a_lemma_is_proved_without_branching_on_unbounded_unknowns():
    sides = [f"$sum($difference($product(10, {x}), {y}), 101)" for x, y in ("ab", "cd")]
    problem = numeric_problem(" = ".join(sides), "$sum($product(10, $difference(c, a)), b) = d")
    evidence = engine_for(problem).run(Limits(work=200_000)).evidence
    assert judge(problem, evidence, _prover.Control(30)).result.status is Status.THEOREM


def test_a_lemma_too_large_for_the_checker_is_no_internal_error():
    power = "$sum($sum(a, b), c)"
    for _ in range(7):
        power = f"$product({power}, {power})"
    problem = numeric_problem(f"$greater($abs({power}), 0)", f"$less(0, $abs({power}))")
    evidence = engine_for(problem).run(Limits()).evidence
    with pytest.raises(ProofTooLarge, match="too large to multiply out"):
        judge(problem, evidence, _prover.Control(math.inf))
