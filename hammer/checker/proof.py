"""Checks a whole refutation, step by step. Only `check` makes a `CheckedProof`.

Every accepted step but a conjecture follows from the premises, the negated conjecture and the
axioms of `symbols.py` and of arithmetic. Nothing is searched for and nothing is skipped. The
problem is read here, from its texts, so the verdict is true of it wherever the steps came from.

A proof of a problem beyond first-order logic starts with a typed part, which `typed/` checks. Its
first-order steps then rest on that part, and not on the problem itself.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from hammer.checker import steps as kinds
from hammer.checker.clauses import follow, require_among
from hammer.checker.formulas import extract_clause, move_quantifier
from hammer.checker.logic import FALSE, Bank, Expr, Invalid
from hammer.checker.premises import Premises
from hammer.checker.reader.problem import GOAL_ROLES, ProblemTexts
from hammer.checker.reader.statements import Statement
from hammer.checker.steps import Step
from hammer.checker.symbols import Extension

if TYPE_CHECKING:
    from hammer.checker.lemmas import Lemmas
    from hammer.checker.typed.dictionary import Translation


class CheckedProof(NamedTuple):
    """The verdict on a problem. What is said to be used is what the last step rests on."""

    status: Literal["Theorem", "Unsatisfiable"]
    steps: tuple[Step, ...]
    used_premises: tuple[str, ...]
    uses_conjecture: bool
    typed_steps: int = 0  # How many were checked before `steps`.


class BadStep(Exception):
    """The first step that is wrong. Its name is empty if no single step is to blame."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(name, cause)
        self.name, self.cause = name, cause

    def __str__(self) -> str:
        return f"step {self.name}: {self.cause}" if self.name else self.cause


def check(
    bank: Bank, texts: ProblemTexts, steps: Iterable[Step], typed_part: Sequence[Statement] = ()
) -> CheckedProof:
    """Raises `BadStep`, or whatever the bank's `poll` raises."""
    try:
        premises = _translation(bank, texts, typed_part) if typed_part else Premises(bank, texts)
    except (Invalid, RecursionError) as error:
        raise BadStep("", f"the checker cannot read the problem: {error}") from None
    extension = Extension(bank, premises.introduce)
    accepted: dict[Step, None] = {}
    lemmas = None
    for step in steps:
        bank.poll()
        try:
            for parent in kinds.parents(step):
                if parent not in accepted:
                    raise Invalid(f"its parent {parent.name} is not an earlier step")
                if is_conjecture(parent) and not isinstance(step.reason, kinds.Negation):
                    raise Invalid(f"it assumes the conjecture {parent.name}")
            if isinstance(step.reason, kinds.Lemma):
                lemmas = lemmas or _lemmas(bank)
                lemmas.require(step.formula, step.reason)
            else:
                _check_step(bank, premises, extension, step.formula, step.reason)
        except (Invalid, RecursionError) as error:
            raise BadStep(step.name, str(error)) from None
        accepted[step] = None
    if not accepted:
        raise BadStep("", "the proof has no steps")
    last = next(reversed(accepted))
    if last.formula.head is not FALSE or is_conjecture(last):
        raise BadStep(last.name, "it is the last step, and does not derive $false")
    reasons = [step.reason for step in kinds.needed_for(last, tuple(accepted))]
    return CheckedProof(
        "Theorem" if premises.goals else "Unsatisfiable",
        tuple(accepted),
        *premises.sources(reasons),
        sum(line.role != "type" for line in typed_part),
    )


def _translation(bank: Bank, texts: ProblemTexts, lines: Sequence[Statement]) -> "Translation":
    from hammer.checker.typed.dictionary import Translation  # First-order proofs need none of it.

    translation = Translation(bank, texts.statements(bank.poll))
    for line in lines:
        try:
            translation.add(line)
        except (Invalid, RecursionError) as error:
            raise BadStep(line.name, str(error)) from None
    return translation


def _lemmas(bank: Bank) -> "Lemmas":
    from hammer.checker.lemmas import Lemmas  # Most proofs need no fractions.

    return Lemmas(bank)


def is_conjecture(step: Step) -> bool:
    return isinstance(step.reason, kinds.Input) and step.reason.role in GOAL_ROLES


def _check_step(
    bank: Bank,
    premises: "Premises | Translation",
    extension: Extension,
    formula: Expr,
    reason: kinds.Reason,
) -> None:
    match reason:
        case kinds.Chain(_, links):
            require_among(bank, follow(bank, links), formula)
        case kinds.Clausify(parent, choices):
            require_among(bank, extract_clause(bank, parent.formula, choices), formula)
        case kinds.Miniscope(parent, moves):
            moved = parent.formula
            for path in moves:
                bank.poll()
                moved = move_quantifier(bank, moved, path)
            if moved is not formula:
                raise Invalid("its moves lead to another formula")
        case kinds.Skolem(symbols):
            extension.choose(symbols, formula)
        case kinds.Definition(symbol):
            extension.define(symbol, formula)
        case kinds.Input() | kinds.Negation() | kinds.DistinctObjects() | kinds.Restatement():
            premises.require(formula, reason)
        case _:
            raise Invalid("it has no rule")
