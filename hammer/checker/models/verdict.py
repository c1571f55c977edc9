"""Confirms that an interpretation is a model. Only `check_model` makes a `CheckedModel`."""

from typing import Literal, NamedTuple

from hammer.checker.logic import Invalid
from hammer.checker.models.evaluation import TooLarge
from hammer.checker.models.interpretation import Interpretation
from hammer.checker.models.problem import Formula, Formulas
from hammer.checker.reader.problem import ProblemTexts
from hammer.checker.reader.statements import split
from hammer.checker.reader.tokens import Poll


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
            if not premise.is_goal and not interpretation.holds(premise.term):
                raise Invalid(f"the premise {premise.statement.name} is false in it")
        goals = [formula for formula in problem.all if formula.is_goal]
        failed = next((goal for goal in goals if not interpretation.holds(goal.term)), None)
    except RecursionError:
        raise TooLarge("a formula is nested too deeply") from None
    if goals and not failed:
        raise Invalid("every conjecture is true in it")
    return CheckedModel(
        "CounterSatisfiable" if goals else "Satisfiable", problem, interpretation, failed
    )
