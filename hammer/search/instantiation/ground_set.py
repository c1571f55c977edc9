"""The ground clauses of a search, with the axioms that give their operations a meaning."""

from collections import deque

from hammer.checker.logic import Expr
from hammer.proofs.arithmetic import Arithmetic, GroundClause
from hammer.proofs.ground.congruence import atom_of
from hammer.search.instantiation.solver import GroundSolver


class GroundSet:
    def __init__(self, arithmetic: Arithmetic, solver: GroundSolver) -> None:
        self._arithmetic, self._solver = arithmetic, solver
        self.clauses: list[GroundClause] = []
        self.signed: list[list[tuple[Expr, bool]]] = []  # Each clause's atoms, with their signs.
        self.seeds: list[Expr] = []  # Terms to match against, though no clause need have them.
        # Of each term and atom: 0 in the input, and then 1 more than the terms that led to it.
        self.generations: dict[Expr, int] = {}
        self._known: set[frozenset[Expr]] = set()
        self._pending: deque[GroundClause] = deque()

    def add(self, clause: GroundClause, generation: int) -> bool:
        """Returns whether the clause is new."""
        before = len(self.clauses)
        self._pending.append(clause)
        self._add_pending(generation)
        return len(self.clauses) > before

    def seed(self, term: Expr, generation: int) -> None:
        if term not in self.generations:
            self.seeds.append(term)
            self._solver.mention(term)
            self._enter(term, generation)
            self._add_pending(generation)

    def _add_pending(self, generation: int) -> None:
        while self._pending:
            clause = self._pending.popleft()
            if (key := frozenset(clause.literals)) not in self._known:
                self._known.add(key)
                self._solver.add(clause.literals)
                self.clauses.append(clause)
                self.signed.append([(atom_of(x), atom_of(x) is x) for x in clause.literals])
                for atom, _ in self.signed[-1]:
                    self._enter(atom, generation)

    def _enter(self, term: Expr, generation: int) -> None:
        if term in self.generations:
            return
        for argument in term.args:
            self._enter(argument, generation)
        self.generations[term] = generation
        self._pending += self._arithmetic.axioms_of(term)
