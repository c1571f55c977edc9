"""Checks a proof or a finite model from its printed text and the problem alone."""

from collections.abc import Iterable
from typing import NamedTuple

from hammer import _prover
from hammer.checker.logic import Bank, Invalid
from hammer.checker.proof import BadStep, CheckedProof, check
from hammer.checker.reader.statements import Statement, split
from hammer.proofs.parsing import read_steps
from hammer.proofs.premises import polling_bank
from hammer.proofs.szs_lines import check_status_lines, check_szs_lines
from hammer.proofs.trees import Tree, Vocabulary, statements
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
    source = Source.of(name, text)
    if is_interpretation(source, control):
        return verify_model(problem, source, control)
    try:
        checked = check_printed(problem, source, control)
    except BadStep as error:
        return Verdict(False, str(error), error.name)
    return Verdict(True, summary(checked), "", checked.used_premises, checked.uses_conjecture)


def is_interpretation(answer: Source, control: _prover.Control | None = None) -> bool:
    if b"interpretation" not in answer.data:
        return False
    poll = polling_bank(control or _prover.Control(float("inf"))).poll
    try:
        return any(line.role == "interpretation" for line in split(answer.data, poll))
    except Invalid:
        return False  # The reader of proofs words the syntax error better.


def verify_model(
    problem: Problem, answer: Source, control: _prover.Control | None = None
) -> Verdict:
    from hammer.checker.models.verdict import check_model

    poll = polling_bank(control or _prover.Control(float("inf"))).poll
    try:
        checked = check_model(problem.texts, answer.data, poll)
        check_status_lines(answer.data, checked.status)
    except (Invalid, BadStep) as error:
        return Verdict(False, str(error))
    goal = checked.failed and f", and the conjecture {checked.failed.statement.name} is false"
    return Verdict(True, f"every premise is true in it{goal or ''}")


def check_printed(
    problem: Problem, proof: Source, control: _prover.Control | None = None
) -> CheckedProof:
    """As `verify`, but raises `BadStep` for an invalid proof."""
    control = control or _prover.Control(float("inf"))
    bank = polling_bank(control)
    trees: Iterable[Tree] = statements(proof, control)
    typed_part: list[Statement] = []
    translated = problem.needs_translation
    if not translated and b"translate" in proof.data:
        # It may have been found among further premises, which made a translation necessary.
        trees = list(trees)
        translated = any(map(_translates, trees))
    if translated:
        typed_part, trees = _two_parts(bank, list(trees), proof.data)
    steps = read_steps(trees, Vocabulary(bank, problem, translated))
    checked = check(bank, problem.texts, steps, typed_part)
    check_szs_lines(bank, problem, proof.data, checked, typed_part)
    return checked


def _two_parts(bank: Bank, trees: list[Tree], text: bytes) -> tuple[list[Statement], list[Tree]]:
    """The typed part, and the first-order one. The dictionary's declarations are in both."""
    try:
        lines = split(text, bank.poll)
    except Invalid as error:
        raise BadStep("", str(error)) from None
    typed, first_order, names = [], [], set()
    for line, tree in zip(lines, trees, strict=True):
        if line.name in names:
            raise BadStep(line.name, "an earlier step has this name")
        names.add(line.name)
        is_typed = line.language == "thf" or _cites_problem(tree)
        if is_typed or line.role == "type":
            typed.append(line)
        if not is_typed:
            first_order.append(tree)
    return typed, first_order


def _translates(statement: Tree) -> bool:
    match statement.children[3:4]:
        case [Tree("general_function", (Tree(text="inference"), Tree(children=(rule,)), *_))]:
            return rule.text == "translate"
    return False


def _cites_problem(statement: Tree) -> bool:
    match statement.children[3:4]:
        case [Tree("general_function", (Tree(text="file"), *_))]:
            return True
    return False


def summary(checked: CheckedProof) -> str:
    count = len(checked.steps) + checked.typed_steps
    return "1 step checked" if count == 1 else f"{count} steps checked"
