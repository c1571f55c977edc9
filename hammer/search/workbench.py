"""What all searches on one problem share: its clausifier, premise rankings and watchlists."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hammer import _prover
from hammer.learning.bundle import Bundle
from hammer.search.sat import SatSolver
from hammer.search.strategy import Strategy

if TYPE_CHECKING:
    from hammer.learning.watch.advice import Watch


class Started(NamedTuple):
    clauses: _prover.ClauseSet
    search: _prover.Search
    watch: Watch | None


class Workbench:
    """Threads may share it. `watchlists` and `watch` are those of a `Request`."""

    def __init__(
        self, problem: _prover.Problem, watchlists: Sequence[Path] = (), watch: Sequence[str] = ()
    ) -> None:
        self.problem = problem
        self._files, self._assignments = watchlists, watch
        self._clausifier = _prover.Clausifier(problem)
        self._rankings: dict[Bundle, Sequence[int] | None] = {}
        self._watches: dict[Bundle | None, Watch | None] = {}

    def start(self, strategy: Strategy, bundle: Bundle | None, control: _prover.Control) -> Started:
        """A search that is ready to run. Call it on a large stack."""
        guide = bundle if strategy.guidance != "none" else None
        model = guide.model if guide else None
        watch = self._watch(guide if guide and watches(guide) else None, control)
        options = (watch.steer(strategy) if watch else strategy).native()
        learned = bundle and strategy["premise_ranking"] == "learned"
        ranking = self._ranking(bundle, control) if bundle and learned else None
        clauses = self._clausifier.clauses(options, control, ranking)
        guidance = strategy.guidance if model else "none"
        watchlists = watch.native if watch else None
        search = _prover.Search(clauses, options, SatSolver(control), guidance, model, watchlists)
        return Started(clauses, search, watch)

    def _watch(self, bundle: Bundle | None, control: _prover.Control) -> Watch | None:
        if (bundle or self._files) and bundle not in self._watches:
            from hammer.learning.watch.advice import watch_for

            watch = watch_for(self.problem, bundle, self._files, self._assignments, control)
            self._watches[bundle] = watch
        return self._watches.get(bundle)

    def _ranking(self, bundle: Bundle, control: _prover.Control) -> Sequence[int] | None:
        if bundle not in self._rankings:
            from hammer.learning.premises import rank_premises

            self._rankings[bundle] = rank_premises(bundle, self.problem, control)
        return self._rankings[bundle]


def watches(bundle: Bundle) -> bool:
    return bundle.method in ("proofwatch", "enigmawatch")
