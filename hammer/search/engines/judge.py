"""Turns an engine's evidence into a status. No other code decides what a search has shown."""

from typing import NamedTuple

from hammer import _prover
from hammer.base.result import Result, Status
from hammer.proofs.certify import Certificate
from hammer.reading import Problem
from hammer.search.engines.interface import Evidence, Satisfied, Saturated

CONTRADICTORY = "the premises are contradictory: the proof does not use the conjecture"


class Decision(NamedTuple):
    result: Result  # It has no statistics, and names no strategy.
    evidence: Evidence
    certificate: Certificate | None = None


def judge(problem: Problem, evidence: Evidence, control: _prover.Control) -> Decision:
    """Checks the evidence. Raises `ProofRejected`, `ProofTooLarge` or `_prover.Interrupted`."""
    if isinstance(evidence, Saturated):
        return Decision(_unrefuted(problem, evidence), evidence)
    if isinstance(evidence, Satisfied):
        return Decision(_disproved(problem, evidence, control), evidence)
    certificate = evidence.certify(control)
    return Decision(_proved(certificate), evidence, certificate)


def _proved(proof: Certificate) -> Result:
    has_goal = proof.status is Status.THEOREM
    return Result(
        proof.status,
        proof.text,
        tuple(proof.steps),
        tuple(proof.used_premises),
        tuple(proof.answers),
        warnings=(CONTRADICTORY,) if has_goal and not proof.uses_conjecture else (),
        checked=True,
    )


def _disproved(problem: Problem, evidence: Satisfied, control: _prover.Control) -> Result:
    from hammer.countermodels.certify import certify_model

    model = certify_model(problem, evidence.structure, control)
    return Result(
        model.status,
        checked=True,
        interpretation=model.text,
        interpretation_listing=model.listing,
        failed_conjecture=model.failed_conjecture,
    )


def _unrefuted(problem: Problem, evidence: Saturated) -> Result:
    if not evidence.carries_over:  # No other strategy could do better, so this ends the attempt.
        return Result(Status.GAVE_UP)
    status = Status.COUNTER_SATISFIABLE if problem.conjectures() else Status.SATISFIABLE
    return Result(status)
