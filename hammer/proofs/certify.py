"""From a refutation to its proof, which is given only once the checker has confirmed it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hammer import _prover
from hammer.base.result import ProofStep, Status
from hammer.checker.logic import Bank, Invalid
from hammer.checker.proof import BadStep, CheckedProof, check
from hammer.checker.reader.statements import Statement
from hammer.checker.steps import Step, needed_for, parents
from hammer.errors import HammerError
from hammer.proofs.answer_values import Evaluator
from hammer.proofs.answers import find_answers
from hammer.proofs.assembly import Assembly
from hammer.proofs.builder import ProofBuilder
from hammer.proofs.notation import ProofTooLarge
from hammer.proofs.premises import ProblemPremises, polling_bank
from hammer.proofs.printing import print_proof
from hammer.proofs.propositional import find_core
from hammer.reading import Problem

__all__ = [
    "Certificate",
    "ProofRejected",
    "ProofTooLarge",
    "certify",
    "certify_built",
    "certify_steps",
    "start_proof",
]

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
    # Only a saturation's proof has these two, which training needs.
    core: Sequence[int] = ()
    derivation: _prover.Derivation | None = None


def certify(
    problem: Problem,
    clauses: _prover.ClauseSet,
    search: _prover.Search,
    control: _prover.Control,
    translation: _prover.Translation | None = None,
) -> Certificate:
    """Certifies a refuted saturation. It raises what `certify_steps` does."""
    core = find_core(search.propositional_clauses(), control)
    derivation = search.derivation(core, control)

    def conclude(builder: ProofBuilder) -> Step:
        return Assembly(builder, clauses, derivation).conclude(control)

    certificate = certify_steps(problem, translation, conclude, control)
    return certificate._replace(core=core, derivation=derivation)


def certify_steps(
    problem: Problem,
    translation: _prover.Translation | None,
    conclude: Callable[[ProofBuilder], Step],
    control: _prover.Control,
) -> Certificate:
    """Gives a whole proof, or raises `ProofRejected`, `ProofTooLarge` or `_prover.Interrupted`.

    `conclude` derives $false from the formulas of the translation, or else of the problem.
    """
    builder = start_proof(problem, translation, control)
    try:
        last = conclude(builder)
    except Invalid as error:
        raise ProofRejected(f"internal error: our proof cannot be assembled: {error}") from error
    return certify_built(problem, translation, builder, last, control)


def start_proof(
    problem: Problem, translation: _prover.Translation | None, control: _prover.Control
) -> ProofBuilder:
    bank = polling_bank(control)
    return ProofBuilder(
        bank, ProblemPremises(translation.first_order if translation else problem, bank)
    )


def certify_built(
    problem: Problem,
    translation: _prover.Translation | None,
    builder: ProofBuilder,
    last: Step,
    control: _prover.Control,
) -> Certificate:
    """As `certify_steps`, for an engine that has made its steps on the way."""
    bank, steps = builder.bank, needed_for(last, builder.steps)
    if translation:
        from hammer.proofs.translated import print_translated
        from hammer.proofs.translated_answers import find_translated_answers

        text, lines, typed_part = print_translated(bank, problem, translation, steps, control)
        checked = _checked(bank, problem, steps, typed_part)
        answers = find_translated_answers(bank, checked.steps, typed_part)
    else:
        for number, step in enumerate(steps, 1):
            step.name = f"s{number}"
        checked = _checked(bank, problem, steps, ())
        text, lines = print_proof(bank, checked.steps, len(problem.sorts()) > 1)
        answers = find_answers(bank, checked.steps, Evaluator(bank, problem))
    return Certificate(
        Status(checked.status),
        text,
        lines,
        checked.used_premises,
        checked.uses_conjecture,
        answers,
    )


def _checked(
    bank: Bank, problem: Problem, steps: Sequence[Step], typed_part: Sequence[Statement]
) -> CheckedProof:
    try:
        return check(bank, problem.texts, steps, typed_part)
    except BadStep as error:
        if isinstance(error.__context__, RecursionError):
            raise ProofTooLarge("its types are nested too deeply for the checker") from None
        if not error.name:
            raise ProofRejected(f"internal error: {error}") from None
        typed = bool(typed_part) or len(problem.sorts()) > 1
        shown = [_evidence(bank, step, typed) for step in steps if step.name == error.name]
        shown += [
            x.data[x.start : x.end].decode()[:_LONGEST_QUOTED_LINE]
            for x in typed_part
            if x.name == error.name
        ]
        raise ProofRejected(
            "\n".join([f"internal error: our proof is wrong at {error}", *shown])
        ) from None


def _evidence(bank: Bank, step: Step, typed: bool) -> str:
    try:
        text, _ = print_proof(bank, [*parents(step), step], typed)
    except (ProofTooLarge, _prover.Interrupted):
        return "(The step is too large to show.)"
    return "\n".join(line[:_LONGEST_QUOTED_LINE] for line in text.splitlines())
