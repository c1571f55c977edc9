"""The three steps of a slice: start an engine, run it, and judge its evidence."""

import math
from dataclasses import replace

import pytest

from hammer import _prover
from hammer.base.result import Status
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
