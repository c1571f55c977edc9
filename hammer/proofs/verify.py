"""Checks a proof from its printed text and the problem alone."""

from typing import NamedTuple

from hammer import _prover
from hammer.checker.proof import BadStep, check
from hammer.proofs.ancestry import needed_for, premise_names, uses_conjecture
from hammer.proofs.parsing import read_steps
from hammer.proofs.premises import ProblemPremises, polling_bank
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
    control = control or _prover.Control(float("inf"))
    bank = polling_bank(control)
    steps = read_steps(statements(Source.of(name, text), control), Vocabulary(bank, problem))
    try:
        checked = check(bank, ProblemPremises(problem, bank), steps)
    except BadStep as error:
        return Verdict(False, str(error), error.name)
    needed = needed_for(checked[-1], checked)
    message = "1 step checked" if len(checked) == 1 else f"{len(checked)} steps checked"
    return Verdict(True, message, "", premise_names(needed), uses_conjecture(needed))
