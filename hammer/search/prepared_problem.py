"""What all searches on one problem share: its clausifier, premise rankings and watchlists."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hammer import _prover
from hammer.base.sat import SatSolver
from hammer.guidance.bundle import HINTS, Bundle, load_bundle
from hammer.guidance.premise_ranker import has_selector, load_selector
from hammer.reading import Problem
from hammer.strategies.strategy import Strategy

if TYPE_CHECKING:
    from hammer.guidance.watchlists.loading import Watch


class Started(NamedTuple):
    clauses: _prover.ClauseSet
    search: _prover.Search
    watch: Watch | None


class PreparedProblem:
    """Threads may share it. `watchlists` and `watch` are those of a `Request`."""

    def __init__(
        self, problem: Problem, watchlists: Sequence[Path] = (), watch: Sequence[str] = ()
    ) -> None:
        self.problem = problem
        if watch:  # A bad setting is refused even if there turn out to be no hints.
            from hammer.guidance.watchlists.settings import WatchlistSettings

            WatchlistSettings().changed(watch)
        self._files, self._assignments = watchlists, watch
        self._clausifier = _prover.Clausifier(problem)
        self._rankings: dict[Bundle | str, Sequence[int]] = {}
        self._watches: dict[Bundle | None, Watch | None] = {}

    def start(self, strategy: Strategy, bundle: Bundle | None, control: _prover.Control) -> Started:
        """A search that is ready to run. Call it on a large stack."""
        guide = bundle if strategy.guidance != "none" else None
        model = guide.model if guide else None
        watch = self._watch(guide if guide and guide.has_part(HINTS) else None, control)
        options = (watch.steer(strategy) if watch else strategy).native()
        ranking = self.ranking(strategy, bundle, control)
        clauses = self._clausifier.clauses(options, control, ranking)
        guidance = strategy.guidance if model else "none"
        watchlists = watch.native if watch else None
        search = _prover.Search(clauses, options, SatSolver(control), guidance, model, watchlists)
        return Started(clauses, search, watch)

    def ranking(
        self, strategy: Strategy, bundle: Bundle | None, control: _prover.Control
    ) -> Sequence[int] | None:
        """By the strategy's selector, else by its model's. None if no premise is cut by one."""
        source = strategy.selector or (bundle if bundle and has_selector(bundle) else None)
        if not (source and strategy.ranks and int(strategy["premise_limit"]) < len(self.problem)):
            return None
        if source not in self._rankings:
            selector = load_selector(load_bundle(source) if isinstance(source, str) else source)
            profile = _prover.PremiseProfile(self.problem, control)
            self._rankings[source] = selector.rank(profile, control)
        return self._rankings[source]

    def _watch(self, bundle: Bundle | None, control: _prover.Control) -> Watch | None:
        if (bundle or self._files) and bundle not in self._watches:
            from hammer.guidance.watchlists.loading import watch_for

            watch = watch_for(self.problem, bundle, self._files, self._assignments, control)
            self._watches[bundle] = watch
        return self._watches.get(bundle)
