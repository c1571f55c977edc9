"""The instantiation engine: it adds ground instances of the clauses until they have no model.

Only a refutation that `proofs/ground` has made again, step by step, is returned as evidence.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from hammer import _prover
from hammer.checker.logic import BOOLEAN, Expr, Invalid, parts
from hammer.checker.numbers import NUMBER_SORTS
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
from hammer.search.instantiation.solver import GroundSolver
from hammer.search.instantiation.work import OutOfWork, Work
from hammer.search.prepared_problem import PreparedProblem
from hammer.strategies.strategy import Strategy

# Z3's memory cannot be asked for one search alone, so all is estimated from the terms.
_BASE_BYTES = 24 << 20
_BYTES_PER_TERM = 4000
_WORK_PER_SYMBOL = 2
_LEAST_PROVING_WORK = 1_500_000  # A refutation is worth more than the rest of its slice.
_LARGEST_CLAUSE = 20_000  # Symbols, counted as a tree. Larger clauses with variables are left out.
_FARTHEST_LEVEL = 4
_ENUMERATED_PER_CLAUSE = 2
_MOST_SMALL_NUMBERS = 40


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
        self._arithmetic, self._work = Arithmetic(self._builder), Work(control)
        self._solver = GroundSolver(self._arithmetic, self._work, int(strategy["seed"]))
        self._ground = GroundSet(self._arithmetic, self._solver)
        self._instances = Instances(self._arithmetic, self._ground, strategy, self._work)
        self._rounds = self._horizon = self._enumerations = 0
        self.ground_refuted = False  # Whether Z3 has said so, whatever came of it.

    def run(self, limits: Limits) -> Finding:
        self._work.limit = limits.work
        try:
            with self._solver.running(self._control):
                self._load()
                while self._solver.satisfiable():
                    self._rounds += 1
                    if 0 < limits.given <= self._rounds:
                        return Finding(Outcome.GIVEN_LIMIT)
                    if 0 < limits.memory < self.counts().memory:
                        return Finding(Outcome.MEMORY_OUT)
                    if not self._refine():
                        return Finding(Outcome.GAVE_UP)
                return self._prove()
        except OutOfWork:
            return Finding(Outcome.WORK_LIMIT)
        except _prover.Interrupted:
            return Finding(Outcome.STOPPED)
        except (RecursionError, Invalid):  # A term is too deep, or too large to multiply out.
            return Finding(Outcome.GAVE_UP)

    def counts(self) -> Counts:
        memory = _BASE_BYTES + _BYTES_PER_TERM * len(self._ground.generations)
        return Counts(len(self._ground.clauses), self._rounds, self._work.done, memory)

    def watchlist_progress(self) -> tuple[tuple[str, int, int], ...]:
        return ()

    def _load(self) -> None:
        inputs = Clausification(self._builder, self._clauses)
        order = list(range(len(self._clauses)))
        if seed := self._strategy["seed"]:
            Random(seed).shuffle(order)
        seeds: list[tuple[Expr, int]] = []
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
                if clause.variables:
                    self._instances.add(clause, delay)
                else:
                    self._ground.add(clause.instance(()), delay)
                if not level:
                    seeds += [(term, 0) for term in _ground_terms(clause.atoms)]
        for term, generation in seeds:
            self._ground.seed(term, generation)

    def _refine(self) -> bool:
        """Adds clauses or terms that the model does not account for, if it can find any."""
        strategy, ground, instances = self._strategy, self._ground, self._instances
        model = Model(self._arithmetic, self._solver, ground, self._work)
        model.take_needed()
        period, pace = int(strategy["enumeration_period"]), int(strategy["generation_rounds"])
        is_due = bool(period) and self._rounds % period == 0
        lemmas = Products(self._arithmetic, model, self._work).lemmas(self._rounds % 4 == 0)
        if not strategy["relevancy"]:
            model.take_all()
        if pace and self._rounds % pace == 0 and self._horizon <= model.newest:
            self._horizon += 1
        found = self._matched(model)
        if is_due or not found:
            model.take_all()
            found += self._matched(model) if not found else []
            found += instances.matched_loosely(model, self._horizon)
        enumerates = is_due or not found
        if enumerates:
            found += instances.enumerated(model, _ENUMERATED_PER_CLAUSE)
        before = len(ground.clauses), len(ground.seeds)
        for lemma in lemmas:
            ground.add(lemma, self._horizon + 2)
        self._add(found)
        if enumerates:
            self._seed(is_stuck=not found)
        if (len(ground.clauses), len(ground.seeds)) != before or found:
            return True
        was_cut = instances.was_cut
        instances.try_harder()
        return was_cut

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

    def _seed(self, is_stuck: bool) -> None:
        """Gives the enumeration more terms: one of each sort, small numbers, those of clauses."""
        ground, bank, count = self._ground, self._builder.bank, self._enumerations
        self._enumerations += 1
        clauses = [clause for clause, _ in self._instances.clauses]
        if not count or is_stuck:
            for term in _ground_terms([atom for clause in clauses for atom in clause.atoms]):
                if is_stuck or not term.args:
                    ground.seed(term, 1)
        inhabited = {term.head.sort for term in ground.generations}
        for sort in dict.fromkeys(x.head.sort for clause in clauses for x in clause.variables):
            if sort in NUMBER_SORTS and count < _MOST_SMALL_NUMBERS:
                value = (count + 1) // 2 * (1 if count % 2 else -1)
                ground.seed(self._arithmetic.numeral(value, sort), count // 4)
            elif sort not in inhabited:
                # Any element will do, so a constant that nothing is known about stands for it.
                ground.seed(bank.make(bank.symbol(self._unused_name(), (), sort)), 0)

    def _unused_name(self) -> str:
        name = f"any{len(self._ground.seeds)}"
        while self._builder.premises.mentions(name) or self._problem.symbol_type(name):
            name += "_"
        return name

    def _prove(self) -> Finding:
        self.ground_refuted = True
        work = self._work
        work.limit = work.limit and work.done + max(work.limit, _LEAST_PROVING_WORK)
        core = [self._ground.clauses[position] for position in self._solver.core()]
        last = GroundRefutation(self._arithmetic, work.spend, self._control).conclude(core)
        if last is None:
            return Finding(Outcome.GAVE_UP)
        found = RefutedInstances(self._problem, self._translation, self._builder, last)
        return Finding(Outcome.REFUTED, found)


def _ground_terms(atoms: Sequence[Expr]) -> list[Expr]:
    return [term for term in parts(atoms) if not term.free and term.head.sort != BOOLEAN]
