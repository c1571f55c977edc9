"""The part of a model of the ground clauses that makes them true, indexed for matching.

Terms are compared by their values, so matching is modulo the model's equalities, and modulo
arithmetic too.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from hammer.checker.logic import BOOLEAN, EQUAL, Expr, Symbol
from hammer.checker.numbers import NUMBER_SORTS, Monomial, Number, Polynomial, ratio
from hammer.proofs.arithmetic import Arithmetic
from hammer.search.instantiation.ground_set import GroundSet
from hammer.search.instantiation.solver import GroundSolver
from hammer.search.instantiation.work import Work

Value = Any  # A truth value, a number, or the number of a class of terms.

_COMPUTED: dict[str, Callable[..., Value]] = {
    "=": operator.eq,
    "$less": operator.lt,
    "$lesseq": operator.le,
    "$greater": operator.gt,
    "$greatereq": operator.ge,
    "$sum": operator.add,
    "$difference": operator.sub,
    "$uminus": operator.neg,
    "$product": operator.mul,
    "$to_real": operator.pos,
}
_WORK_PER_TERM = 8


class Application(NamedTuple):
    term: Expr
    arguments: tuple[Value, ...]
    generation: int


class Model:
    def __init__(
        self, arithmetic: Arithmetic, solver: GroundSolver, ground: GroundSet, work: Work
    ) -> None:
        self._arithmetic, self._solver, self._ground, self._work = arithmetic, solver, ground, work
        self._values: dict[Expr, Value] = {}
        self._monomials: dict[Monomial, Number] = {(): 1}
        self._results: dict[tuple[Symbol, tuple[Value, ...]], Value] = {}
        self._table: dict[tuple[Symbol, tuple[Value, ...]], Value] = {}  # Of relevant terms.
        self._by_argument: dict[tuple[Symbol, int], dict[Value, list[Application]]] = {}
        self.relevant: dict[Expr, Value] = {}
        # Of terms with equal heads and arguments, these hold only the first.
        self.by_head: defaultdict[Symbol, list[Application]] = defaultdict(list)
        self.by_value: defaultdict[tuple[Symbol, Value], list[Application]] = defaultdict(list)
        self.domains: defaultdict[str, dict[Value, Expr]] = defaultdict(dict)  # Oldest terms.
        self.newest = 0  # The last generation.
        self.unknown_terms = 0  # `evaluate` counts here the applications that the model lacks.

    def take_needed(self) -> None:
        """Makes one true literal of each clause relevant, if possible one that is so already."""
        relevant, value = self.relevant, self.value
        self._work.spend(2 * len(self._ground.signed))
        for clause in self._ground.signed:
            for atom, sign in clause:
                if atom in relevant and relevant[atom] == sign:
                    break
            else:
                for atom, sign in clause:
                    if value(atom) == sign:
                        self._take(atom)
                        break
        for term in self._ground.seeds:
            self._take(term)

    def take_all(self) -> None:
        for term in self._ground.generations:
            self._take(term)

    def _take(self, term: Expr) -> None:
        if term in self.relevant:
            return
        for argument in term.args:
            self._take(argument)
        head, value = term.head, self.value(term)
        self.relevant[term] = value
        if head.sort == BOOLEAN and head.name in _COMPUTED:
            return
        key = head, tuple([self._values[argument] for argument in term.args])
        if key not in self._table:
            self._table[key] = value
            application = Application(term, key[1], self._ground.generations[term])
            self.newest = max(self.newest, application.generation)
            self.by_head[head].append(application)
            self.by_value[head, value].append(application)
            self.domains[head.sort].setdefault(value, term)
            if self._by_argument:
                self._by_argument.clear()

    def with_argument(self, head: Symbol, position: int) -> Mapping[Value, list[Application]]:
        if (head, position) not in self._by_argument:
            index = self._by_argument[head, position] = {}
            for application in self.by_head[head]:
                index.setdefault(application.arguments[position], []).append(application)
        return self._by_argument[head, position]

    def value(self, term: Expr) -> Value:
        """Of a ground term or atom."""
        value = self._values.get(term)
        if value is None:
            self._work.spend(_WORK_PER_TERM)
            head = term.head
            if head.sort in NUMBER_SORTS and not self._arithmetic.is_unknown(term):
                value = self.total(self._arithmetic.polynomials.of(term))
            else:
                arguments = tuple([self.value(argument) for argument in term.args])
                if head.name in _COMPUTED:
                    value = _COMPUTED[head.name](*arguments)
                elif (value := self._results.get((head, arguments))) is None:
                    value = self._results[head, arguments] = self._solver.value(term)
            self._values[term] = value
        return value

    def total(self, polynomial: Polynomial) -> Number:
        """The solver takes a product of unknowns for one more unknown, and so does this."""
        total: Number = 0
        for monomial, coefficient in polynomial.items():
            if monomial not in self._monomials:
                first = self._arithmetic.polynomials.unknowns[monomial[0]]
                is_product = len(monomial) > 1
                value = self._solver.value(monomial) if is_product else self.value(first)
                self._monomials[monomial] = value
            total += coefficient * self._monomials[monomial]
        return total

    def evaluate(self, pattern: Expr, values: Mapping[Expr, Value]) -> Value:
        """The value of an instance, from those of its variables. None if no relevant term tells."""
        if pattern in values:
            return values[pattern]
        if pattern in self.relevant:
            return self.relevant[pattern]
        head = pattern.head
        arguments = tuple([self.evaluate(argument, values) for argument in pattern.args])
        if None not in arguments:
            if (value := self._table.get((head, arguments))) is not None:
                return value
            if head.name in _COMPUTED:
                return _COMPUTED[head.name](*arguments)
            if not arguments and head.sort in NUMBER_SORTS and not head.name[0].isalpha():
                return self.value(pattern)
            if head.name == "$quotient" and arguments[1]:
                return ratio(*arguments)
        self.unknown_terms += head is not EQUAL and head.name not in _COMPUTED
        return None
