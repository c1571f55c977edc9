"""Builds the terms and the lemmas of arithmetic. Nothing here is trusted."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from hammer.checker.clauses import literals_of
from hammer.checker.lemmas import Lemmas
from hammer.checker.logic import BOOLEAN, EQUAL, OR, Expr
from hammer.checker.numbers import (
    COMPARISONS,
    INTEGER,
    NUMBER_SORTS,
    RATIONAL,
    REAL,
    Number,
    Polynomial,
)
from hammer.checker.steps import Instantiate, Lemma, Step
from hammer.proofs.builder import ProofBuilder
from hammer.proofs.notation import digits


def _division(rounding: str, *signs: str) -> tuple[str, ...]:
    return (
        *(f"division_{rounding}", f"quotient_{rounding}_whole", f"remainder_{rounding}_small"),
        *(f"remainder_{rounding}_{sign}" for sign in ("positive", *signs)),
    )


_DIVISIONS = {"e": _division("e"), "t": _division("t", "negative"), "f": _division("f", "negative")}
# The schemas that are instantiated at the arguments of each term of an operation.
AXIOMS = {
    "$quotient": ("quotient",),
    "$to_int": ("to_int_below", "to_int_above"),
    "$to_rat": ("is_rat_cast",),
    "$floor": ("floor",),
    "$ceiling": ("ceiling",),
    "$truncate": ("truncate_positive", "truncate_negative"),
    "$round": ("round_whole", "round_near", "round_even"),
    "$abs": ("abs_positive", "abs_negative"),
    "$is_int": ("is_int_if", "is_int_only_if"),
    "$is_rat": ("is_rat_if", "is_rat_only_if"),
    **{
        f"${part}_{x}": names
        for part in ("quotient", "remainder")
        for x, names in _DIVISIONS.items()
    },
}


class GroundClause(NamedTuple):
    """Few such clauses end up in a proof, so a clause's steps are made only on demand."""

    literals: Sequence[Expr]
    derive: Callable[[], Step]


class Arithmetic:
    def __init__(self, builder: ProofBuilder) -> None:
        self.builder, self.bank = builder, builder.bank
        self.rules = Lemmas(self.bank)
        self.polynomials, self.apply = self.rules.polynomials, self.rules.apply
        self._schemas: dict[tuple[str, str], Expr] = {}
        self._stated: dict[tuple[Expr, Lemma], Step] = {}

    def is_unknown(self, term: Expr) -> bool:
        """Whether polynomials take the numeric term as it is, and do not multiply it out."""
        monomial = next(iter(self.polynomials.of(term)), ())
        return len(monomial) == 1 and self.polynomials.unknowns[monomial[0]] is term

    def numeral(self, value: Number, sort: str) -> Expr:
        if sort == REAL and value.denominator != 1:
            parts = (self.numeral(each, REAL) for each in (value.numerator, value.denominator))
            return self.apply("$quotient", *parts)
        ending = {INTEGER: "", RATIONAL: f"/{digits(value.denominator)}", REAL: ".0"}[sort]
        return self.bank.make(self.bank.symbol(digits(value.numerator) + ending, (), sort))

    def term(self, polynomial: Polynomial, sort: str) -> Expr:
        """The sort must be at least as wide as `sort_of` says."""
        summands = []
        for monomial in sorted(polynomial, key=lambda each: (not each, each)):
            unknowns = [self.polynomials.unknowns[position] for position in monomial]
            factors = [
                each if each.head.sort == sort else self.apply(f"$to_{sort[1:]}", each)
                for each in unknowns
            ]
            if polynomial[monomial] != 1 or not factors:
                factors.insert(0, self.numeral(polynomial[monomial], sort))
            summands.append(self._joined("$product", factors))
        return self._joined("$sum", summands) if summands else self.numeral(0, sort)

    def _joined(self, word: str, terms: Sequence[Expr]) -> Expr:
        return reduce(lambda left, right: self.apply(word, left, right), terms)

    def sort_of(self, polynomials: Iterable[Polynomial]) -> str:
        """The narrowest sort in which they can all be written."""
        sorts = {INTEGER}
        for polynomial in polynomials:
            for monomial, coefficient in polynomial.items():
                sorts.update(self.polynomials.unknowns[x].head.sort for x in monomial)
                sorts.add(INTEGER if coefficient.denominator == 1 else RATIONAL)
        return max(sorts, key=NUMBER_SORTS.index)

    def lemma(self, literals: Sequence[Expr], rule: str, *factors: Number) -> GroundClause:
        def derive() -> Step:
            key = self.bank.join(OR, literals), Lemma(rule, factors)
            if key not in self._stated:
                self._stated[key] = self.builder.add(*key)
            return self._stated[key]

        return GroundClause(literals, derive)

    def axiom(self, name: str, *arguments: Expr) -> GroundClause:
        """The schema's instance, with the arguments for X and Y."""
        sort = arguments[0].head.sort
        if (name, sort) not in self._schemas:
            self._schemas[name, sort] = self.rules.schema(name, sort)
        schema = self._schemas[name, sort]
        variables = sorted(self.bank.free_variables(schema), key=lambda each: each.head.name)
        substitution = dict(zip(variables, arguments, strict=True))
        literals = self.bank.substitute_all(literals_of(schema), substitution)

        def derive() -> Step:
            start = Instantiate(self.lemma(literals_of(schema), name).derive(), substitution)
            return self.builder.chain(literals, "instantiation", [start])

        return GroundClause(literals, derive)

    def axioms_of(self, term: Expr) -> list[GroundClause]:
        """The instances that give the term's operation its meaning, where polynomials do not."""
        names = AXIOMS.get(term.head.name, ())
        if names and (term.head.sort == BOOLEAN or self.is_unknown(term)):
            return [self.axiom(name, *term.args) for name in names]
        return []


def compares_numbers(atom: Expr) -> bool:
    if atom.head is EQUAL:
        return atom.args[0].head.sort in NUMBER_SORTS
    return atom.head.name in COMPARISONS
