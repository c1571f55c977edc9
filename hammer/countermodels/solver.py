"""PySAT's MiniSat, run in short steps that are counted as work.

The finder makes many small calls between which it adds clauses. On those MiniSat is faster than
CaDiCaL, and it lets go of Python's global lock.
"""

import math

from pysat.solvers import Minisat22

from hammer.countermodels.structure import Steps

_STEP_WORK = 15_000
_FIRST_CONFLICTS = 30
_PROPAGATIONS_PER_WORK = 6
_CONFLICT_WORK = 8
_CALL_WORK = 40
_LEAST_SHRINKING_WORK = 3000


class Solver:
    def __init__(self) -> None:
        self._solver = Minisat22()
        self.add_clause = self._solver.add_clause
        self._budget = _FIRST_CONFLICTS
        self.work = 0

    def solve(self, assumptions: list[int]) -> Steps[list[int] | None]:
        """Returns a model, if there is one."""
        return self._solver.get_model() if (yield from self._satisfiable(assumptions)) else None

    def _satisfiable(self, assumptions: list[int], limit: float = math.inf) -> Steps[bool | None]:
        """None if the solver's work reaches the limit first."""
        while self.work < limit:
            self._solver.conf_budget(self._budget)
            satisfiable = self._solver.solve_limited(assumptions, expect_interrupt=True)
            counts, before = self._solver.accum_stats(), self.work
            self.work = counts["propagations"] // _PROPAGATIONS_PER_WORK
            self.work += counts["conflicts"] * _CONFLICT_WORK
            work = self.work - before + _CALL_WORK
            yield work
            if satisfiable is not None:
                return bool(satisfiable)
            fitting = self._budget * _STEP_WORK // work
            self._budget = max(_FIRST_CONFLICTS, min(2 * self._budget, fitting))
        return None

    def core(self, assumptions: list[int]) -> Steps[set[int]]:
        """As `failed`, but with as few assumptions as it can soon show to be enough.

        It tries to do without each in turn, for as long as the solver has worked so far.
        """
        core, allowance = self.failed(), max(_LEAST_SHRINKING_WORK, self.work)
        ends = self.work + 2 * allowance
        for spare in assumptions:
            if spare in core and len(core) > 1 and self.work < ends:
                limit = self.work + allowance
                others = [each for each in assumptions if each in core and each != spare]
                if (yield from self._satisfiable(others, limit)) is False:
                    core = self.failed()
        return core

    def failed(self) -> set[int]:
        """After `solve` has found no model: assumptions that cannot all hold."""
        return set(self._solver.get_core() or ())
