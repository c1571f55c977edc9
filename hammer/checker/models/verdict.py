"""Confirms that an interpretation is a model. Only `check_model` makes a `CheckedModel`."""

from typing import Literal, NamedTuple

from hammer.checker.logic import Invalid
from hammer.checker.models.arithmetic import TooLarge
from hammer.checker.models.interpretation import Interpretation
from hammer.checker.models.problem import Formula, Formulas
from hammer.checker.reader.problem import ProblemTexts
from hammer.checker.reader.statements import split
from hammer.checker.reader.tokens import Poll
from hammer.checker.typed.terms import Term


class CheckedModel(NamedTuple):
    status: Literal["CounterSatisfiable", "Satisfiable"]
    problem: Formulas
    interpretation: Interpretation
    failed: Formula | None  # The first conjecture that is false.


def check_model(texts: ProblemTexts, text: bytes, poll: Poll) -> CheckedModel:
    """Every premise must be true, and some conjecture false if there are any.

    Raises `Invalid`, or whatever `poll` raises.
    """
    try:
        problem = Formulas(texts, poll)
        interpretation = Interpretation(problem, split(text, poll))
        for premise in problem.all:
            if not premise.is_goal and not _holds(interpretation, premise, premise.term):
                raise Invalid(f"the premise {premise.statement.name} is false in it")
        negate = problem.terms.negate
        goals = [formula for formula in problem.all if formula.is_goal]
        failed = next((x for x in goals if _holds(interpretation, x, negate(x.term))), None)
    except RecursionError:
        raise TooLarge("a formula is nested too deeply") from None
    if goals and not failed:
        raise Invalid("every conjecture is true in it")
    return CheckedModel(
        "CounterSatisfiable" if goals else "Satisfiable", problem, interpretation, failed
    )


def _holds(interpretation: Interpretation, source: Formula, claim: Term) -> bool:
    try:
        return interpretation.holds(claim)
    except TooLarge as error:
        raise TooLarge(f"{source.statement.name} cannot be evaluated: {error}") from None
