"""Terms that no ground clause has, for triggers to match and for the enumeration to try."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from hammer.checker.logic import BOOLEAN, Expr, parts
from hammer.checker.numbers import INTEGER, NUMBER_SORTS, numeral_value
from hammer.checker.reader.tokens import is_number
from hammer.proofs.arithmetic import Arithmetic
from hammer.search.instantiation.ground_set import GroundSet
from hammer.search.instantiation.quantified import Quantified

_FARTHEST = 20  # From 0, or from a numeral of the clauses.
_MOST_NUMERALS = 8
_DISTANCE_PER_GENERATION = 2


def ground_terms(clauses: Sequence[Quantified]) -> list[Expr]:
    atoms = [atom for clause in clauses for atom in clause.atoms]
    return [term for term in parts(atoms) if not term.free and term.head.sort != BOOLEAN]


class Seeds:
    """First the clauses' constants, then their other terms and more and more numbers."""

    def __init__(
        self,
        arithmetic: Arithmetic,
        ground: GroundSet,
        clauses: Sequence[Quantified],
        is_taken: Callable[[str], bool],
    ) -> None:
        self._arithmetic, self._ground, self._clauses = arithmetic, ground, clauses
        self._is_taken = is_taken  # Whether the problem has a symbol of this name.
        self._batches = self._all_batches()

    def sow(self) -> bool:
        """Adds the next batch that has a new term. Returns False if none is left."""
        before = len(self._ground.seeds)
        for generation, terms in self._batches:
            for term in terms:
                self._ground.seed(term, generation)
            if len(self._ground.seeds) > before:
                return True
        return False

    def _all_batches(self) -> Iterator[tuple[int, Sequence[Expr]]]:
        terms, numeral = ground_terms(self._clauses), self._arithmetic.numeral
        sorts = dict.fromkeys(x.head.sort for clause in self._clauses for x in clause.variables)
        numbers = [sort for sort in sorts if sort in NUMBER_SORTS]
        constants = [term for term in terms if not term.args] + [numeral(0, x) for x in numbers]
        inhabited = {term.head.sort for term in (*constants, *self._ground.generations)}
        yield (
            1,
            constants + [self._any(*each) for each in enumerate(sorts) if each[1] not in inhabited],
        )
        yield 1, terms
        names = (x.head.name for x in terms if x.head.sort == INTEGER and is_number(x.head.name))
        centres = list(map(numeral_value, islice(names, _MOST_NUMERALS)))
        for distance in range(1, _FARTHEST):
            near = [numeral(x, sort) for sort in numbers for x in (distance, -distance)]
            if INTEGER in numbers:
                near += [
                    numeral(x + step, INTEGER) for x in centres for step in (distance, -distance)
                ]
            yield 1 + distance // _DISTANCE_PER_GENERATION, near

    def _any(self, number: int, sort: str) -> Expr:
        """Any element will do, so a constant that nothing is known about stands for it."""
        builder = self._arithmetic.builder
        name = f"any{number}"
        while builder.premises.mentions(name) or self._is_taken(name):
            name += "_"
        return builder.bank.make(builder.bank.symbol(name, (), sort))
