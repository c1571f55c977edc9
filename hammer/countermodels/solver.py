"""PySAT's CaDiCaL, run in short steps that are counted as work."""

from collections.abc import Sequence

from pysat.solvers import Cadical195

from hammer.countermodels.structure import Steps

# CaDiCaL holds Python's global lock, so a step must be short.
_STEP_WORK = 15_000
_FIRST_CONFLICTS = 30
_PROPAGATIONS_PER_WORK = 6
_CONFLICT_WORK = 8
_CALL_WORK = 40


class Solver:
    def __init__(self) -> None:
        self._solver = Cadical195()
        self._budget = _FIRST_CONFLICTS
        self._work = 0
        self.conflicts = 0

    def add(self, clauses: Sequence[Sequence[int]]) -> None:
        add_clause = self._solver.add_clause
        for clause in clauses:
            add_clause(clause)

    def solve(self, assumptions: list[int]) -> Steps[list[int] | None]:
        """Returns a model, if there is one."""
        while True:
            self._solver.conf_budget(self._budget)
            satisfiable = self._solver.solve_limited(assumptions)
            counts, before = self._solver.accum_stats(), self._work
            self.conflicts = counts["conflicts"]
            self._work = counts["propagations"] // _PROPAGATIONS_PER_WORK
            self._work += self.conflicts * _CONFLICT_WORK
            work = self._work - before + _CALL_WORK
            yield work
            if satisfiable is not None:
                return self._solver.get_model() if satisfiable else None
            fitting = self._budget * _STEP_WORK // work
            self._budget = max(_FIRST_CONFLICTS, min(2 * self._budget, fitting))

    def failed(self) -> set[int]:
        """After `solve` has found no model: assumptions that cannot all hold."""
        return set(self._solver.get_core() or ())
