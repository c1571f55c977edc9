"""Turns an unsatisfiable set of propositional clauses into chains of resolution steps.

A clause that a SAT solver learns follows by unit propagation: assume it false, and a conflict
comes. Resolving that conflict with its reasons, latest first, derives the clause (Goldberg and
Novikov, 2003). Literals are non-zero integers, as in DIMACS.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hammer import _prover
from hammer.base.sat import CONFLICTS_PER_POLL, unsatisfiable_core
from hammer.checker.logic import Invalid

Clauses = Sequence[Sequence[int]]


class Resolvent(NamedTuple):
    """Clauses are numbered in order: the given ones, then the resolvents."""

    literals: list[int]
    start: int
    partners: list[tuple[int, int]]  # Each clause, with its literal that is resolved on.


def find_core(clauses: Clauses, control: _prover.Control) -> list[int]:
    """Indexes of an unsatisfiable part. The solver is loaded only if propagation finds none."""
    if not clauses:
        return []
    empty = _Propagator(clauses, control).derive(())
    if empty is None:
        return unsatisfiable_core(clauses, control)
    return sorted({empty.start, *(partner for partner, _ in empty.partners)})


def refute(clauses: Clauses, control: _prover.Control) -> dict[int, Resolvent]:
    """The resolvents that lead to the empty clause, by number, parents first."""
    propagator = _Propagator(clauses, control)
    resolvents: dict[int, Resolvent] = {}
    for lemma in _lemmas(clauses, control):
        if resolvent := propagator.derive(lemma):
            resolvents[propagator.add(resolvent.literals)] = resolvent
            if not resolvent.literals:
                return _needed(resolvents)
    raise Invalid("the split clauses are not refuted")


def _needed(resolvents: dict[int, Resolvent]) -> dict[int, Resolvent]:
    needed = {max(resolvents)}
    for number, (_, start, partners) in reversed(resolvents.items()):
        if number in needed:
            needed.update((start, *(partner for partner, _ in partners)))
    return {number: resolvent for number, resolvent in resolvents.items() if number in needed}


def _lemmas(clauses: Clauses, control: _prover.Control) -> Iterator[list[int]]:
    yield []
    from pysat.solvers import Glucose4  # PySAT's MiniSat does not record what it learns.

    with Glucose4(bootstrap_with=clauses, with_proof=True) as solver:
        while True:
            solver.conf_budget(CONFLICTS_PER_POLL)
            if solver.solve_limited() is not None:
                break
            if control.stopped:
                raise _prover.Interrupted
        lines = solver.get_proof()
    for line in lines:
        if not line.startswith("d"):
            yield [int(word) for word in line.split()[:-1]]
    yield []


class _Propagator:
    """Unit propagation with two watched literals, the first two of each clause."""

    def __init__(self, clauses: Clauses, control: _prover.Control) -> None:
        self._control = control
        self._clauses: list[list[int]] = []
        self._short: list[int] = []
        self._watchers: defaultdict[int, list[int]] = defaultdict(list)
        for clause in clauses:
            self.add(clause)

    def add(self, clause: Sequence[int]) -> int:
        number, literals = len(self._clauses), list(dict.fromkeys(clause))
        self._poll()
        self._clauses.append(literals)
        if len(literals) < 2:
            self._short.append(number)
        else:
            self._watchers[literals[0]].append(number)
            self._watchers[literals[1]].append(number)
        return number

    def derive(self, lemma: Sequence[int]) -> Resolvent | None:
        """A part of the lemma, if propagation shows that it follows."""
        reasons: dict[int, int | None] = {-literal: None for literal in lemma}
        conflict = self._propagate(reasons)
        if conflict is None:
            return None
        literals, partners = set(self._clauses[conflict]), []
        for true, reason in reversed(reasons.items()):
            if reason is not None and -true in literals:
                literals.update(self._clauses[reason])
                literals -= {true, -true}
                partners.append((reason, true))
        return Resolvent(sorted(literals, key=abs), conflict, partners)

    def _propagate(self, reasons: dict[int, int | None]) -> int | None:
        """Extends the true literals, each with the clause that forces it, up to a false clause."""
        for number in self._short:
            unit = self._clauses[number]
            if not unit or -unit[0] in reasons:
                return number
            reasons.setdefault(unit[0], number)
        trail = list(reasons)
        for true in trail:
            self._poll()
            watchers, self._watchers[-true] = self._watchers[-true], []
            staying = self._watchers[-true]
            for position, number in enumerate(watchers):
                clause = self._clauses[number]
                if clause[0] == -true:
                    clause[0], clause[1] = clause[1], clause[0]
                for i in range(2, len(clause)):
                    if -clause[i] not in reasons:
                        clause[1], clause[i] = clause[i], clause[1]
                        self._watchers[clause[1]].append(number)
                        break
                else:
                    if -clause[0] in reasons:
                        staying += watchers[position:]
                        return number
                    staying.append(number)
                    if clause[0] not in reasons:
                        reasons[clause[0]] = number
                        trail.append(clause[0])
        return None

    def _poll(self) -> None:
        if self._control.stopped:
            raise _prover.Interrupted
