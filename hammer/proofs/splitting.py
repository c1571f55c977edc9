"""Expresses splitting with the checker's ordinary steps.

A proposition is defined as the closure of its component: `split1 <=> ![Xs]: C`. One direction gives
the clause `C | ~split1`. The other, with Skolem constants for the `Xs`, gives `split1 | ~L` for
each literal `L` of `C`. Resolving a clause with these replaces the component by its proposition.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

from hammer.checker.clauses import complement
from hammer.checker.logic import BOOLEAN, FORALL, IMPLIES, NOT, OR, Bank, Expr, Symbol, strip
from hammer.checker.steps import (
    Bind,
    Branch,
    Choice,
    Clausify,
    Definition,
    Instantiate,
    Link,
    Resolve,
    Skolem,
    Step,
    Use,
)
from hammer.proofs.builder import ProofBuilder

_PREFIX = "split"  # Of the name of a proposition. The number of its component follows.


class Component:
    """Its steps are made when first needed."""

    def __init__(self, builder: ProofBuilder, number: int, literals: Sequence[Expr]) -> None:
        bank = builder.bank
        self._builder, self._literals = builder, literals
        body = bank.join(OR, literals)
        self.variables = bank.free_variables(body)
        self._closure = bank.quantify(FORALL, self.variables, body)
        self.proposition = bank.make(self._fresh(f"{_PREFIX}{number}", BOOLEAN))
        self.witnesses = {
            variable: bank.make(self._fresh(f"{_PREFIX}{number}_{i}", variable.head.sort))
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


# Of one component: its variables, their Skolem constants, and `C | ~split` if the proof has it.
Witnesses = tuple[tuple[Expr, ...], tuple[Expr, ...], list[Step]]


def find_witnesses(bank: Bank, steps: Sequence[Step]) -> list[Witnesses]:
    """Of each component in a checked proof, by number. A printed proof has only its steps."""
    assumptions: dict[Step, list[Step]] = {}
    found: dict[int, Witnesses] = {}
    for step in steps:
        match step.reason:
            case Clausify(parent, (Branch(0), *_)):
                assumptions.setdefault(parent, []).append(step)
            case Clausify(
                Step(_, formula, Definition(symbol)) as parent,
                (Branch(1), Use(Step(_, axiom, Skolem(symbols)), _), *_),
            ) if (number := _number(symbol)) is not None and axiom.head is IMPLIES:
                closure = formula.args[1]
                variables = tuple(strip(FORALL, closure)[0])
                sorts = [variable.head.sort for variable in variables]
                if axiom.args[1] is closure and sorts == [each.sort for each in symbols]:
                    constants = tuple(map(bank.make, symbols))
                    found[number] = (variables, constants, assumptions.setdefault(parent, []))
    return [found[number] for number in sorted(found)]


def _number(proposition: Symbol) -> int | None:
    digits = proposition.name.removeprefix(_PREFIX).rstrip("_")
    return int(digits) if digits.isdecimal() and len(digits) <= 10 else None
