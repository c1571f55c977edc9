"""From a structure to its printed form, which is given only once the checker has confirmed it."""

from typing import NamedTuple

from hammer import _prover
from hammer.base.result import Status
from hammer.checker.logic import Invalid
from hammer.checker.models.arithmetic import TooLarge
from hammer.checker.models.verdict import check_model
from hammer.countermodels.listing import model_listing
from hammer.countermodels.printing import print_structure
from hammer.countermodels.structure import Structure
from hammer.proofs.certify import ProofRejected, ProofTooLarge
from hammer.proofs.premises import polling_bank
from hammer.reading import Problem


class ModelTooLarge(ProofTooLarge):
    def __str__(self) -> str:
        return f"a finite model was found, but it cannot be checked: {self.__cause__}"


class CertifiedModel(NamedTuple):
    status: Status  # This and the failed conjecture are the checker's verdict.
    failed_conjecture: str
    text: str
    listing: str


def certify_model(
    problem: Problem, structure: Structure, control: _prover.Control
) -> CertifiedModel:
    """Raises `ProofRejected`, `ModelTooLarge` or `_prover.Interrupted`."""
    poll = polling_bank(control).poll
    try:
        text = print_structure(structure, problem.texts.statements(poll), poll)
        checked = check_model(problem.texts, text.encode(), poll)
        listing = model_listing(checked, structure)
    except (TooLarge, RecursionError) as error:
        raise ModelTooLarge from error
    except Invalid as error:
        raise ProofRejected(f"internal error: our finite model is wrong: {error}") from None
    failed = checked.failed.statement.name if checked.failed else ""
    return CertifiedModel(Status(checked.status), failed, text, listing)
