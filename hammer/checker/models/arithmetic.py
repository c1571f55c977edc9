"""The exact values of TPTP's operations. Every number here is rational, whatever its type.

TPTP leaves the result of a division by zero open, so an interpretation may choose it. Here it is 0.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from hammer.checker.logic import Invalid
from hammer.checker.numbers import Number

_MOST_BITS = 1 << 20


class TooLarge(Invalid):
    """The formulas may well be true, but to evaluate them would take too long, or for ever."""


def _product(left: Number, right: Number) -> Number:
    parts = (left.numerator, left.denominator, right.numerator, right.denominator)
    if sum(part.bit_length() for part in parts) > _MOST_BITS:
        raise TooLarge("a number has too many digits")
    return left * right


def _quotient(left: Number, right: Number) -> Number:
    return _product(left, 1 / Fraction(right)) if right else 0


def _divisions(suffix: str, whole: Callable[[Number, Number], int]) -> "dict[str, Operation]":
    return {
        f"$quotient_{suffix}": whole,
        f"$remainder_{suffix}": lambda x, y: x - _product(y, whole(x, y)) if y else 0,
    }


Operation = Callable[..., Number]
OPERATIONS: dict[str, Operation] = {
    "$less": operator.lt,
    "$lesseq": operator.le,
    "$greater": operator.gt,
    "$greatereq": operator.ge,
    "$is_int": lambda x: x.denominator == 1,
    "$is_rat": lambda _: True,
    "$sum": operator.add,
    "$difference": operator.sub,
    "$product": _product,
    "$quotient": _quotient,
    **_divisions("e", lambda x, y: (math.floor if y > 0 else math.ceil)(_quotient(x, y))),
    **_divisions("t", lambda x, y: math.trunc(_quotient(x, y))),
    **_divisions("f", lambda x, y: math.floor(_quotient(x, y))),
    "$uminus": operator.neg,
    "$abs": abs,
    "$floor": math.floor,
    "$ceiling": math.ceil,
    "$truncate": math.trunc,
    "$round": round,  # Halves go to the even neighbour.
    "$to_int": math.floor,
    "$to_rat": operator.pos,
    "$to_real": operator.pos,
}
