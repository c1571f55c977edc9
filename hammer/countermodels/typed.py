"""Searches for a finite model of a problem with Boolean terms, tuples, functions or type arguments.

The engine's translation will not do, as its models need not hold all functions. So the formulas are
read as the checker reads them, and expanded. Sizes are tried from the smallest up, and only those
types grow that occur in the formulas that could not hold together.
"""

import heapq
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import combinations
from math import prod

from hammer import _prover
from hammer.checker.logic import Invalid
from hammer.checker.models.evaluation import SELECTORS, Domains, TooLarge, uncurried
from hammer.checker.models.problem import PLAIN_NUMERAL, Formulas
from hammer.checker.reader.tokens import is_number
from hammer.checker.typed.syntax import Tree
from hammer.checker.typed.terms import FUNCTION, TUPLE, Term, Type
from hammer.countermodels.expansion import Expansion
from hammer.countermodels.meter import Meter
from hammer.countermodels.solver import Solver
from hammer.countermodels.structure import MOST_ENTRIES, Steps, Structure
from hammer.proofs.premises import polling_bank
from hammer.proofs.translated import formula_text
from hammer.reading import Problem

LARGEST_SIZE = 16
_STATEMENT_WORK, _NODE_WORK = 100, 25  # To read a statement, and a node of a formula.
_POLL_WORK = 1000  # The checker's terms poll about this often.
_SIZES_WORK = 30
_BYTES_PER_WORK = 50


def find_model(problem: Problem, memory: int, control: _prover.Control) -> Steps[Structure | None]:
    yield len(problem.spans()) * _STATEMENT_WORK + problem.figures()["size"] * _NODE_WORK
    try:
        formulas = Formulas(problem.texts, polling_bank(control).poll)
        if any(is_number(name.removeprefix(PLAIN_NUMERAL)) for name in formulas.names):
            return None  # A typed interpretation cannot name a plain numeral.
        return (yield from _Search(formulas, memory, control).run())
    except (Invalid, RecursionError):
        return None  # The checker could not evaluate the formulas either.


class _Search:
    def __init__(self, formulas: Formulas, memory: int, control: _prover.Control) -> None:
        self._formulas, self._terms = formulas, formulas.terms
        self._meter, self._most_work = Meter(control), memory // _BYTES_PER_WORK
        self._values: dict[Term, Term] = {}  # Of the defined constants.
        self._definitions: list[str] = []

    def run(self) -> Steps[Structure | None]:
        terms, formulas = self._terms, self._formulas
        reading = formulas.reader.of_proof()
        objects = [reading.term(Tree("name", x)) for x in sorted(formulas.names) if x[0] == '"']
        claims = [formula.term for formula in formulas.all if not formula.is_goal]
        if goals := [formula.term for formula in formulas.all if formula.is_goal]:
            claims.append(terms.negate(terms.join("and", goals)))
        pairs = (pair for pair in combinations(objects, 2) if pair[0].type is pair[1].type)
        claims += [terms.negate(terms.equal(*pair)) for pair in pairs]
        yield from self._define()
        for at, claim in enumerate(claims if self._values else ()):
            claims[at] = yield from self._unfolded(claim)

        parts = _parts([*claims, *objects])
        constants = [x for x in parts if x.kind == "constant" and x.head[0] not in SELECTORS]
        types = _base_types(parts)
        scopes = [{types.index(x) for x in _base_types(_parts([claim]))} for claim in claims]
        # Each entry of `refuted` gives some of the types sizes that are too small together.
        refuted: list[dict[int, int]] = []
        queue = [(0, (1,) * len(types))]
        seen = set()
        while queue:
            _, sizes = heapq.heappop(queue)
            yield _SIZES_WORK + len(refuted)
            known = next((x for x in refuted if all(sizes[at] == x[at] for at in x)), None)
            if known is None:
                try:
                    found = yield from self._try(
                        dict(zip(types, sizes, strict=True)), claims, constants
                    )
                except (TooLarge, MemoryError):
                    continue
                if isinstance(found, Structure):
                    return found
                known = {at: sizes[at] for claim in found for at in scopes[claim]}
                refuted.append(known)
            for at in known:
                larger = (*sizes[:at], sizes[at] + 1, *sizes[at + 1 :])
                if larger not in seen and sizes[at] < LARGEST_SIZE:
                    seen.add(larger)
                    heapq.heappush(queue, (sum(size * size for size in larger), larger))
        return None

    def _define(self) -> Steps[None]:
        """Unfolds each premise `c = function`, since a table for `c` could be far too large."""
        reading, candidates = self._formulas.reader.of_proof(), {}
        for formula in self._formulas.all:
            match formula.tree:
                case Tree("=", _, (Tree("name", _, ()) as left, right)) if not formula.is_goal:
                    try:
                        constant, value = reading.term(left), reading.term(right)
                    except Invalid:  # A side has a free variable, or needs the other's type.
                        reading = self._formulas.reader.of_proof()
                        continue
                    is_own = constant.kind == "constant" and constant.head[0] == left.text
                    if is_own and constant.type.name == FUNCTION and constant not in candidates:
                        text = formula_text(formula.statement, self._terms.poll)
                        candidates[constant] = value, set(_parts([value])), text
        self._terms.poll = partial(self._meter.spend, _POLL_WORK)
        while ready := [x for x, (_, used, _) in candidates.items() if used.isdisjoint(candidates)]:
            for constant in ready:
                value, _, text = candidates.pop(constant)
                self._values[constant] = yield from self._unfolded(value)
                self._definitions.append(text)

    def _unfolded(self, term: Term) -> Steps[Term]:
        return self._meter.run(partial(self._terms.replace, term, self._values), self._most_work)

    def _try(
        self, sizes: dict[Type, int], claims: Sequence[Term], constants: Sequence[Term]
    ) -> Steps[Structure | list[int]]:
        """Returns a model of these sizes, or the positions of claims that have none together."""
        domains = Domains(sizes)
        if sum(prod(map(domains.count, uncurried(x.type)[0])) for x in constants) > MOST_ENTRIES:
            raise TooLarge
        expansion, solver = Expansion(self._terms, domains, self._meter.spend), Solver()
        literals = []
        for claim in claims:
            literal = yield from self._meter.run(
                partial(expansion.implying, claim), self._most_work
            )
            literals.append(literal)
        for constant in constants:
            yield from self._meter.run(partial(expansion.signal, constant, ()), self._most_work)
        for clause in expansion.circuit.clauses:
            solver.add_clause(clause)
        yield len(expansion.circuit.clauses)
        if (model := (yield from solver.solve(list(dict.fromkeys(literals))))) is None:
            return [literals.index(literal) for literal in sorted(solver.failed())]
        true = set(model)
        tables = {constant: expansion.table(constant, true) for constant in constants}
        return Structure(sizes, tables, self._definitions, self._formulas.goal_types)


def _parts(roots: Iterable[Term]) -> list[Term]:
    """Each term within the roots, in the order in which they were made."""
    seen, stack = set(), list(roots)
    while stack:
        if (term := stack.pop()) not in seen:
            seen.add(term)
            stack += term.args
    return sorted(seen, key=lambda term: term.number)


def _base_types(parts: Iterable[Term]) -> list[Type]:
    """The types that need a domain."""
    found: dict[Type, None] = {}
    stack = [part.head if part.kind == "forall" else part.type for part in parts][::-1]
    while stack:
        if (type_ := stack.pop()) not in found:
            found[type_] = None
            stack += type_.args if type_.name in (FUNCTION, TUPLE) else ()
    return [type_ for type_ in found if type_.name not in (FUNCTION, TUPLE, "$o")]
