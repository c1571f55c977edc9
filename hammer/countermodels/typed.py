"""Searches for a finite model of a problem with Boolean terms, tuples, functions or type arguments.

The engine's translation will not do, as its models need not hold all functions. So the formulas are
read as the checker reads them, and expanded. Sizes are tried from the smallest up, and only those
types grow that occur in the formulas that could not hold together.
"""

import heapq
from functools import partial
from math import prod

from hammer import _prover
from hammer.checker.logic import Invalid
from hammer.checker.models.arithmetic import TooLarge
from hammer.checker.models.evaluation import Domains, uncurried
from hammer.checker.models.problem import Formulas
from hammer.checker.typed.terms import Type
from hammer.countermodels.claims import Claims, base_types, parts_of, read_claims
from hammer.countermodels.expansion import Expansion
from hammer.countermodels.meter import Meter
from hammer.countermodels.solver import Solver
from hammer.countermodels.structure import MOST_ENTRIES, Steps, Structure
from hammer.proofs.premises import polling_bank
from hammer.reading import Problem

LARGEST_SIZE = 16
_STATEMENT_WORK, _NODE_WORK = 200, 70  # To read a statement, and a node of a formula.
_SIZES_WORK = 30


def find_model(problem: Problem, memory: int, control: _prover.Control) -> Steps[Structure | None]:
    yield len(problem.spans()) * _STATEMENT_WORK + problem.figures()["size"] * _NODE_WORK
    meter = Meter(control, memory)
    try:
        claims = yield from read_claims(Formulas(problem.texts, polling_bank(control).poll), meter)
        if problem.has_arithmetic:
            from hammer.countermodels.numeric import find_counterexample

            return (yield from find_counterexample(claims, control))
        return (yield from _search(claims, meter))
    except (Invalid, RecursionError):
        return None  # The checker could not evaluate the formulas either.


def _search(claims: Claims, meter: Meter) -> Steps[Structure | None]:
    types = claims.types
    scopes = [{types.index(x) for x in base_types(parts_of([each]))} for each in claims.formulas]
    refuted: list[dict[int, int]] = []  # Each gives some types sizes that are too small together.
    queue, seen = [(0, (1,) * len(types))], set()
    while queue:
        _, sizes = heapq.heappop(queue)
        yield _SIZES_WORK + len(refuted)
        known = next((x for x in refuted if all(sizes[at] == x[at] for at in x)), None)
        if known is None:
            try:
                found = yield from _try(claims, dict(zip(types, sizes, strict=True)), meter)
            except (TooLarge, MemoryError):
                continue
            if isinstance(found, Structure):
                return found
            known = {at: sizes[at] for formula in found for at in scopes[formula]}
            refuted.append(known)
        for at in known:
            larger = (*sizes[:at], sizes[at] + 1, *sizes[at + 1 :])
            if larger not in seen and sizes[at] < LARGEST_SIZE:
                seen.add(larger)
                heapq.heappush(queue, (sum(size * size for size in larger), larger))
    return None


def _try(claims: Claims, sizes: dict[Type, int], meter: Meter) -> Steps[Structure | list[int]]:
    """Returns a model of these sizes, or the positions of formulas that have none together."""
    domains, constants = Domains(sizes), claims.constants
    if sum(prod(map(domains.count, uncurried(x.type)[0])) for x in constants) > MOST_ENTRIES:
        raise TooLarge
    expansion, solver, literals = Expansion(claims.terms, domains, meter.spend), Solver(), []
    for formula in claims.formulas:
        literals.append((yield from meter.run(partial(expansion.implying, formula))))
    for constant in constants:
        yield from meter.run(partial(expansion.signal, constant, ()))
    yield len(expansion.circuit.clauses)
    for clause in expansion.circuit.clauses:
        solver.add_clause(clause)
    if (model := (yield from solver.solve(list(dict.fromkeys(literals))))) is None:
        return [literals.index(literal) for literal in sorted(solver.failed())]
    true = set(model)
    tables = {constant: expansion.table(constant, true) for constant in constants}
    return Structure(sizes, tables, claims.definitions, claims.goal_types)
