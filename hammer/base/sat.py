"""The SAT solver behind splitting: PySAT's MiniSat, imported only when a search first splits.

Nothing here is trusted. The refutation of the core is rebuilt as resolution steps and checked.
"""

from collections.abc import Sequence
from typing import Any

from hammer import _prover

CONFLICTS_PER_POLL = 1000


class SatSolver:
    """An incremental solver. One instance serves one search."""

    def __init__(self, control: _prover.Control) -> None:
        self._control = control
        self._solver: Any = None

    def solve(self, new_clauses: list[list[int]]) -> list[int] | None:
        if self._solver is None:
            self._solver = _new_solver()
        for clause in new_clauses:
            self._solver.add_clause(clause)
        if not _satisfiable(self._solver, [], self._control):
            return None
        model: list[int] = self._solver.get_model()
        return model


def unsatisfiable_core(clauses: Sequence[Sequence[int]], control: _prover.Control) -> list[int]:
    """Returns the sorted indexes of a small unsatisfiable subset of unsatisfiable clauses."""
    if not clauses:
        return []
    first_selector = 1 + max((abs(literal) for clause in clauses for literal in clause), default=0)
    core = list(range(len(clauses)))
    while True:  # A solver that is given only the core often finds a smaller one.
        with _new_solver() as solver:
            for index in core:
                solver.add_clause([*clauses[index], -(first_selector + index)])
            if _satisfiable(solver, [first_selector + index for index in core], control):
                raise AssertionError("a refuted search has satisfiable split clauses")
            smaller = sorted(selector - first_selector for selector in solver.get_core())
        if len(smaller) == len(core):
            return core
        core = smaller


def _new_solver() -> Any:
    from pysat.solvers import Minisat22

    return Minisat22()


def _satisfiable(solver: Any, assumptions: list[int], control: _prover.Control) -> bool:
    while True:
        solver.conf_budget(CONFLICTS_PER_POLL)
        answer: bool | None = solver.solve_limited(assumptions)
        if answer is not None:
            return answer
        if control.stopped:
            raise _prover.Interrupted
