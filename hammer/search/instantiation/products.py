"""Lemmas against a model in which a product of unknowns has the wrong value.

Each says that the product of two polynomials has the sign that their signs give it. Suitable pairs
yield the rules of signs, monotonicity, multiples of known bounds, and tangent planes (Cimatti and
others, Incremental Linearization, 2018).
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from hammer.checker.numbers import Monomial, Number, Polynomial, add
from hammer.proofs.arithmetic import Arithmetic, GroundClause, compares_numbers
from hammer.search.instantiation.model import Model
from hammer.search.instantiation.work import Work

_Pair = tuple[Polynomial, Polynomial]

_MOST_LEMMAS = 24  # Of one kind in one round.
_MOST_PAIRS = 1500
_MOST_BITS = 200  # Of the point of a tangent.
_HIGHEST_DEGREE = 8


class Products:
    def __init__(self, arithmetic: Arithmetic, model: Model, work: Work) -> None:
        self._arithmetic, self._model, self._work = arithmetic, model, work
        self._polynomials = polynomials = arithmetic.polynomials
        self._terms = [x for x in model.relevant if x.head.name == "$product"]
        found = (each for term in self._terms for each in polynomials.of(term) if len(each) > 1)
        self._monomials = dict.fromkeys(found)
        # Each way to write a monomial as an unknown times the rest, if the values do not fit.
        self._wrong = [
            (first, rest)
            for monomial in self._monomials
            for first, rest in _factorings(monomial)
            if self._value(monomial) != self._value(first) * self._value(rest)
        ]

    def lemmas(self, thorough: bool) -> list[GroundClause]:
        """Unless `thorough`, only those of the simplest kind that has any."""
        if not self._wrong:
            return []
        found = self._violated(self._signs())
        if thorough or not found:
            found += self._violated(self._orders())
            found += self._violated(self._multiples(1 if thorough else 0))
        if thorough or not found:
            found += self._violated(self._tangents())
        return found

    def _value(self, monomial: Monomial) -> Number:
        return self._model.total({monomial: 1})

    def _signs(self) -> Iterator[_Pair]:
        for first, rest in self._wrong:
            yield {first: 1}, {rest: 1}
        for term in self._terms:
            left, right = map(self._polynomials.of, term.args)
            if any(left) and any(right):
                yield left, right

    def _orders(self) -> Iterator[_Pair]:
        by_factor: dict[Monomial, dict[Monomial, None]] = {}
        for monomial in self._monomials:
            for first, rest in _factorings(monomial):
                by_factor.setdefault(first, {(): None})[rest] = None
                by_factor.setdefault(rest, {(): None})[first] = None
                if (
                    first < rest
                    and {_times(first, first), _times(rest, rest)} <= self._monomials.keys()
                ):
                    for sign in (1, -1):
                        both = add({first: 1}, {rest: sign})
                        yield both, both
        for common, others in by_factor.items():
            for first, second in combinations(others, 2):
                yield add({first: 1}, {second: -1}), {common: 1}

    def _multiples(self, most_new: int) -> Iterator[_Pair]:
        """Products of the model's comparisons, if they have few monomials that are not known."""
        facts: dict[Monomial, list[Polynomial]] = {}
        for atom in filter(compares_numbers, self._model.relevant):
            polynomial = self._polynomials.difference(*atom.args)
            for monomial in polynomial:
                facts.setdefault(monomial, []).append(polynomial)
        self._work.spend(len(self._model.relevant))
        for first, rest in self._wrong:
            lefts: list[Polynomial] = [{first: 1}, *facts.get(first, ())]
            rights: list[Polynomial] = [{rest: 1}, *facts.get(rest, ())]
            for left, right in product(lefts, rights):
                self._work.spend(len(left) * len(right))
                made = {_times(x, y) for x in left for y in right}
                new = [x for x in made if len(x) > 1 and x not in self._monomials]
                if len(new) <= most_new and all(len(x) <= _HIGHEST_DEGREE for x in new):
                    yield left, right

    def _tangents(self) -> Iterator[_Pair]:
        for first, rest in self._wrong:
            point = self._value(first), self._value(rest)
            if all((x.numerator * x.denominator).bit_length() <= _MOST_BITS for x in point):
                yield add({first: 1}, {(): -point[0]}), add({rest: 1}, {(): -point[1]})

    def _violated(self, pairs: Iterator[_Pair]) -> list[GroundClause]:
        found: list[GroundClause] = []
        for _, (left, right) in zip(range(_MOST_PAIRS), pairs, strict=False):
            self._work.spend(15 + 3 * len(left) * len(right))
            found += self._against(left, right)
            if len(found) >= _MOST_LEMMAS:
                break
        return found

    def _against(self, left: Polynomial, right: Polynomial) -> Iterator[GroundClause]:
        total = self._model.total
        values, whole = (total(left), total(right)), total(self._polynomials.product(left, right))
        if whole and not all(values):
            yield self._axiom("product_zero", (left, right) if values[1] else (right, left))
        for first, second in product(*([x for x in (1, -1) if x * y >= 0] for y in values)):
            sides = add({}, left, first), add({}, right, second)
            if first * second * whole < 0:
                yield self._axiom("product_nonnegative", sides)
            if first * second * whole <= 0 and all(values):
                yield self._axiom("product_positive", sides)

    def _axiom(self, name: str, sides: Sequence[Polynomial]) -> GroundClause:
        self._work.spend(60)
        sort = self._arithmetic.sort_of(sides)
        return self._arithmetic.axiom(name, *(self._arithmetic.term(side, sort) for side in sides))


def _factorings(monomial: Monomial) -> Iterator[tuple[Monomial, Monomial]]:
    for position in range(1 if len(monomial) == 2 else len(monomial)):
        if not position or monomial[position] != monomial[position - 1]:
            yield (monomial[position],), monomial[:position] + monomial[position + 1 :]


def _times(first: Monomial, second: Monomial) -> Monomial:
    return tuple(sorted(first + second))
