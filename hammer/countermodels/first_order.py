"""Searches for a finite model of a first-order problem, in the manner of MACE and Paradox.

Every inferred sort starts with one element. The clauses are grounded at the present sizes, and the
SAT solver either finds tables or says which sorts are too small. `prover/finite/` does the rest.
"""

import re
from collections.abc import Sequence
from itertools import product
from math import prod

from hammer import _prover
from hammer.checker.models.evaluation import Table
from hammer.checker.reader.tokens import is_number
from hammer.checker.typed.terms import FUNCTION, Terms
from hammer.countermodels.solver import Solver
from hammer.countermodels.structure import MOST_ENTRIES, Steps, Structure

LARGEST_SIZE = 200
MOST_NAMED_ELEMENTS = 100  # Distinct objects and numerals.
_INTEGER = re.compile("0|-?[1-9][0-9]*")
_REFINING_NANOSECONDS = 5_000_000
_CLAUSE_BYTES, _VARIABLE_BYTES = 100, 300
_NODE_WORK = 3  # To clausify a node of a formula, and infer its sort.
_MODEL_VARIABLES_PER_WORK = 8


def find_model(
    problem: _prover.Problem, options: _prover.Options, memory: int, control: _prover.Control
) -> Steps[Structure | None]:
    """The options must keep every premise and every clause."""
    figures = problem.figures()
    if figures["distinct_objects"] > MOST_NAMED_ELEMENTS:
        return None
    yield figures["size"] * _NODE_WORK
    clauses = _prover.Clausifier(problem).clauses(options, control)
    if any(len(each) > LARGEST_SIZE for each in clauses.distinct_lists().values()):
        return None
    # Numerals are plain constants, but a model in which 1 = 2 would convince nobody.
    numerals = [x for x in range(clauses.symbol_count) if is_number(clauses.symbol(x)[0])]
    if len(numerals) > MOST_NAMED_ELEMENTS or (numerals and len(problem.sorts()) > 1):
        return None  # A typed interpretation cannot name a plain numeral.
    if not all(_INTEGER.fullmatch(clauses.symbol(each)[0]) for each in numerals):
        return None  # Two of them might be meant as one number.
    sorted_clauses = _prover.SortedClauses(clauses, numerals, control)
    sizes = _Sizes(sorted_clauses.sorts(), len(clauses.sorts))
    while max(sizes.bounds, default=1) <= LARGEST_SIZE:
        grounding = _prover.Grounding(sorted_clauses, sizes.bounds, sizes.least, control)
        solver = Solver()
        assumptions = [grounding.assumption(sort) for sort in range(len(sizes.bounds))]
        found = yield from _solve(grounding, solver, assumptions, memory)
        if found:
            return _structure(problem, clauses, sorted_clauses, grounding)
        largest_first = sorted(range(len(assumptions)), key=lambda sort: -sizes.bounds[sort])
        suspects = [assumptions[sort] for sort in largest_first]
        failed = set() if found is None else (yield from solver.core(suspects))
        if not failed:
            return None
        too_small = [sort for sort, literal in enumerate(assumptions) if literal in failed]
        # Where grounding is most of the work, it pays to pass over some of the larger sizes.
        sizes.grow(too_small, leap=solver.work < grounding.work // 1000)
    return None


class _Sizes:
    """`bounds` are the sizes of the inferred sorts. No model has a declared sort below `least`.

    A smaller model fits within the bounds too, so none is lost where a size is passed over.
    """

    def __init__(self, sorts: Sequence[tuple[int, bool]], declared_count: int) -> None:
        self._sorts = sorts
        self.bounds, self.least = [1] * len(sorts), [1] * declared_count

    def grow(self, too_small: Sequence[int], leap: bool) -> None:
        """One of these sorts must grow. The smallest do, so that each gets its turn."""
        size = min(self.bounds[sort] for sort in too_small)
        first, *others = {self._sorts[sort][0] for sort in too_small}
        if not others:
            self.least[first] = max(self.least[first], size + 1)
        largest = [1] * len(self.least)
        for sort, (declared, _) in enumerate(self._sorts):
            if sort in too_small and self.bounds[sort] == size:
                self.bounds[sort] += max(1, size // 4 if leap else 1)
            largest[declared] = max(largest[declared], self.bounds[sort])
        for sort, (declared, monotonic) in enumerate(self._sorts):
            if not monotonic:
                self.bounds[sort] = largest[declared]


def _solve(
    grounding: _prover.Grounding, solver: Solver, assumptions: list[int], memory: int
) -> Steps[bool | None]:
    """Returns whether there is a model of these sizes, or None if the memory does not suffice."""
    paid = 0

    def pay(nanoseconds_ahead: int = 0) -> int:
        nonlocal paid
        before, paid = paid, max(paid, (grounding.work + nanoseconds_ahead) // 1000)
        return paid - before

    def fits() -> bool:
        size = grounding.clause_count * _CLAUSE_BYTES + grounding.variable_count * _VARIABLE_BYTES
        return size <= memory

    grounded = False
    while not grounded and fits():
        grounded = grounding.ground()
        grounding.hand_over(solver.add_clause)
        yield pay()
    while fits():
        if (model := (yield from solver.solve(assumptions))) is None:
            return False
        grounding.propose(model)
        allowance = _REFINING_NANOSECONDS
        while not grounding.refine(allowance):
            allowance *= 2
            yield pay(allowance)
        if not grounding.hand_over(solver.add_clause):
            return True
        yield pay() + len(model) // _MODEL_VARIABLES_PER_WORK
    return None


def _structure(
    problem: _prover.Problem,
    clauses: _prover.ClauseSet,
    sorted_clauses: _prover.SortedClauses,
    grounding: _prover.Grounding,
) -> Structure | None:
    """A declared sort is as large as its largest part. The other parts copy their element 0."""
    nodes, _, signature = problem.export(range(len(problem)))
    used = {sort for _, _, sort, _ in nodes}
    ranges, sizes = grounding.ranges(), {sort: 1 for sort in problem.sorts() if sort in used}
    for size, (declared, _) in zip(ranges, sorted_clauses.sorts(), strict=True):
        sizes[clauses.sorts[declared]] = max(size, sizes.get(clauses.sorts[declared], 1))
    if sum(prod(sizes[sort] for sort in sorts) for sorts, _ in signature.values()) > MOST_ENTRIES:
        return None
    numbers = {clauses.symbol(number)[0]: number for number in range(clauses.symbol_count)}
    if any(is_number(name) and name not in numbers for name in signature):
        return None  # It is only in tautologies, so nothing has kept it apart from the others.

    def table(name: str, argument_sorts: list[str]) -> Table:
        keys = product(*(range(sizes[sort]) for sort in argument_sorts))
        if (number := numbers.get(name)) is None:  # It is only in tautologies.
            return dict.fromkeys(keys, 0)
        parts = [ranges[sort] for sort in sorted_clauses.argument_sorts(number)]
        return {
            key: grounding.value(number, [x * (x < n) for x, n in zip(key, parts, strict=True)])
            for key in keys
        }

    terms, tables = Terms(lambda: None), {}
    for name, (argument_sorts, result) in signature.items():
        type_ = terms.type(result)
        for sort in reversed(argument_sorts):
            type_ = terms.type(FUNCTION, terms.type(sort), type_)
        tables[terms.constant(name, (), type_)] = table(name, argument_sorts)
    return Structure({terms.type(sort): size for sort, size in sizes.items()}, tables)
