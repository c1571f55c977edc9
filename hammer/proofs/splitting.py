"""Expresses splitting with the checker's ordinary steps.

A proposition is defined as the closure of its component: `split1 <=> ![Xs]: C`. One direction gives
the clause `C | ~split1`. The other, with Skolem constants for the `Xs`, gives `split1 | ~L` for
each literal `L` of `C`. Resolving a clause with these replaces the component by its proposition.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

from hammer.checker.clauses import complement
from hammer.checker.logic import BOOLEAN, FORALL, NOT, OR, Expr, Symbol
from hammer.checker.steps import Bind, Branch, Choice, Instantiate, Link, Resolve, Step, Use
from hammer.proofs.builder import ProofBuilder


class Component:
    """Its steps are made when first needed."""

    def __init__(self, builder: ProofBuilder, number: int, literals: Sequence[Expr]) -> None:
        bank = builder.bank
        self._builder, self._literals = builder, literals
        body = bank.join(OR, literals)
        self.variables = bank.free_variables(body)
        self._closure = bank.quantify(FORALL, self.variables, body)
        self.proposition = bank.make(self._fresh(f"split{number}", BOOLEAN))
        self.witnesses = {
            variable: bank.make(self._fresh(f"split{number}_{i}", variable.head.sort))
            for i, variable in enumerate(self.variables, 1)
        }

    @cached_property
    def assumption(self) -> Step:
        """`C | ~split`."""
        literals = [*self._literals, self._builder.bank.make(NOT, self.proposition)]
        choices: list[Choice] = [Branch(0), *(Bind(x, x) for x in self.variables)]
        return self._builder.clausify(literals, self._definition, choices)

    @cached_property
    def denials(self) -> list[Step]:
        """`~L | split` for each literal, at the witnesses."""
        builder, bank, definition = self._builder, self._builder.bank, self._definition
        choices: list[Choice] = [Branch(1)]
        if self.variables:
            symbols = [witness.head for witness in self.witnesses.values()]
            choices.append(Use(builder.skolemize(symbols, (), self._closure)[0], {}))
        return [
            builder.clausify(
                [complement(bank, literal), self.proposition],
                definition,
                [*choices, Branch(i)] if len(self._literals) > 1 else choices,
            )
            for i, literal in enumerate(bank.substitute_all(self._literals, self.witnesses))
        ]

    @cached_property
    def _definition(self) -> Step:
        return self._builder.define(self.proposition.head, (), self._closure)

    def _fresh(self, name: str, sort: str) -> Symbol:
        while self._builder.premises.mentions(name):
            name += "_"
        return self._builder.bank.symbol(name, (), sort)


def split_links(
    parent: Step, parts: Sequence[tuple[Component, bool, Mapping[Expr, Expr]]]
) -> list[Link]:
    """Each part is a component, its sign, and the parent's variable for each of its own."""
    grounding = {
        theirs: component.witnesses[own]
        for component, _, renaming in parts
        for own, theirs in renaming.items()
    }
    links: list[Link] = [Instantiate(parent, grounding)]
    for component, positive, _ in parts:
        partners = component.denials if positive else [component.assumption]
        links += [Resolve(partner, {}, 0) for partner in partners]
    return links
