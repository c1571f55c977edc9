"""Derives the input clauses of a search from the problem's formulas, in the checker's steps.

The native clausifier keeps a recipe per formula (its quantifier moves and fresh symbols) and the
choices that led to each clause. This module only translates those that a proof needs.
"""

from functools import cached_property

from hammer import _prover
from hammer.checker.clauses import literals_of
from hammer.checker.logic import BOOLEAN, EQUAL, NOT, Expr, Symbol
from hammer.checker.steps import Bind, Branch, Choice, Clausify, Instantiate, Pair, Step, Use
from hammer.proofs.builder import ProofBuilder
from hammer.proofs.clausification_unfolding import Unfolding
from hammer.proofs.premises import written_name


class Clausification:
    """Adds the steps for clauses of one set to one builder, each step once."""

    def __init__(self, builder: ProofBuilder, clauses: _prover.ClauseSet) -> None:
        self._builder, self._clauses = builder, clauses
        self._sorts = clauses.sorts
        self._steps: dict[int, Step] = {}
        self._recipes: dict[int, _Recipe] = {}
        self._symbols: dict[int, tuple[Symbol, list[str]]] = {}
        self._unfolding = None
        if record := clauses.unfolding:
            self._before = Clausification(builder, record.before)
            self._unfolding = Unfolding(builder, record, self._before.step)

    def step(self, index: int) -> Step:
        """The step whose formula is exactly that clause, with the builder's variables."""
        if index not in self._steps:
            self._steps[index] = self._derive(index)
        return self._steps[index]

    @cached_property
    def distinct_lists(self) -> dict[int, dict[Expr, int]]:
        """For each sample clause, the constants of its list with their positions."""
        make = self._builder.bank.make
        return {
            sample: {make(self._symbol(each)[0]): i for i, each in enumerate(constants)}
            for sample, constants in self._clauses.distinct_lists().items()
        }

    def pair(self, sample: int, disequation: Expr) -> Step:
        """The step for another pair of the distinct list that has this sample clause."""
        if self._unfolding:
            return self._before.pair(self._unfolding.origins[sample], disequation)
        sides, reason = disequation.args[0].args, self.step(sample).reason
        if not isinstance(reason, Clausify):
            return self._builder.distinct_objects(*sides)
        pair = Pair(*sorted(self.distinct_lists[sample][side] for side in sides))
        return self._builder.clausify([disequation], reason.parent, [*reason.choices[:-1], pair])

    def literals(self, index: int) -> list[Expr]:
        return [self._literal(*literal) for literal in self._clauses.literals(index)]

    def _derive(self, index: int) -> Step:
        if self._unfolding and self._unfolding.has_definitions:
            return self._unfolding.step(index)
        literals = self.literals(index)
        if self._unfolding:
            return self._instance(self._before.step(self._unfolding.origins[index]), literals)
        extraction = self._clauses.extraction(index)
        if extraction is None:
            return self._builder.distinct_objects(*literals[0].args[0].args)
        part, definition, hints, binds = extraction
        if part not in self._recipes:
            self._recipes[part] = _Recipe(self._builder, self._clauses, part, index)
        recipe = self._recipes[part]
        parent = recipe.start if definition is None else recipe.introduce(definition)
        return self._builder.clausify(literals, parent, recipe.choices(hints, binds))

    def _instance(self, parent: Step, literals: list[Expr]) -> Step:
        values: dict[Expr, Expr] = {}
        seen: set[Expr] = set()
        pairs = list(zip(literals_of(parent.formula), literals, strict=True))
        while pairs:
            pattern, term = pairs.pop()
            if pattern.is_variable and pattern is not term:
                values[pattern] = term
            elif pattern not in seen:
                seen.add(pattern)
                pairs += zip(pattern.args, term.args, strict=True)
        if not values:
            return parent
        return self._builder.chain(literals, "instantiation", [Instantiate(parent, values)])

    def _literal(self, positive: bool, heads: list[int]) -> Expr:
        builder = self._builder
        # Read backwards, a symbol finds its arguments on the stack. It gives variables their sorts.
        stack: list[Expr | int] = []
        for head in reversed(heads):
            if head < 0:
                stack.append(~head)
                continue
            symbol, sorts = self._symbol(head)
            arguments = [(stack.pop(), sort) for sort in sorts]
            terms = [
                builder.variable(x, sort) if isinstance(x, int) else x for x, sort in arguments
            ]
            stack.append(atom := builder.bank.make(symbol, *terms))
        return atom if positive else builder.bank.make(NOT, atom)

    def _symbol(self, index: int) -> tuple[Symbol, list[str]]:
        if index not in self._symbols:
            name, kind, _, result, arguments = self._clauses.symbol(index)
            name, sorts = written_name(name), [self._sorts[sort] for sort in arguments]
            sort = self._sorts[result] if kind == "function" else BOOLEAN
            symbol = EQUAL if kind == "equality" else self._builder.bank.symbol(name, sorts, sort)
            self._symbols[index] = symbol, sorts
        return self._symbols[index]


