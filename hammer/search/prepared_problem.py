"""What all slices on one problem share: its clausifier, premise rankings and watchlists."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hammer import _prover
from hammer.base.request_options import DEFAULT_MEMORY_LIMIT
from hammer.guidance.bundle import HINTS, Bundle, load_bundle
from hammer.guidance.premise_ranker import Ranking, has_ranker, load_ranker
from hammer.reading import Problem
from hammer.strategies.strategy import Strategy

if TYPE_CHECKING:
    from hammer.countermodels.turns import SharedSearch
    from hammer.guidance.watchlists.loading import LoadedWatchlists


EVERY_PREMISE = {"sine_tolerance": 0, "premise_limit": 0, "premise_cutoff": 0}


class Clausified(NamedTuple):
    """What every engine starts from."""

    clauses: _prover.ClauseSet
    translation: _prover.Translation | None  # Of which they are the clauses, if one is needed.


class PreparedProblem:
    """Threads may share it.

    `watchlists` and `watch` are those of a `Request`. A translation may take `memory` bytes.
    """

    def __init__(
        self,
        problem: Problem,
        watchlists: Sequence[Path] = (),
        watch: Sequence[str] = (),
        memory: int = DEFAULT_MEMORY_LIMIT << 20,
    ) -> None:
        self.problem, self._memory = problem, memory
        if watch:  # A bad setting is an error even if there turn out to be no hints.
            from hammer.guidance.watchlists.settings import WatchlistSettings

            WatchlistSettings().changed(watch)
        self._files, self._assignments = watchlists, watch
        self._clausifier = _prover.Clausifier(problem)
        self.model_searches: dict[str, SharedSearch] = {}  # By strategy. They outlive its slices.
        self._rankings: dict[Bundle | str, Ranking] = {}
        self._watchlists: dict[Bundle | None, LoadedWatchlists | None] = {}

    def clausify(
        self, strategy: Strategy, bundle: Bundle | None, control: _prover.Control
    ) -> Clausified:
        """Selects the strategy's premises, translates them if need be, and clausifies them."""
        ranking, options = self.ranking(strategy, bundle, control), strategy.native()
        if not self.problem.needs_translation:
            return Clausified(self._clausifier.clauses(options, control, ranking), None)
        selected = self._clausifier.premises(options, control, ranking or ())
        translation = _prover.Translation(self.problem, selected, options, self._memory, control)
        options = replace(strategy, options={**strategy.options, **EVERY_PREMISE}).native()
        clauses = _prover.Clausifier(translation.first_order).clauses(options, control)
        return Clausified(clauses, translation)

    def ranking(
        self, strategy: Strategy, bundle: Bundle | None, control: _prover.Control
    ) -> Sequence[int] | None:
        """Ranks the premises with the strategy's `selector`, or else with the bundle.

        Returns None if the strategy asks for no learned ranking, or keeps all premises anyway.
        """
        source = strategy.selector or (bundle if bundle and has_ranker(bundle) else None)
        cutoff, limit = float(strategy["premise_cutoff"]), int(strategy["premise_limit"])
        if not (source and strategy.ranks and (cutoff or limit < len(self.problem))):
            return None
        if source not in self._rankings:
            ranker = load_ranker(load_bundle(source) if isinstance(source, str) else source)
            self._rankings[source] = ranker.rank(self.problem, control)
        return self._rankings[source].above(cutoff)

    def watchlists(
        self, bundle: Bundle | None, control: _prover.Control
    ) -> LoadedWatchlists | None:
        """Loads the hints of the bundle and of the request's files, if there are any."""
        if bundle and not bundle.has_part(HINTS):
            bundle = None
        if (bundle or self._files) and bundle not in self._watchlists:
            from hammer.guidance.watchlists.loading import load_watchlists

            self._watchlists[bundle] = load_watchlists(
                self.problem, bundle, self._files, self._assignments, control
            )
        return self._watchlists.get(bundle)
