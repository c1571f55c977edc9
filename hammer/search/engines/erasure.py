"""Saturation in two stages, for problems whose clauses carry type guards.

The *draft* is a search without the guards. It is unsound, so its refutation only names the clauses
that matter. A *confirmation* searches their instances again, with the guards. If that fails, they
keep their guards in the next draft.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

from hammer import _prover
from hammer.base.sat import SatSolver
from hammer.guidance.bundle import Bundle
from hammer.proofs.certify import Certificate
from hammer.proofs.instances import ANY, Instance, Term, used_instances
from hammer.proofs.propositional import find_core
from hammer.search.engines.interface import Counts, Finding, Limits, Outcome
from hammer.search.engines.saturation import RefutedSearch
from hammer.search.prepared_problem import EVERY_PREMISE, PreparedProblem
from hammer.strategies.strategy import Queue, Strategy

_LEAST_WORK = 10_000  # Of a confirmation.
_MOST_FORMULAS = 10_000  # A larger problem is too costly to clausify whole, only for its typings.
_GUARD_RULES = {"guard_cutting": "generated", "conditional_rewriting": "generated"}
_CONFIRMER = Strategy(
    "confirmer",
    (Queue("clause", 4), Queue("depth", 1, "prefer_goal")),
    {**_GUARD_RULES, "nongoal_factor": 2},
)


class _Stage(NamedTuple):
    search: _prover.Search
    work: int = 0  # Its own limit, or 0.
    held: int = 0  # The bytes of a draft that waits meanwhile.
    setup: int = 0  # The work of preparing it.


# Each stage is answered with whether its search was refuted.
_Stages: TypeAlias = Generator[_Stage, bool, RefutedSearch | None]


@dataclass(repr=False, eq=False)
class Confirmed(RefutedSearch):
    """The proof is the confirmation's. The other fields are the draft's, which training reads."""

    core: Sequence[int]
    derivation: _prover.Derivation
    confirmation: RefutedSearch

    def certify(self, control: _prover.Control) -> Certificate:
        proof = self.confirmation.certify(control)
        return proof._replace(core=self.core, derivation=self.derivation)


class Erasure:
    """An `Engine`. Its stages do not depend on the limits, so `run` can go on with higher ones."""

    def __init__(
        self,
        prepared: PreparedProblem,
        strategy: Strategy,
        bundle: Bundle | None,
        control: _prover.Control,
    ) -> None:
        self._control = control
        self._before = Counts()  # What the earlier stages spent.
        self._stages = _Plan(prepared, strategy, bundle, control).stages()
        self._stage = next(self._stages)

    def run(self, limits: Limits) -> Finding:
        while True:
            work = limits.work and max(1, limits.work - self._before.work)
            given = limits.given and max(1, limits.given - self._before.processed)
            memory = limits.memory and max(1, limits.memory - self._stage.held)
            stage_ends_first = self._stage.work and not 0 < work < self._stage.work
            work = self._stage.work if stage_ends_first else work
            outcome = Outcome(self._stage.search.run(self._control, work, given, memory))
            if outcome is Outcome.WORK_LIMIT and stage_ends_first:
                outcome = Outcome.GAVE_UP
            if outcome not in (Outcome.REFUTED, Outcome.SATURATED, Outcome.GAVE_UP):
                return Finding(outcome)
            spent = self.counts()
            try:
                self._stage = self._stages.send(outcome is Outcome.REFUTED)
            except StopIteration as end:
                if end.value is None:
                    return Finding(Outcome.GAVE_UP)
                return Finding(Outcome.REFUTED, end.value)
            self._before = spent._replace(work=spent.work + self._stage.setup)
            if 0 < limits.work <= self._before.work:
                return Finding(Outcome.WORK_LIMIT)

    def counts(self) -> Counts:
        statistics = self._stage.search.statistics()
        before = self._before._replace(memory=self._stage.held)._asdict()
        return Counts(*(before[name] + statistics[name] for name in Counts._fields))

    def watchlist_progress(self) -> tuple[tuple[str, int, int], ...]:
        return ()


class _Plan:
    """It is apart from the engine, or a cycle through `stages` would keep the searches alive."""

    def __init__(
        self,
        prepared: PreparedProblem,
        strategy: Strategy,
        bundle: Bundle | None,
        control: _prover.Control,
    ) -> None:
        self._prepared = prepared
        self._problem, self._strategy, self._control = prepared.problem, strategy, control
        self._model = bundle.model if bundle and strategy.guidance != "none" else None
        self._clauses, self._translation = prepared.clausify(strategy, bundle, control)

    def stages(self) -> _Stages:
        eraser = _prover.GuardEraser(self._clauses)
        options = self._strategy.native()
        if not eraser.has_guards():
            search = self._start(self._clauses, self._strategy)
            found = RefutedSearch(self._problem, self._clauses, search, self._translation)
            return found if (yield _Stage(search)) else None
        intact: set[int] = set()
        while True:
            erased, origins = eraser.erased(options, sorted(intact))
            draft = self._start(erased, self._strategy)
            if not (yield _Stage(draft, setup=len(self._clauses))):
                return None
            core = find_core(draft.propositional_clauses(), self._control)
            derivation = draft.derivation(core, self._control)
            instances = [(origins[i], x) for i, x in used_instances(derivation, self._control)]
            used = {index for index, _ in instances}
            for strategy, clauses in self._confirmations(eraser, instances):
                if proof := (yield from self._confirm(draft, clauses, strategy)):
                    return Confirmed(self._problem, erased, draft, None, core, derivation, proof)
            if used <= intact:
                return None
            intact |= used

    def _confirm(
        self, draft: _prover.Search, clauses: _prover.ClauseSet, strategy: Strategy
    ) -> _Stages:
        search, spent = self._start(clauses, strategy), draft.statistics()
        work = _LEAST_WORK + spent["work"] + search.statistics()["work"]
        setup = max(len(self._clauses), clauses.symbol_count)
        refuted = yield _Stage(search, work, spent["memory"], setup)
        return RefutedSearch(self._problem, clauses, search, self._translation) if refuted else None

    def _confirmations(
        self, eraser: _prover.GuardEraser, instances: list[Instance]
    ) -> Iterator[tuple[Strategy, _prover.ClauseSet]]:
        """Premise selection may have dropped typings, so the whole problem is searched for them.

        If the draft's instances are ill-typed, its whole clauses may have another proof.
        """
        own = self._strategy
        yield _CONFIRMER, eraser.with_typings(instances, subtyping=False)
        selects = own["sine_tolerance"] or own["premise_limit"] or own.ranks
        if selects and not self._translation and len(self._problem) <= _MOST_FORMULAS:
            whole, eraser = self._whole
            instances = _carried_over(instances, self._clauses, whole)
            yield _CONFIRMER, eraser.with_typings(instances, subtyping=True)
        own = replace(own, options={**own.options, **_GUARD_RULES}, guidance="none")
        used = sorted({index for index, _ in instances})
        yield own, eraser.with_typings([(index, {}) for index in used], subtyping=True)

    @cached_property
    def _whole(self) -> tuple[_prover.ClauseSet, _prover.GuardEraser]:
        strategy = replace(self._strategy, options={**self._strategy.options, **EVERY_PREMISE})
        clauses, _ = self._prepared.clausify(strategy, None, self._control)
        return clauses, _prover.GuardEraser(clauses)

    def _start(self, clauses: _prover.ClauseSet, strategy: Strategy) -> _prover.Search:
        model = self._model if strategy.guidance != "none" else None
        guidance = strategy.guidance if model else "none"
        return _prover.Search(clauses, strategy.native(), SatSolver(self._control), guidance, model)


def _carried_over(
    instances: list[Instance], part: _prover.ClauseSet, whole: _prover.ClauseSet
) -> list[Instance]:
    """Restates instances of clauses of `part` as instances of clauses of `whole`.

    Where unfolding has changed a clause, all clauses of its formula stand in for it.
    """
    symbols = {whole.symbol_key(index): index for index in range(whole.symbol_count)}
    # By formula: its clauses, by their literals.
    siblings: dict[int, dict[str, int]] = {part.source(index): {} for index, _ in instances}
    for index in range(len(whole)):
        if (formula := whole.source(index)) in siblings:
            siblings[formula][repr(whole.literals(index))] = index

    def renamed(heads: Sequence[int]) -> Term:
        found = [each if each < 0 else symbols.get(part.symbol_key(each)) for each in heads]
        known = tuple(each for each in found if each is not None)
        return known if len(known) == len(found) else ANY

    carried: list[Instance] = []
    changed: set[int] = set()
    for index, values in instances:
        literals = [(sign, list(renamed(heads))) for sign, heads in part.literals(index)]
        same = siblings[part.source(index)].get(repr(literals))
        if same is None:
            changed.add(part.source(index))
        else:
            carried.append((same, {variable: renamed(term) for variable, term in values.items()}))
    return carried + [
        (each, {}) for formula in sorted(changed) for each in siblings[formula].values()
    ]
