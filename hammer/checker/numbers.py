"""TPTP's numerals and the types of its operations, and the polynomial that a term stands for.

$int, $rat and $real are read as the integers, the rationals and the reals, each within the next.
All values are exact.
"""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from hammer.checker.logic import BOOLEAN, Expr, Invalid, Symbol
from hammer.checker.reader.tokens import is_number

INTEGER, RATIONAL, REAL = NUMBER_SORTS = ("$int", "$rat", "$real")
COMPARISONS = ("$less", "$lesseq", "$greater", "$greatereq")
_DIVISIONS = [f"${part}_{rounding}" for part in ("quotient", "remainder") for rounding in "etf"]
# The arity, and the sort of the result unless it is that of the arguments.
OPERATIONS = {
    **dict.fromkeys(COMPARISONS, (2, BOOLEAN)),
    **dict.fromkeys(("$is_int", "$is_rat"), (1, BOOLEAN)),
    **dict.fromkeys(("$sum", "$difference", "$product", "$quotient", *_DIVISIONS), (2, "")),
    **dict.fromkeys(("$uminus", "$floor", "$ceiling", "$truncate", "$round", "$abs"), (1, "")),
    **{f"$to_{sort[1:]}": (1, sort) for sort in NUMBER_SORTS},
}
LONGEST_NUMERAL = 100_000  # Characters, without the sign.
_EXPONENT_DIGITS = 5
_LARGEST_PRODUCT = 100_000  # Factors, in all its monomials.
_MOST_BITS = 1 << 22

Number: TypeAlias = int | Fraction
Monomial: TypeAlias = tuple[int, ...]  # Positions in `Polynomials.unknowns`, sorted.
Polynomial: TypeAlias = dict[Monomial, Number]  # No coefficient is 0.


class ProductTooLarge(Invalid):
    """The step may be right, but it is past what the checker multiplies out."""


def numeral_sort(text: str) -> str:
    digits = text.lstrip("+-").lower()
    exponent = digits.partition("e")[2].lstrip("+-0")
    if len(digits) > LONGEST_NUMERAL or len(exponent) > _EXPONENT_DIGITS:
        raise Invalid("a number is too long, or its exponent is")
    if "/" in digits and not digits.partition("/")[2].strip("0"):
        raise Invalid(f"the denominator of {text[:60]} is zero")
    return RATIONAL if "/" in digits else INTEGER if digits.isdecimal() else REAL


def numeral_value(text: str) -> Number:
    numeral_sort(text)
    # Unlike `int`, `Decimal` reads any number of digits. It does not round them.
    above, _, below = text.partition("/")
    return ratio(Fraction(Decimal(above)), int(Decimal(below or 1)))


def ratio(above: Number, below: Number) -> Number:
    if not above % below:  # Integers are far quicker than fractions.
        return above // below
    return Fraction(above, below)


def operation_type(word: str, operand: str) -> tuple[tuple[str, ...], str]:
    """The sorts of the arguments and of the result."""
    if operand not in NUMBER_SORTS:
        raise Invalid(f"{word} takes numbers")
    arity, result = OPERATIONS[word]
    if (word, operand) == ("$quotient", INTEGER):
        result = RATIONAL
    return (operand,) * arity, result or operand


def is_interpreted(symbol: Symbol) -> bool:
    """Whether it is a numeral or an operation, with the sorts that TPTP gives it."""
    name, arguments = symbol.name, symbol.argument_sorts
    if not arguments:
        return symbol.sort in NUMBER_SORTS and is_number(name) and symbol.sort == numeral_sort(name)
    if name not in OPERATIONS or arguments[0] not in NUMBER_SORTS:
        return False
    return operation_type(name, arguments[0]) == (arguments, symbol.sort)


def add(first: Polynomial, second: Polynomial, factor: Number = 1) -> Polynomial:
    """`first + factor * second`."""
    total = dict(first)
    for monomial, coefficient in second.items():
        total[monomial] = total.get(monomial, 0) + factor * coefficient
        if not total[monomial]:
            del total[monomial]
    return total


class Polynomials:
    """Multiplies out sums, products, divisions by a number other than 0, and exact casts.

    Any other term is an unknown. So in every model, a term and its polynomial have one value.
    """

    def __init__(self, poll: Callable[[], None]) -> None:
        self._poll = poll
        self._of: dict[Expr, Polynomial] = {}
        self.unknowns: list[Expr] = []

    def of(self, root: Expr) -> Polynomial:
        """The result is shared, so it must not be changed."""
        stack = [] if root in self._of else [root]
        while stack:
            self._poll()
            term = stack[-1]
            known = is_interpreted(term.head) and not term.is_variable
            if missing := [each for each in term.args if known and each not in self._of]:
                stack += missing
            elif stack.pop() not in self._of:
                if (polynomial := self._expanded(term) if known else None) is None:
                    polynomial = {(len(self.unknowns),): 1}
                    self.unknowns.append(term)
                self._of[term] = polynomial
        return self._of[root]

    def difference(self, left: Expr, right: Expr) -> Polynomial:
        return add(self.of(left), self.of(right), -1)

    def is_integer(self, monomial: Monomial) -> bool:
        return all(self.unknowns[position].head.sort == INTEGER for position in monomial)

    def product(self, first: Polynomial, second: Polynomial) -> Polynomial:
        degree, bits = 0, 0
        for factor in (first, second):
            degree += max(map(len, factor), default=0)
            bits += max(
                ((x.numerator * x.denominator).bit_length() for x in factor.values()), default=0
            )
        if len(first) * len(second) * degree > _LARGEST_PRODUCT or bits > _MOST_BITS:
            raise ProductTooLarge("a product is too large to multiply out")
        total: Polynomial = {}
        for left, coefficient in first.items():
            self._poll()
            for right, other in second.items():
                monomial = tuple(sorted(left + right))
                total[monomial] = total.get(monomial, 0) + coefficient * other
        return {monomial: value for monomial, value in total.items() if value}

    def _expanded(self, term: Expr) -> Polynomial | None:
        head = term.head
        match head.name, [self._of[each] for each in term.args]:
            case numeral, []:
                return add({}, {(): numeral_value(numeral)})
            case "$uminus", [operand]:
                return add({}, operand, -1)
            case "$sum" | "$difference", [left, right]:
                return add(left, right, 1 if head.name == "$sum" else -1)
            case "$product", [left, right]:
                return self.product(left, right)
            case "$quotient", [left, right] if list(right) == [()]:
                return self.product(left, {(): ratio(1, right[()])})
            case "$to_real", [operand]:
                return operand
            case "$to_rat", [operand]:
                sorts = {self.unknowns[x].head.sort for monomial in operand for x in monomial}
                return None if REAL in sorts else operand
            case "$to_int", [operand] if head.argument_sorts == (INTEGER,):
                return operand
        return None
