"""PySAT's MiniSat, run in short steps that are counted as work.

The finder makes many small calls between which it adds clauses. On those MiniSat is faster than
CaDiCaL, and it lets go of Python's global lock.
"""

from pysat.solvers import Minisat22

from hammer.countermodels.structure import Steps

_STEP_WORK = 15_000
_FIRST_CONFLICTS = 30
_PROPAGATIONS_PER_WORK = 6
_CONFLICT_WORK = 8
_CALL_WORK = 40


class Solver:
    def __init__(self) -> None:
        self._solver = Minisat22()
        self.add_clause = self._solver.add_clause
        self._budget = _FIRST_CONFLICTS
        self.work = 0

    def solve(self, assumptions: list[int]) -> Steps[list[int] | None]:
        """Returns a model, if there is one."""
        while True:
            self._solver.conf_budget(self._budget)
            satisfiable = self._solver.solve_limited(assumptions, expect_interrupt=True)
            counts, before = self._solver.accum_stats(), self.work
            self.work = counts["propagations"] // _PROPAGATIONS_PER_WORK
            self.work += counts["conflicts"] * _CONFLICT_WORK
            work = self.work - before + _CALL_WORK
            yield work
            if satisfiable is not None:
                return self._solver.get_model() if satisfiable else None
            fitting = self._budget * _STEP_WORK // work
            self._budget = max(_FIRST_CONFLICTS, min(2 * self._budget, fitting))

    def failed(self) -> set[int]:
        """After `solve` has found no model: assumptions that cannot all hold."""
        return set(self._solver.get_core() or ())
