"""From a refuted search to its proof: assembled, checked, and only then printed."""

from collections.abc import Sequence
from typing import NamedTuple

from hammer import _prover
from hammer.base.result import ProofStep, Status
from hammer.checker.logic import Bank, Invalid
from hammer.checker.proof import BadStep, check
from hammer.checker.steps import Step, needed_for, parents
from hammer.errors import HammerError
from hammer.proofs.answers import find_answers
from hammer.proofs.assembly import Assembly
from hammer.proofs.builder import ProofBuilder
from hammer.proofs.notation import ProofTooLarge
from hammer.proofs.premises import ProblemPremises, polling_bank
from hammer.proofs.printing import print_proof
from hammer.proofs.propositional import find_core
from hammer.reading import Problem

__all__ = ["Certificate", "ProofRejected", "ProofTooLarge", "certify"]

_LONGEST_QUOTED_LINE = 2000


class ProofRejected(HammerError):
    """The checker refused a proof of ours. That is a bug in the prover, and never an answer."""


class Certificate(NamedTuple):
    status: Status  # This, the used premises and `uses_conjecture` are the checker's verdict.
    text: str
    steps: tuple[ProofStep, ...]
    used_premises: tuple[str, ...]
    uses_conjecture: bool
    answers: tuple[str, ...]
    core: Sequence[int]
    derivation: _prover.Derivation


def certify(
    problem: Problem,
    clauses: _prover.ClauseSet,
    search: _prover.Search,
    control: _prover.Control,
) -> Certificate:
    """Gives a whole proof, or raises `ProofRejected`, `ProofTooLarge` or `_prover.Interrupted`."""
    core = find_core(search.propositional_clauses(), control)
    derivation = search.derivation(core, control)
    bank = polling_bank(control)
    builder = ProofBuilder(bank, ProblemPremises(problem, bank))
    typed = len(problem.sorts()) > 1
    try:
        assembly = Assembly(builder, problem, clauses, derivation)
        steps = needed_for(assembly.conclude(control), builder.steps)
    except Invalid as error:
        raise ProofRejected(f"internal error: our proof cannot be assembled: {error}") from error
    for number, step in enumerate(steps, 1):
        step.name = f"s{number}"
    try:
        checked = check(bank, problem.texts, steps)
    except BadStep as error:
        if not error.name:
            raise ProofRejected(f"internal error: {error}") from None
        evidence = _evidence(bank, next(x for x in steps if x.name == error.name), typed)
        raise ProofRejected(f"internal error: our proof is wrong at {error}\n{evidence}") from None
    text, lines = print_proof(bank, checked.steps, typed)
    return Certificate(
        Status(checked.status),
        text,
        lines,
        checked.used_premises,
        checked.uses_conjecture,
        find_answers(bank, checked.steps),
        core,
        derivation,
    )


def _evidence(bank: Bank, step: Step, typed: bool) -> str:
    try:
        text, _ = print_proof(bank, [*parents(step), step], typed)
    except (ProofTooLarge, _prover.Interrupted):
        return "(The step is too large to show.)"
    return "\n".join(line[:_LONGEST_QUOTED_LINE] for line in text.splitlines())
