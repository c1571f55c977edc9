"""What all searches on one problem share: its clausifier and its learned premise rankings."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hammer import _prover
from hammer.learning.bundle import Bundle
from hammer.search.sat import SatSolver
from hammer.search.strategy import Strategy

WATCHING_METHODS = ("proofwatch", "enigmawatch")


class Workbench:
    """Threads may share it."""

    def __init__(
        self, problem: _prover.Problem, watchlists: Sequence[Path] = (), leave_out: str = ""
    ) -> None:
        self.problem = problem
        self._files = watchlists
        self._leave_out = leave_out
        self._clausifier = _prover.Clausifier(problem)
        self._rankings: dict[Bundle, Sequence[int] | None] = {}

    def start(
        self, strategy: Strategy, bundle: Bundle | None, control: _prover.Control
    ) -> tuple[_prover.ClauseSet, _prover.Search]:
        """A search that is ready to run, and its input. Call it on a large stack."""
        if self._files:
            strategy = following_hints(strategy)
        options = strategy.native()
        clauses = self._clausifier.clauses(
            options, control, self._ranking(strategy, bundle, control)
        )
        guide = bundle if strategy.guidance != "none" else None
        model = guide.model if guide else None
        watchlists = None
        if self._files or (guide and guide.method in WATCHING_METHODS):
            from hammer.learning.watch.advice import watchlists_for

            watchlists = watchlists_for(guide, self._files, clauses, self._leave_out, control)
        guidance = strategy.guidance if model else "none"
        search = _prover.Search(clauses, options, SatSolver(control), guidance, model, watchlists)
        return clauses, search

    def _ranking(
        self, strategy: Strategy, bundle: Bundle | None, control: _prover.Control
    ) -> Sequence[int] | None:
        if bundle is None or strategy["premise_ranking"] != "learned":
            return None
        if bundle not in self._rankings:
            from hammer.learning.premises import rank_premises

            self._rankings[bundle] = rank_premises(bundle, self.problem, control)
        return self._rankings[bundle]


def following_hints(strategy: Strategy) -> Strategy:
    """Unless some queue already looks at hints, half of the picks will."""
    if any(queue.priority.startswith("prefer_watchlist") for queue in strategy.queues):
        return strategy
    picks = sum(queue.picks for queue in strategy.queues)
    watching = replace(strategy.queues[0], priority="prefer_watchlist", picks=picks)
    return replace(strategy, queues=(watching, *strategy.queues))
