"""Checks the clauses that have no parents, because they hold in every model of arithmetic.

docs/reference/proof-format.md gives the rules.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, gcd, lcm

from hammer.checker.clauses import complement, literals_of
from hammer.checker.logic import EQUAL, NOT, OR, Bank, Expr, Invalid
from hammer.checker.numbers import (
    COMPARISONS,
    INTEGER,
    NUMBER_SORTS,
    Number,
    Polynomial,
    Polynomials,
    add,
    is_interpreted,
    operation_type,
    ratio,
)
from hammer.checker.reader.syntax import Tree, parse_formula
from hammer.checker.reader.tokens import Tokens, is_variable
from hammer.checker.steps import Lemma

# X and Y have any one sort of numbers, and so have the numerals. `whole(X)` is `$to_int(X)` cast
# back to that sort, and `widened(X)` is X cast to the sort of its quotients. Nothing is said of
# division by 0, whose result is unknown.
SCHEMAS = {
    "trichotomy": "X = Y | $less(X,Y) | $less(Y,X)",
    "product_positive": "$lesseq(X,0) | $lesseq(Y,0) | $less(0,$product(X,Y))",
    "product_nonnegative": "$less(X,0) | $less(Y,0) | $lesseq(0,$product(X,Y))",
    "product_zero": "X != 0 | $product(X,Y) = 0",
    "quotient": "Y = 0 | $product(widened(Y),$quotient(X,Y)) = widened(X)",
    "to_int_below": "$lesseq(whole(X),X)",
    "to_int_above": "$less(X,$sum(whole(X),1))",
    "floor": "$floor(X) = whole(X)",
    "ceiling": "$ceiling(X) = $uminus(whole($uminus(X)))",
    "truncate_positive": "$less(X,0) | $truncate(X) = $floor(X)",
    "truncate_negative": "$less(0,X) | $truncate(X) = $ceiling(X)",
    "round_whole": "$is_int($round(X))",
    "round_near": "$lesseq($product(2,$abs($difference($round(X),X))),1)",
    "round_even": "$less($product(2,$abs($difference($round(X),X))),1)"
    " | $remainder_e($round(X),2) = 0",
    "abs_positive": "$less(X,0) | $abs(X) = X",
    "abs_negative": "$less(0,X) | $abs(X) = $uminus(X)",
    "is_int_if": "X != whole(X) | $is_int(X)",
    "is_int_only_if": "~$is_int(X) | X = whole(X)",
    "is_rat_if": "$to_real(X) != $to_real($to_rat(X)) | $is_rat(X)",
    "is_rat_only_if": "~$is_rat(X) | $to_real(X) = $to_real($to_rat(X))",
    "is_rat_cast": "$is_rat($to_real($to_rat(X)))",
    **{
        f"division_{x}": f"Y = 0 | X = $sum($product(Y,$quotient_{x}(X,Y)),$remainder_{x}(X,Y))"
        for x in "etf"
    },
    **{f"quotient_{x}_whole": f"Y = 0 | $is_int($quotient_{x}(X,Y))" for x in "etf"},
    **{f"remainder_{x}_small": f"Y = 0 | $less($abs($remainder_{x}(X,Y)),$abs(Y))" for x in "etf"},
    "remainder_e_positive": "Y = 0 | $lesseq(0,$remainder_e(X,Y))",
    "remainder_t_positive": "Y = 0 | $less(X,0) | $lesseq(0,$remainder_t(X,Y))",
    "remainder_t_negative": "Y = 0 | $less(0,X) | $lesseq($remainder_t(X,Y),0)",
    "remainder_f_positive": "$lesseq(Y,0) | $lesseq(0,$remainder_f(X,Y))",
    "remainder_f_negative": "$lesseq(0,Y) | $lesseq($remainder_f(X,Y),0)",
}
_NUMERAL_ENDINGS = dict(zip(NUMBER_SORTS, ("", "/1", ".0"), strict=True))


class Lemmas:
    def __init__(self, bank: Bank) -> None:
        self._bank = bank
        self.polynomials = Polynomials(bank.poll)

    def require(self, clause: Expr, lemma: Lemma) -> None:
        """Raises `Invalid` unless the lemma's rule gives the clause."""
        literals = literals_of(clause)
        if lemma.rule == "farkas":
            holds = self.refutes([complement(self._bank, x) for x in literals], lemma.factors)
        elif lemma.rule == "ring":
            holds = _is_numeric_equation(clause) and not self.polynomials.difference(*clause.args)
        elif lemma.rule == "excluded_middle":
            holds = len(literals) == 2 and literals[1] is complement(self._bank, literals[0])
        elif lemma.rule in SCHEMAS:
            sorts = [variable.head.sort for variable in self._bank.free_variables(clause)]
            holds = any(clause is self.schema(lemma.rule, x) for x in NUMBER_SORTS if x in sorts)
        else:
            raise Invalid(f"{lemma.rule} is no rule of arithmetic")
        if not holds:
            raise Invalid(f"{lemma.rule} does not give this clause")

    def refutes(self, literals: Sequence[Expr], factors: Sequence[Number]) -> bool:
        """Whether the literals, times the factors, add up to a false comparison of numbers."""
        if len(literals) != len(factors):
            raise Invalid("it needs one factor for each literal")
        if not all(isinstance(factor, int | Fraction) for factor in factors):
            raise Invalid("a factor is not an exact number")  # A float would round the sum.
        total: Polynomial = {}
        is_strict = False
        for literal, factor in zip(literals, factors, strict=True):
            self._bank.poll()
            if factor:
                polynomial, strict = self.bound(literal, factor < 0)
                total, is_strict = add(total, polynomial, max(factor, -factor)), is_strict or strict
        constant = total.pop((), 0)
        return not total and (constant < 0 or (constant == 0 and is_strict))

    def bound(self, literal: Expr, reverse: bool = False) -> tuple[Polynomial, bool]:
        """A polynomial that the literal shows to be at least 0, and whether it is even above 0.

        `s = t` gives `s - t`, or `t - s` in reverse. A bound on integers is rounded.
        """
        negative = literal.head is NOT
        atom = literal.args[0] if negative else literal
        name = atom.head.name
        if _is_numeric_equation(atom) and not negative:
            swapped, strict = reverse, False
        elif name in COMPARISONS and is_interpreted(atom.head) and not reverse:
            swapped, strict = name.startswith("$less") != negative, name.endswith("eq") == negative
        else:
            raise Invalid("a literal with a factor is no comparison, or its factor is negative")
        polynomial = self.polynomials.difference(*(atom.args[::-1] if swapped else atom.args))
        constant = polynomial.pop((), 0)
        if polynomial and all(map(self.polynomials.is_integer, polynomial)):
            # The rest is a multiple of `unit`, so the constant may move down to one as well.
            values = polynomial.values()
            unit = ratio(gcd(*(x.numerator for x in values)), lcm(*(x.denominator for x in values)))
            steps = ratio(constant, unit)
            constant, strict = unit * (-floor(-steps) - 1 if strict else floor(steps)), False
        return add(polynomial, {(): constant}), strict

    def schema(self, name: str, sort: str) -> Expr:
        """The axiom's clause, for this sort of numbers."""
        tree = parse_formula(Tokens(f"{SCHEMAS[name]}).".encode(), 0, self._bank.poll), "cnf")
        return self._built(tree.children[0], sort)

    def _built(self, tree: Tree, sort: str) -> Expr:
        bank, label = self._bank, tree.label
        args = [self._built(child, sort) for child in tree.children]
        if is_variable(label):
            return bank.variable(f"{label}_{sort[1:]}", sort)
        if not args:
            return bank.make(bank.symbol(label + _NUMERAL_ENDINGS[sort], (), sort))
        if label in ("|", "~", "="):
            return bank.make({"|": OR, "~": NOT, "=": EQUAL}[label], *args)
        if label == "!=":
            return bank.make(NOT, bank.make(EQUAL, *args))
        if label in ("whole", "widened") and sort == INTEGER:
            return args[0] if label == "whole" else self.apply("$to_rat", *args)
        if label == "whole":
            return self.apply(f"$to_{sort[1:]}", self.apply("$to_int", *args))
        return args[0] if label == "widened" else self.apply(label, *args)

    def apply(self, word: str, *args: Expr) -> Expr:
        symbol = self._bank.symbol(word, *operation_type(word, args[0].head.sort))
        return self._bank.make(symbol, *args)


def _is_numeric_equation(atom: Expr) -> bool:
    return atom.head is EQUAL and atom.args[0].head.sort in NUMBER_SORTS
