"""Chooses the case split `t <= k | t >= k + 1` that excludes a fractional solution.

Splitting on single unknowns need not end if they are unbounded. So t may be a combination whose
value the equations, or the bounds that are met, fix at a fraction. Hermite's normal form finds one
(Dillig, Dillig and Aiken, Cuts from Proofs, 2009).
"""

from collections.abc import Callable, Iterator, Sequence
from math import floor

from hammer.checker.numbers import INTEGER, Monomial, Polynomial, add, ratio
from hammer.proofs.arithmetic import Arithmetic, GroundClause
from hammer.proofs.ground.simplex import Simplex

_CUT_PERIOD = 3


class Branching:
    def __init__(
        self, arithmetic: Arithmetic, simplex: Simplex, spend: Callable[[int], None]
    ) -> None:
        self._arithmetic, self._simplex, self._spend = arithmetic, simplex, spend
        self._count = 0

    def split(self) -> GroundClause | None:
        """None if every integer that has a bound has a whole value."""
        arithmetic, forms = self._arithmetic, list(self._simplex.bounded_forms())
        monomials = sorted({monomial for form, _ in forms for monomial in form})
        singles: list[Polynomial] = [
            {x: 1} for x in monomials if arithmetic.polynomials.is_integer(x)
        ]
        fractional = list(filter(self._is_fractional, singles))
        if not fractional:
            return None
        self._count += 1
        least = 1 if self._count % _CUT_PERIOD == 0 else 2
        tight = [form for count in (2, 1) for form, met in forms if met == count >= least]
        single = fractional[self._count % len(fractional)]
        form = next(filter(self._is_fractional, self._fixed_combinations(tight)), single)
        term, below = arithmetic.term(form, INTEGER), floor(self._simplex.value(form))
        cases = [
            arithmetic.apply("$lesseq", term, arithmetic.numeral(below, INTEGER)),
            arithmetic.apply("$greatereq", term, arithmetic.numeral(below + 1, INTEGER)),
        ]
        return arithmetic.lemma(cases, "farkas", 1, 1)

    def _is_fractional(self, form: Polynomial) -> bool:
        return self._simplex.value(form).denominator != 1

    def _fixed_combinations(self, forms: Sequence[Polynomial]) -> Iterator[Polynomial]:
        """Whole combinations of integers whose values follow from those of the forms."""
        rows = self._without_fractions(forms)
        # The rows are kept in terms of new unknowns, which are whole just if the old ones are.
        meanings: dict[Monomial, Polynomial] = {x: {x: 1} for row in rows for x in row}
        for position, row in enumerate(rows):
            while len(columns := [x for x in row if x in meanings]) > 1:
                self._spend(2 * len(columns) * len(rows))
                pivot = min(columns, key=lambda x, row=row: abs(row[x]))  # type: ignore[misc]
                for column in (x for x in columns if x != pivot):
                    times = row[column] // row[pivot]
                    meanings[pivot] = add(meanings[pivot], meanings[column], times)
                    for later in (x for x in rows[position:] if pivot in x):
                        later[column] = later.get(column, 0) - times * later[pivot]
                        if not later[column]:
                            del later[column]
            if columns:
                yield meanings.pop(columns[0])

    def _without_fractions(self, forms: Sequence[Polynomial]) -> list[Polynomial]:
        """Eliminates the unknowns that need not be whole."""
        is_integer = self._arithmetic.polynomials.is_integer
        pending, rows = [dict(form) for form in reversed(forms)], []
        while pending:
            self._spend(len(pending))
            row = pending.pop()
            if real := next((x for x in row if not is_integer(x)), None):
                pending = [
                    add(each, row, -ratio(each[real], row[real])) if real in each else each
                    for each in pending
                ]
            else:
                rows.append(row)
        return rows
