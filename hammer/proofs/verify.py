"""Checks a proof from its printed text and the problem alone."""

from typing import NamedTuple

from hammer import _prover
from hammer.checker.proof import BadStep, CheckedProof, check
from hammer.proofs.parsing import read_steps
from hammer.proofs.premises import polling_bank
from hammer.proofs.szs_lines import check_szs_lines
from hammer.proofs.trees import Vocabulary, statements
from hammer.reading import Problem
from hammer.reading.source import Source


class Verdict(NamedTuple):
    valid: bool
    message: str
    bad_step: str = ""  # The name of the first step that is wrong.
    used_premises: tuple[str, ...] = ()
    uses_conjecture: bool = False


def verify(
    problem: Problem,
    text: str | bytes,
    control: _prover.Control | None = None,
    name: str = "proof",
) -> Verdict:
    """Raises `TptpSyntaxError`, in which `name` stands for the text, or `_prover.Interrupted`."""
    try:
        checked = check_printed(problem, Source.of(name, text), control)
    except BadStep as error:
        return Verdict(False, str(error), error.name)
    return Verdict(True, summary(checked), "", checked.used_premises, checked.uses_conjecture)


def check_printed(
    problem: Problem, proof: Source, control: _prover.Control | None = None
) -> CheckedProof:
    """As `verify`, but raises `BadStep` for an invalid proof."""
    control = control or _prover.Control(float("inf"))
    bank = polling_bank(control)
    steps = read_steps(statements(proof, control), Vocabulary(bank, problem))
    checked = check(bank, problem.texts, steps)
    check_szs_lines(bank, proof.data, checked)
    return checked


def summary(checked: CheckedProof) -> str:
    count = len(checked.steps)
    return "1 step checked" if count == 1 else f"{count} steps checked"
