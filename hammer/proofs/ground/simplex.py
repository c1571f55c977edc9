"""The general simplex method over exact fractions (Dutertre and de Moura, 2006).

Each monomial is a variable, and so is each linear form that a literal bounds. The row of a conflict
gives the factors of a Farkas lemma. A strict bound is moved inwards by a small margin, which
shrinks whenever a conflict turns out to rest on it.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from hammer.checker.clauses import complement
from hammer.checker.logic import EQUAL, Expr
from hammer.checker.numbers import Monomial, Number, Polynomial, ratio
from hammer.proofs.arithmetic import Arithmetic, GroundClause

LOWER, UPPER = 1, -1
# Variables start apart, as terms that are equal by chance would need a case split.
_SPACING = 97


class _Bound(NamedTuple):
    variable: int | None  # None if the literal is false whatever the values.
    side: int
    value: Number
    strict: bool
    literal: Expr
    factor: Number  # The literal times this says `side * (variable - value) >= 0`.


_Conflict = list[tuple[_Bound, Number]]


class Simplex:
    """It keeps its tableau from one set of literals to the next. `spend` is told the work done."""

    def __init__(self, arithmetic: Arithmetic, spend: Callable[[int], None]) -> None:
        self._arithmetic, self._spend = arithmetic, spend
        self._forms: list[Polynomial] = []
        self._variables: dict[tuple[tuple[Monomial, Number], ...], int] = {}
        self._values: list[Number] = []
        self._rows: dict[int, dict[int, Number]] = {}  # Each basic variable, by the others.
        self._set_aside: set[int] = set()  # Sums that are not in the tableau.
        self._bounds_of: dict[Expr, list[_Bound]] = {}
        self._limits: dict[tuple[int, int], tuple[Number, _Bound]] = {}  # By variable and side.
        self._margin = Fraction(1, 1024)

    def refute(self, literals: Sequence[Expr]) -> GroundClause | None:
        """A lemma against the comparisons and equations, or None once the values satisfy them."""
        bounds = [bound for literal in literals for bound in self._bounds(literal)]
        while conflict := self._assert(bounds) or self._repair():
            used = [bound.literal for bound, _ in conflict]
            factors = [bound.factor * times for bound, times in conflict]
            if self._arithmetic.rules.refutes(used, factors):
                scale = lcm(*(factor.denominator for factor in factors))
                denied = [complement(self._arithmetic.bank, literal) for literal in used]
                return self._arithmetic.lemma(denied, "farkas", *(int(x * scale) for x in factors))
            self._margin *= self._margin
            self._spend(self._margin.denominator.bit_length())
        return None

    def value(self, polynomial: Polynomial) -> Number:
        return sum(
            coefficient * (self._values[self._variable({monomial: 1})] if monomial else 1)
            for monomial, coefficient in polynomial.items()
        )

    def bounded_forms(self) -> Iterator[tuple[Polynomial, int]]:
        """Each form that has a bound, and how many of its two bounds its value meets."""
        for variable in dict.fromkeys(variable for variable, _ in self._limits):
            limits = (self._limits.get((variable, side)) for side in (LOWER, UPPER))
            met = sum(limit[0] == self._values[variable] for limit in limits if limit)
            yield self._forms[variable], met

    def _bounds(self, literal: Expr) -> list[_Bound]:
        if literal not in self._bounds_of:
            found = self._bounds_of[literal] = []
            for sign in (1, -1) if literal.head is EQUAL else (1,):
                polynomial, strict = self._arithmetic.rules.bound(literal, sign < 0)
                constant = polynomial.pop((), 0)
                if polynomial:
                    leading = polynomial[min(polynomial)]
                    variable = self._variable({x: ratio(y, leading) for x, y in polynomial.items()})
                    side, value = LOWER if leading > 0 else UPPER, ratio(-constant, leading)
                    factor = ratio(sign * side, leading)
                    found.append(_Bound(variable, side, value, strict, literal, factor))
                elif constant < 0 or (constant == 0 and strict):
                    found.append(_Bound(None, LOWER, 0, strict, literal, sign))
        return self._bounds_of[literal]

    def _variable(self, form: Polynomial) -> int:
        key = tuple(sorted(form.items()))
        if key not in self._variables:
            if len(form) > 1:
                self._set_aside.add(len(self._values))
            self._variables[key] = len(self._values)
            self._values.append(_SPACING * len(self._values))
            self._forms.append(form)
        return self._variables[key]

    def _keep_rows(self, bounded: set[int]) -> None:
        """The row of a sum without bounds would only make every pivot slower."""
        for variable in [x for x in self._rows if x not in bounded and len(self._forms[x]) > 1]:
            del self._rows[variable]
            self._set_aside.add(variable)
        for variable in sorted(bounded & self._set_aside):
            row: dict[int, Number] = {}
            for monomial, coefficient in self._forms[variable].items():
                part = self._variable({monomial: 1})
                _add_to(row, self._rows.get(part, {part: 1}), coefficient)
            self._spend(10 + 2 * len(row))
            self._rows[variable], self._values[variable] = row, self.value(self._forms[variable])
        self._set_aside -= bounded

    def _assert(self, bounds: Sequence[_Bound]) -> _Conflict | None:
        limits = self._limits
        limits.clear()
        self._spend(3 * len(bounds))
        for bound in bounds:
            variable, side = bound.variable, bound.side
            if variable is None:
                return [(bound, 1)]
            value = bound.value + side * self._margin if bound.strict else bound.value
            old, opposite = limits.get((variable, side)), limits.get((variable, -side))
            if opposite and side * (value - opposite[0]) > 0:
                return [(bound, 1), (opposite[1], 1)]
            if not old or side * (value - old[0]) > 0:
                limits[variable, side] = value, bound
        self._keep_rows({variable for variable, _ in limits})
        for (variable, side), (value, _) in limits.items():
            if variable not in self._rows and side * (value - self._values[variable]) > 0:
                self._move(variable, value - self._values[variable])
        return None

    def _repair(self) -> _Conflict | None:
        """Always takes the least variable, which rules out cycles (Bland's rule)."""
        limits, values = self._limits, self._values
        while broken := [
            (variable, side)
            for (variable, side), (value, _) in limits.items()
            if (values[variable] < value if side == LOWER else values[variable] > value)
        ]:
            self._spend(len(limits))
            basic, side = min(broken)
            target, bound = limits[basic, side]
            conflict: _Conflict = [(bound, 1)]
            for variable, coefficient in sorted(self._rows[basic].items()):
                limit = limits.get((variable, -side if coefficient > 0 else side))
                if not limit or limit[0] != values[variable]:
                    self._move(variable, ratio(target - values[basic], coefficient))
                    self._pivot(basic, variable)
                    break
                conflict.append((limit[1], max(coefficient, -coefficient)))
            else:
                return conflict
        return None

    def _move(self, variable: int, change: Number) -> None:
        self._spend(len(self._rows) // 2)
        self._values[variable] += change
        for basic, row in self._rows.items():
            if variable in row:
                self._values[basic] += row[variable] * change

    def _pivot(self, leaving: int, entering: int) -> None:
        old = self._rows.pop(leaving)
        coefficient = old.pop(entering)
        new = {x: ratio(-y, coefficient) for x, y in (*old.items(), (leaving, -1))}
        for row in self._rows.values():
            if entering in row:
                self._spend(2 * len(new))
                _add_to(row, new, row.pop(entering))
        self._rows[entering] = new


def _add_to(row: dict[int, Number], other: dict[int, Number], factor: Number) -> None:
    for variable, coefficient in other.items():
        total = row.get(variable, 0) + factor * coefficient
        if total:  # Integers are far quicker than fractions.
            row[variable] = total.numerator if total.denominator == 1 else total
        else:
            del row[variable]
