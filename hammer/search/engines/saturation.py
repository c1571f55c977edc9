"""The saturation engine: the given-clause loop of the native prover, with superposition."""

from dataclasses import dataclass

from hammer import _prover
from hammer.base.sat import SatSolver
from hammer.guidance.bundle import Bundle
from hammer.proofs.certify import Certificate, certify
from hammer.reading import Problem
from hammer.search.engines.interface import Counts, Finding, Limits, Outcome, Refuted, Saturated
from hammer.search.prepared_problem import PreparedProblem
from hammer.strategies.strategy import Strategy


@dataclass(repr=False, eq=False)  # Each generated method adds to the start-up time.
class RefutedSearch(Refuted):
    problem: Problem
    clauses: _prover.ClauseSet
    search: _prover.Search
    translation: _prover.Translation | None

    def certify(self, control: _prover.Control) -> Certificate:
        return certify(self.problem, self.clauses, self.search, control, self.translation)


class Saturation:
    """An `Engine`. After a work or given-clause limit, `run` can go on with a higher one."""

    def __init__(
        self,
        prepared: PreparedProblem,
        strategy: Strategy,
        bundle: Bundle | None,
        control: _prover.Control,
    ) -> None:
        self._problem, self._control = prepared.problem, control
        complete = strategy.complete
        guide = bundle if strategy.guidance != "none" else None
        model = guide.model if guide else None
        self._watchlists = watchlists = prepared.watchlists(guide, control)
        if watchlists:
            strategy = watchlists.steer(strategy)
        self._clauses, self._translation = prepared.clausify(strategy, bundle, control)
        # Another translation may have the instance or the lambda that this one lacks.
        self._complete = complete and (not self._translation or self._translation.complete)
        self._search = _prover.Search(
            self._clauses,
            strategy.native(),
            SatSolver(control),
            strategy.guidance if model else "none",
            model,
            watchlists.native if watchlists else None,
        )

    def run(self, limits: Limits) -> Finding:
        outcome = Outcome(self._search.run(self._control, limits.work, limits.given, limits.memory))
        if outcome is Outcome.REFUTED:
            found = RefutedSearch(self._problem, self._clauses, self._search, self._translation)
            return Finding(outcome, found)
        if outcome is Outcome.SATURATED and self._complete:
            return Finding(outcome, Saturated(carries_over=self._clauses.complete))
        return Finding(outcome)

    def counts(self) -> Counts:
        statistics = self._search.statistics()
        return Counts(*(statistics[name] for name in Counts._fields))

    def watchlist_progress(self) -> tuple[tuple[str, int, int], ...]:
        return self._watchlists.progress(self._search) if self._watchlists else ()
