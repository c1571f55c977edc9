"""A clause with variables, and the special cases of it that need fewer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

from hammer.checker.logic import EQUAL, NOT, Expr
from hammer.checker.numbers import INTEGER, NUMBER_SORTS
from hammer.checker.steps import Instantiate, Link, Reflexivity, Step
from hammer.proofs.arithmetic import Arithmetic, GroundClause
from hammer.proofs.ground.congruence import atom_of
from hammer.search.instantiation.bounds import boundary_terms, solution
from hammer.search.instantiation.triggers import candidates, covered


class Quantified:
    """The instance of an input clause under `substitution`, without its literals `t != t`."""

    def __init__(
        self,
        arithmetic: Arithmetic,
        literals: Sequence[Expr],
        source: Callable[[], Step],
        substitution: Mapping[Expr, Expr],
    ) -> None:
        self._arithmetic, self._bank = arithmetic, arithmetic.bank
        self._source, self._substitution = source, substitution
        self.literals = [literal for literal in literals if not _is_absurd(literal)]
        self.atoms = [atom_of(literal) for literal in self.literals]
        free = (each for atom in self.atoms for each in self._bank.free_variables(atom))
        self.variables = list(dict.fromkeys(free))
        self.used: set[tuple[Expr, ...]] = set()  # The terms of the instances that were made.

    @cached_property
    def candidates(self) -> list[Expr]:
        """The terms that could be in a trigger."""
        return candidates(self.atoms)

    @cached_property
    def signed(self) -> list[tuple[Expr, bool]]:
        """Small atoms come first, as they are the quickest to show that an instance is true."""
        pairs = [(atom_of(literal), literal.head is not NOT) for literal in self.literals]
        return sorted(pairs, key=lambda pair: pair[0].size)

    def at(self, values: Mapping[Expr, Expr]) -> "Quantified":
        bank, earlier = self._bank, self._substitution
        composed = dict(zip(earlier, bank.substitute_all([*earlier.values()], values), strict=True))
        literals = bank.substitute_all(self.literals, values)
        return Quantified(self._arithmetic, literals, self._source, {**values, **composed})

    def instance(self, terms: Sequence[Expr]) -> GroundClause:
        values = dict(zip(self.variables, terms, strict=True))
        literals = [
            x for x in self._bank.substitute_all(self.literals, values) if not _is_absurd(x)
        ]

        def derive() -> Step:
            source, substitution = self._source(), self.at(values)._substitution
            links: list[Link] = [Instantiate(source, substitution), Reflexivity()]
            return self._arithmetic.builder.chain(literals, "instantiation", links)

        return GroundClause(literals, derive)

    def solved(self) -> "Quantified":
        """An equivalent clause, in which no literal says `X != t`."""
        clause = self
        while values := clause._solution():
            clause = clause.at(values)
        return clause

    def _solution(self) -> dict[Expr, Expr]:
        denied = [x for x in self.literals if x.head is NOT and x.args[0].head is EQUAL]
        if not denied:
            return {}
        triggers = covered(self.candidates)
        # Solving for a variable that a trigger binds would put arithmetic into the trigger.
        for variable in sorted(self.variables, key=lambda each: bool(each.free & triggers)):
            for literal in denied:
                if literal.free & variable.free and (
                    term := solution(self._arithmetic, literal, variable)
                ):
                    return {variable: term}
        return {}

    def loose_numbers(self) -> list[Expr]:
        """The numeric variables that no trigger can bind."""
        triggers = covered(self.candidates)
        return [x for x in self.variables if x.head.sort in NUMBER_SORTS and not x.free & triggers]

    def at_bounds(self, variable: Expr) -> Iterator["Quantified"]:
        for term in boundary_terms(self._arithmetic, self.literals, variable):
            yield self.at({variable: term}).solved()

    def without_loose_numbers(self) -> Iterator["Quantified"]:
        """Its cases at the bounds of those variables, or at 0 for one that has no bound."""
        loose = sorted(self.loose_numbers(), key=lambda each: each.head.sort == INTEGER)
        if not loose:
            yield self
            return
        zero = self._arithmetic.numeral(0, loose[0].head.sort)
        for case in list(self.at_bounds(loose[0])) or [self.at({loose[0]: zero})]:
            yield from case.without_loose_numbers()


def _is_absurd(literal: Expr) -> bool:
    atom = atom_of(literal)
    return atom is not literal and atom.head is EQUAL and atom.args[0] is atom.args[1]
