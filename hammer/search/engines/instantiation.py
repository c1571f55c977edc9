"""The instantiation engine: it adds ground instances of the clauses until they have no model.

Only a refutation that `proofs/ground` has made again, step by step, is returned as evidence.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from random import Random

from hammer import _prover
from hammer.checker.logic import EQUAL, NOT, Expr, Invalid
from hammer.checker.steps import Step
from hammer.guidance.bundle import Bundle
from hammer.proofs.arithmetic import Arithmetic, GroundClause
from hammer.proofs.builder import ProofBuilder
from hammer.proofs.certify import Certificate, certify_built, start_proof
from hammer.proofs.clausification import Clausification
from hammer.proofs.ground.refutation import GroundRefutation
from hammer.reading import Problem
from hammer.search.engines.interface import Counts, Finding, Limits, Outcome, Refuted
from hammer.search.instantiation.ground_set import GroundSet
from hammer.search.instantiation.instances import Candidate, Instances
from hammer.search.instantiation.model import Model
from hammer.search.instantiation.products import Products
from hammer.search.instantiation.quantified import Quantified
from hammer.search.instantiation.seeds import Seeds, ground_terms
from hammer.search.instantiation.solver import GroundSolver
from hammer.search.instantiation.work import OutOfWork, Work
from hammer.search.prepared_problem import PreparedProblem
from hammer.strategies.strategy import Strategy

# Z3's memory cannot be asked for one search alone, so all is estimated from the terms.
_BASE_BYTES = 24 << 20
_BYTES_PER_TERM = 4000
_WORK_PER_SYMBOL = 4
_LISTED_PER_WORK = 16
_LEAST_PROVING_WORK = 4_000_000  # A refutation is worth more than the rest of its slice.
_LARGEST_CLAUSE = 20_000  # Symbols, counted as a tree. Larger clauses with variables are left out.
_FARTHEST_LEVEL = 4
_GENERATIONS_PER_ENUMERATION = 5
_SEEDING_PERIOD = 4  # Rounds of enumeration.
_FIRST_PATIENCE = 15_000  # Work of Z3 on one model, before our own solver has a try.
_OWN_TRY = 15_000
_FEW_CLAUSES = 150


class _Unconfirmed(Exception):
    """Our own solver finds a model of the clauses that Z3 has refuted."""


@dataclass(frozen=True)
class RefutedInstances(Refuted):
    problem: Problem
    translation: _prover.Translation | None
    builder: ProofBuilder
    last: Step

    def certify(self, control: _prover.Control) -> Certificate:
        return certify_built(self.problem, self.translation, self.builder, self.last, control)


class Instantiation:
    """An `Engine` that runs once. Its generated clauses are instances, and it processes rounds."""

    def __init__(
        self,
        prepared: PreparedProblem,
        strategy: Strategy,
        bundle: Bundle | None,
        control: _prover.Control,
    ) -> None:
        self._problem, self._strategy, self._control = prepared.problem, strategy, control
        self._clauses, self._translation = prepared.clausify(strategy, bundle, control)
        self._builder = start_proof(self._problem, self._translation, control)
        self._inputs = Clausification(self._builder, self._clauses)
        self._arithmetic, self._work = Arithmetic(self._builder), Work(control)
        self._solver = GroundSolver(self._arithmetic, self._work, int(strategy["seed"]))
        self._ground = GroundSet(self._arithmetic, self._solver)
        self._quantified: list[Quantified] = []
        self._instances = Instances(self._arithmetic, self._ground, strategy, self._work)
        self._seeds = Seeds(self._arithmetic, self._ground, self._quantified, self._is_taken)
        self._rounds = self._horizon = self._enumerations = self._enumerated_at = 0
        self.ground_refuted = False  # Whether Z3 has said so, whatever came of it.

    def run(self, limits: Limits) -> Finding:
        self._work.limit = limits.work
        try:
            with self._solver.running(self._control):
                self._load()
                while (last := self._decide()) is None:
                    self._rounds += 1
                    if 0 < limits.given <= self._rounds:
                        return Finding(Outcome.GIVEN_LIMIT)
                    if 0 < limits.memory < self.counts().memory:
                        return Finding(Outcome.MEMORY_OUT)
                    if not self._refine():
                        return Finding(Outcome.GAVE_UP)
            found = RefutedInstances(self._problem, self._translation, self._builder, last)
            return Finding(Outcome.REFUTED, found)
        except OutOfWork:
            return Finding(Outcome.WORK_LIMIT)
        except _prover.Interrupted:
            return Finding(Outcome.STOPPED)
        except (RecursionError, Invalid, _Unconfirmed):  # A term may be too deep, or too large.
            return Finding(Outcome.GAVE_UP)

    def counts(self) -> Counts:
        memory = _BASE_BYTES + _BYTES_PER_TERM * len(self._ground.generations)
        return Counts(len(self._ground.clauses), self._rounds, self._work.done, memory)

    def watchlist_progress(self) -> tuple[tuple[str, int, int], ...]:
        return ()

    def _is_taken(self, name: str) -> bool:
        return self._problem.symbol_type(name) is not None

    def _load(self) -> None:
        inputs = self._inputs
        order = list(range(len(self._clauses)))
        if seed := self._strategy["seed"]:
            Random(seed).shuffle(order)
        goals = []
        for index in sorted(order, key=self._clauses.level):
            level = self._clauses.level(index)
            delay = int(min(level, _FARTHEST_LEVEL) * float(self._strategy["level_delay"]))
            literals, source = inputs.literals(index), partial(inputs.step, index)
            size = sum(literal.size for literal in literals)
            self._work.spend(_WORK_PER_SYMBOL * size)
            if not any(literal.free for literal in literals):
                self._ground.add(GroundClause(literals, source), delay)
            elif size <= _LARGEST_CLAUSE:
                clause = Quantified(self._arithmetic, literals, source, {}).solved()
                if sum(atom.size for atom in clause.atoms) > _LARGEST_CLAUSE:
                    continue  # Solving a chain of equations can double a term at each link.
                if clause.variables:
                    self._instances.add(clause, delay, is_goal=not level)
                    self._quantified.append(clause)
                else:
                    self._ground.add(clause.instance(()), delay)
                if not level:
                    goals.append(clause)
        for term in ground_terms(goals):
            self._ground.seed(term, 0)

    def _refine(self) -> bool:
        """Adds clauses or terms that the model does not account for, if it can find any."""
        strategy, ground, instances = self._strategy, self._ground, self._instances
        model = Model(self._arithmetic, self._solver, ground, self._work)
        if self._separate(model):
            return True
        model.take_needed()
        period, pace = int(strategy["enumeration_period"]), int(strategy["generation_rounds"])
        # A trigger that matches its own instances must not keep the other terms waiting for ever.
        is_due = self._horizon >= self._enumerated_at + _GENERATIONS_PER_ENUMERATION
        is_due |= bool(period) and self._rounds % period == 0
        lemmas = Products(self._arithmetic, model, self._work).lemmas(self._rounds % 4 == 0)
        if not strategy["relevancy"]:
            model.take_all()
        if pace and self._rounds % pace == 0 and self._horizon <= model.newest:
            self._horizon += 1
        found, has_grown = self._matched(model), False
        if is_due or not found:
            model.take_all()
            found += self._matched(model) if not found else []
            found += instances.matched_loosely(model, self._horizon)
        if is_due or not found:
            self._enumerations, self._enumerated_at = self._enumerations + 1, self._horizon
            of_goal = strategy["enumerate_goal"] and instances.enumerated(model, of_goal=True)
            found += of_goal or instances.enumerated(model, of_goal=False)
            has_grown |= self._seed_listed()
            if (not found or self._enumerations % _SEEDING_PERIOD == 1) and self._seeds.sow():
                has_grown = True
        for lemma in lemmas:
            has_grown |= ground.add(lemma, self._horizon + 2)
        self._add(found)
        return has_grown or bool(found) or instances.try_harder()

    def _separate(self, model: Model) -> bool:
        """Adds the disequations of distinct lists that the model breaks, if there are any."""
        make, broken = self._builder.bank.make, []
        for sample, constants in self._inputs.distinct_lists.items():
            self._work.spend(len(constants) // _LISTED_PER_WORK)
            latest: dict[object, Expr] = {}
            for constant in filter(self._ground.generations.__contains__, constants):
                if other := latest.get(value := model.value(constant)):
                    literal = make(NOT, make(EQUAL, other, constant))
                    broken.append(
                        GroundClause([literal], partial(self._inputs.pair, sample, literal))
                    )
                latest[value] = constant
        return sum(self._ground.add(clause, 0) for clause in broken) > 0

    def _seed_listed(self) -> bool:
        """One more constant of each list, as their number may contradict a bound on the domain."""
        before = len(self._ground.seeds)
        for constants in self._inputs.distinct_lists.values():
            for constant in islice(constants, self._enumerations + 2):
                self._ground.seed(constant, 1)
        return len(self._ground.seeds) > before

    def _matched(self, model: Model) -> list[Candidate]:
        """Moves the horizon on while nothing within it gives an instance."""
        last = model.newest + int(_FARTHEST_LEVEL * float(self._strategy["level_delay"]))
        while not (found := self._instances.matched(model, self._horizon)) and self._horizon < last:
            self._horizon += 1
        return found

    def _add(self, found: Sequence[Candidate]) -> None:
        best = sorted(found, key=lambda each: each[:3])
        if self._strategy["conflicts_only"] and best and not best[0].is_open:
            best = [each for each in best if not each.is_open]
        room = int(self._strategy["round_instances"]) + len(self._ground.clauses) // 8
        for _, generation, _, clause, terms in best[:room]:
            if terms not in clause.used:
                clause.used.add(terms)
                self._work.spend(_WORK_PER_SYMBOL * sum(atom.size for atom in clause.atoms))
                self._ground.add(clause.instance(terms), generation)

    def _decide(self) -> Step | None:
        """The step that derives $false from the ground clauses, or None if they have a model."""
        clauses, work = self._ground.clauses, self._work
        satisfiable = self._solver.satisfiable(
            _FIRST_PATIENCE if len(clauses) < _FEW_CLAUSES else 0
        )
        if satisfiable is None:  # Z3 can branch for ever where integers and fractions mix.
            trial = Work(self._control)
            trial.limit = _OWN_TRY
            with suppress(OutOfWork):
                if last := self._refuted(clauses, trial):
                    return last
            work.spend(trial.done)
            satisfiable = self._solver.satisfiable()
        if satisfiable:
            return None
        self.ground_refuted = True
        work.limit = work.limit and work.done + max(work.limit, _LEAST_PROVING_WORK)
        if last := self._refuted([clauses[position] for position in self._solver.core()], work):
            return last
        raise _Unconfirmed

    def _refuted(self, clauses: Sequence[GroundClause], work: Work) -> Step | None:
        return GroundRefutation(self._arithmetic, work.spend, self._control).conclude(clauses)
