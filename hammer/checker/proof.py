"""Checks a whole refutation, step by step. Only `check` makes a `CheckedProof`.

Every accepted step but a conjecture follows from the premises, the negated conjecture and the
axioms of `symbols.py`. Nothing is searched for and nothing is skipped. The problem is read here,
from its texts, so the verdict is true of it wherever the steps came from.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple, assert_never

from hammer.checker import steps as kinds
from hammer.checker.clauses import follow, require_among
from hammer.checker.formulas import extract_clause, move_quantifier
from hammer.checker.logic import AND, EQUAL, FALSE, INDIVIDUAL, NOT, Bank, Expr, Invalid
from hammer.checker.premises import Premises
from hammer.checker.reader.problem import GOAL_ROLES, ProblemTexts
from hammer.checker.steps import Step
from hammer.checker.symbols import Extension


class CheckedProof(NamedTuple):
    """The verdict on a problem. What is said to be used is what the last step rests on."""

    status: Literal["Theorem", "Unsatisfiable"]
    steps: tuple[Step, ...]
    used_premises: tuple[str, ...]
    uses_conjecture: bool


class BadStep(Exception):
    """The first step that is wrong. Its name is empty if no single step is to blame."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(name, cause)
        self.name, self.cause = name, cause

    def __str__(self) -> str:
        return f"step {self.name}: {self.cause}" if self.name else self.cause


def check(bank: Bank, texts: ProblemTexts, steps: Iterable[Step]) -> CheckedProof:
    """Raises `BadStep`, or whatever the bank's `poll` raises."""
    try:
        premises = Premises(bank, texts)
    except Invalid as error:
        raise BadStep("", f"the checker cannot read the problem: {error}") from None
    extension = Extension(bank, premises)
    accepted: dict[Step, None] = {}
    for step in steps:
        bank.poll()
        try:
            for parent in kinds.parents(step):
                if parent not in accepted:
                    raise Invalid(f"its parent {parent.name} is not an earlier step")
                if is_conjecture(parent) and not isinstance(step.reason, kinds.Negation):
                    raise Invalid(f"it assumes the conjecture {parent.name}")
            _check_step(bank, premises, extension, step)
        except Invalid as error:
            raise BadStep(step.name, str(error)) from None
        accepted[step] = None
    if not accepted:
        raise BadStep("", "the proof has no steps")
    last = next(reversed(accepted))
    if last.formula.head is not FALSE or is_conjecture(last):
        raise BadStep(last.name, "it is the last step, and does not derive $false")
    return _verdict(premises, tuple(accepted))


def _verdict(premises: Premises, steps: tuple[Step, ...]) -> CheckedProof:
    needed = kinds.needed_for(steps[-1], steps)
    reasons = (step.reason for step in needed if not is_conjecture(step))
    names = dict.fromkeys(reason.name for reason in reasons if isinstance(reason, kinds.Input))
    return CheckedProof(
        "Theorem" if premises.goals else "Unsatisfiable",
        steps,
        tuple(names),
        any(isinstance(step.reason, kinds.Negation) for step in needed),
    )


def is_conjecture(step: Step) -> bool:
    return isinstance(step.reason, kinds.Input) and step.reason.role in GOAL_ROLES


def _check_step(bank: Bank, premises: Premises, extension: Extension, step: Step) -> None:
    formula, reason = step.formula, step.reason
    match reason:
        case kinds.Chain(_, links):
            require_among(bank, follow(bank, links), formula)
        case kinds.Clausify(parent, choices):
            require_among(bank, extract_clause(bank, parent.formula, choices), formula)
        case kinds.Input(name, role, _):
            if not premises.has(name, role, formula):
                raise Invalid(f"the problem has no such {role} named {name}")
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
        case kinds.Negation(conjectures):
            goals = premises.goals
            if not goals or [cited.formula for cited in conjectures] != goals:
                raise Invalid("its parents are not all the conjectures of the problem, in order")
            if formula is not bank.make(NOT, bank.join(AND, goals)):
                raise Invalid("it is not the negation of the conjecture")
        case kinds.DistinctObjects():
            _check_distinct(bank, premises, formula)
        case _:
            assert_never(reason)


def _check_distinct(bank: Bank, premises: Premises, formula: Expr) -> None:
    if formula.head is not NOT or formula.args[0].head is not EQUAL:
        raise Invalid("it is not a disequation")
    sides = formula.args[0].args
    for side in sides:
        name = side.head.name
        if name[:1] != '"' or side.head is not bank.symbol(name, (), INDIVIDUAL):
            raise Invalid(f"{name} is not a distinct object")
        # An object from elsewhere would rule out the problem's models that have no room for it.
        if not premises.has_object(name):
            raise Invalid(f"the problem has no {name}")
    if sides[0] is sides[1]:
        raise Invalid("both sides are the same object")
