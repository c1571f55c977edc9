"""Axioms that introduce symbols: definitions and Skolem's choice axioms.

Any model of the cited formulas and of the earlier axioms extends to a model of the next one,
because its symbols are new to all of them. So if the axioms lead to $false, the problem has no
model.
"""

from collections.abc import Callable, Sequence

from hammer.checker.logic import (
    EXISTS,
    FORALL,
    IFF,
    IMPLIES,
    Bank,
    Expr,
    Invalid,
    Symbol,
    parts,
    strip,
)


class Extension:
    """The axioms of one proof, taken in order. `claim` raises unless a name is free."""

    def __init__(self, bank: Bank, claim: Callable[[str], None]) -> None:
        self._bank, self._claim = bank, claim
        self._seen: set[Expr] = set()
        self._taken: set[str] = set()

    def define(self, symbol: Symbol, axiom: Expr) -> None:
        arguments, left, right = _open(axiom, IFF)
        if left.head is not symbol or list(left.args) != arguments:
            raise Invalid(f"its left side is not {symbol.name} of the quantified variables")
        self._introduce((symbol,), right)

    def choose(self, symbols: Sequence[Symbol], axiom: Expr) -> None:
        arguments, left, right = _open(axiom, IMPLIES)
        terms = [self._bank.make(symbol, *arguments) for symbol in symbols]
        if self._witnessed(EXISTS, left, terms) is right:
            self._introduce(symbols, left)
        elif self._witnessed(FORALL, right, terms) is left:
            self._introduce(symbols, right)
        else:
            raise Invalid("neither side is the other with Skolem terms for its variables")

    def _witnessed(self, quantifier: Symbol, formula: Expr, terms: list[Expr]) -> Expr | None:
        witnesses = {}
        for term in terms:
            if formula.head is not quantifier or formula.args[0].head.sort != term.head.sort:
                return None
            variable, formula = formula.args
            witnesses[variable] = term
        return self._bank.substitute(formula, witnesses)

    def _introduce(self, symbols: Sequence[Symbol], meaning: Expr) -> None:
        self._taken.update(part.head.name for part in parts((meaning,), self._seen))
        for symbol in symbols:
            name = symbol.name
            # Variables, connectives, numerals and distinct objects have a meaning already.
            plain = symbol is self._bank.symbol(name, symbol.argument_sorts, symbol.sort)
            if not plain or not (name[:1].islower() or name[:1] == "'"):
                raise Invalid(f"{name} cannot be introduced")
            self._claim(name)
            if name in self._taken:
                raise Invalid(f"{name} is not fresh: this or an earlier axiom relies on it")
            self._taken.add(name)


def _open(axiom: Expr, connective: Symbol) -> tuple[list[Expr], Expr, Expr]:
    arguments, body = strip(FORALL, axiom)
    if axiom.free:
        raise Invalid("it has a free variable that is not an argument of the new symbol")
    if len(set(arguments)) != len(arguments):
        raise Invalid("it quantifies a variable twice")
    if body.head is not connective:
        raise Invalid(f"its main connective is not {connective.name}")
    return arguments, body.args[0], body.args[1]