class _Recipe:
    """The steps that the clauses of one formula share."""

    def __init__(
        self, builder: ProofBuilder, clauses: _prover.ClauseSet, part: int, clause: int
    ) -> None:
        self._builder = builder
        negated, moves, variables, self._places, self._fresh, self._rows = clauses.recipe(part)
        source = builder.negated_conjecture() if negated else builder.input(clauses.source(clause))
        self.start = builder.miniscope(source, moves)
        self._variables = [builder.bank.variable(name, sort) for name, sort in variables]
        self._subformulas: dict[int, Expr] = {}
        self._introduced: dict[int, Step] = {}

    def choices(self, hints: list[tuple[str, int, int]], binds: list[int]) -> list[Choice]:
        numbers = {bind: number for number, bind in enumerate(binds)}
        choices: list[Choice] = []
        substitution: dict[Expr, Expr] = {}
        bind_count = 0
        for kind, first, second in hints:
            if kind == "branch":
                choices.append(Branch(first))
            elif kind == "pair":
                choices.append(Pair(first, second))
            elif kind == "bind":
                term = variable = self._variables[first]  # Any term does if the clause lacks it.
                if bind_count in numbers:
                    term = self._builder.variable(numbers[bind_count], variable.head.sort)
                choices.append(Bind(variable, term))
                bind_count += 1
            elif kind == "use":
                substitution = {}
                choices.append(Use(self.introduce(first), substitution))
            else:
                substitution[self._variables[first]] = self._skolem_term(second)
        return choices

    def introduce(self, wanted: int) -> Step:
        """A Skolem axiom or a definition, after the Skolem axioms whose symbols it uses."""
        missing, stack = set(), [wanted]
        while stack:
            index = stack.pop()
            if index not in missing and index not in self._introduced:
                missing.add(index)
                stack.extend(self._fresh[skolem][2] for _, skolem in self._rows[index][1])
        for index in sorted(missing):
            self._introduced[index] = self._axiom(index)
        return self._introduced[wanted]

    def _axiom(self, index: int) -> Step:
        node, witnesses, _, first, count = self._rows[index]
        terms = {self._variables[each]: self._skolem_term(skolem) for each, skolem in witnesses}
        subject = self._builder.bank.substitute(self._subformula(node), terms)
        symbols = [self._symbol(fresh) for fresh in range(first, first + count)]
        if symbols[0].sort == BOOLEAN:
            return self._builder.define(symbols[0], self._arguments(first), subject)
        return self._builder.skolemize(symbols, self._arguments(first), subject)[0]

    def _arguments(self, fresh: int) -> list[Expr]:
        return [self._variables[each] for each in self._rows[self._fresh[fresh][2]][2]]

    def _symbol(self, fresh: int) -> Symbol:
        name, sort, _ = self._fresh[fresh]
        sorts = [variable.head.sort for variable in self._arguments(fresh)]
        return self._builder.bank.symbol(name, sorts, sort)

    def _skolem_term(self, fresh: int) -> Expr:
        return self._builder.bank.make(self._symbol(fresh), *self._arguments(fresh))

    def _subformula(self, node: int) -> Expr:
        way_down = []
        while node not in self._subformulas and (parent := self._places[node][0]) is not None:
            way_down.append(node)
            node = parent
        found = self._subformulas.get(node, self.start.formula)
        for node in reversed(way_down):
            found = self._subformulas[node] = found.args[self._places[node][1]]
        return found
