"""Solves literals for a numeric variable, to find the values at which a clause is likely false.

If some number makes all of a clause's linear literals false, then so does one at or next to a
bound, or halfway between two (Loos and Weispfenning, 1993).
"""

from collections.abc import Sequence
from itertools import product

from hammer.checker.clauses import complement
from hammer.checker.logic import EQUAL, NOT, Expr
from hammer.checker.numbers import (
    COMPARISONS,
    INTEGER,
    NUMBER_SORTS,
    Number,
    Polynomial,
    add,
    ratio,
)
from hammer.proofs.arithmetic import Arithmetic
from hammer.proofs.ground.congruence import atom_of


def isolate(
    arithmetic: Arithmetic, polynomial: Polynomial, variable: Expr
) -> tuple[Number, Polynomial] | None:
    """`(c, rest)` if the polynomial is `c * variable + rest`, and the rest lacks the variable."""
    unknowns, rest = arithmetic.polynomials.unknowns, dict(polynomial)
    (own,) = arithmetic.polynomials.of(variable)
    coefficient = rest.pop(own, 0)
    if not coefficient or any(unknowns[x].free & variable.free for each in rest for x in each):
        return None
    return coefficient, rest


def root(arithmetic: Arithmetic, coefficient: Number, rest: Polynomial, sort: str) -> Expr:
    """The value at which `coefficient * X + rest` is 0, or for integers the nearest above 0."""
    exact = add({}, rest, ratio(-1, coefficient))
    needed = arithmetic.sort_of([exact])
    if NUMBER_SORTS.index(needed) <= NUMBER_SORTS.index(sort):
        return arithmetic.term(exact, sort)
    if sort != INTEGER or coefficient < 0:
        return arithmetic.apply(f"$to_{sort[1:]}", arithmetic.term(exact, needed))
    below = arithmetic.apply("$to_int", arithmetic.term(add({}, exact, -1), needed))
    return arithmetic.apply("$uminus", below)


def solution(arithmetic: Arithmetic, literal: Expr, variable: Expr) -> Expr | None:
    """The term t, if the literal says just `variable != t`."""
    if literal.head is not NOT or (atom := literal.args[0]).head is not EQUAL:
        return None
    for side, other in (atom.args, reversed(atom.args)):
        if side is variable and not other.free & variable.free:
            return other
    sort = variable.head.sort
    if sort not in NUMBER_SORTS or atom.args[0].head.sort != sort:
        return None
    found = isolate(arithmetic, arithmetic.polynomials.difference(*atom.args), variable)
    if not found or (sort == INTEGER and abs(found[0]) != 1):
        return None
    return root(arithmetic, *found, sort)


def boundary_terms(arithmetic: Arithmetic, literals: Sequence[Expr], variable: Expr) -> list[Expr]:
    sort = variable.head.sort
    points: list[Expr] = []
    open_ends: dict[int, list[Polynomial]] = {1: [], -1: []}  # Lower and upper, for fractions.
    closed_ends: dict[int, list[Polynomial]] = {1: [], -1: []}
    for literal in literals:
        for polynomial, strict in _falsifying_bounds(arithmetic, literal, variable):
            if not (found := isolate(arithmetic, polynomial, variable)):
                continue
            coefficient, rest = found
            if literal.head is NOT and literal.args[0].head is EQUAL:
                return [root(arithmetic, coefficient, rest, sort)]
            if sort != INTEGER:
                ends = (open_ends if strict else closed_ends)[1 if coefficient > 0 else -1]
                ends.append(add({}, rest, ratio(-1, coefficient)))
            if sort == INTEGER or not strict:
                points.append(root(arithmetic, coefficient, rest, sort))
            if strict:
                points.append(root(arithmetic, coefficient, add(rest, {(): -1}), sort))
    for lower, upper in (
        *product(open_ends[1], open_ends[-1] + closed_ends[-1]),
        *product(closed_ends[1], open_ends[-1]),
    ):
        if lower != upper:
            points.append(root(arithmetic, -2, add(lower, upper), sort))
    return list(dict.fromkeys(points))


def _falsifying_bounds(
    arithmetic: Arithmetic, literal: Expr, variable: Expr
) -> list[tuple[Polynomial, bool]]:
    atom = atom_of(literal)
    if not atom.free & variable.free:
        return []
    if atom.head.name in COMPARISONS:
        return [arithmetic.rules.bound(complement(arithmetic.bank, literal))]
    if atom.head is not EQUAL or atom.args[0].head.sort not in NUMBER_SORTS:
        return []
    if literal.head is NOT:
        return [(arithmetic.polynomials.difference(*atom.args), False)]
    orders = (arithmetic.apply(word, *atom.args) for word in ("$less", "$greater"))
    return [arithmetic.rules.bound(order) for order in orders]
