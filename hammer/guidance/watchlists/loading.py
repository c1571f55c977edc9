"""The watchlists of one attempt: chosen and indexed once, then shared by all its slices.

The proof-state vector has a place for every list of the bundle, then one for every file. Lists
that are not chosen for this problem keep their places, and stay zero.
"""

import dataclasses
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from hammer import _prover
from hammer.errors import UsageError
from hammer.guidance.bundle import HINTS, Bundle
from hammer.guidance.watchlists.files import read_hints
from hammer.guidance.watchlists.nearest import Goals
from hammer.guidance.watchlists.settings import FOR_FILES, WatchlistSettings
from hammer.reading import Problem
from hammer.strategies.strategy import Strategy

WATCHLIST_SETTINGS = "watch.json"

ListProgress = tuple[str, int, int]  # A list's name, its hints that were matched, and all of them.


@dataclass(frozen=True)
class LoadedWatchlists:
    """The lists that were chosen for one problem, in an index."""

    native: _prover.Watchlists
    names: Sequence[str]
    settings: WatchlistSettings

    def steer(self, strategy: Strategy) -> Strategy:
        """Returns the strategy with queues that prefer the clauses that match hints."""
        steering, mode = self.settings.steering, self.settings.mode
        if steering == "none" or mode == "observe":
            return strategy
        graded = mode == "dynamic" or self.settings.inheritance > 0
        priority = "prefer_watchlist_relevant" if graded else "prefer_watchlist"
        spare = ("constant", "prefer_watchlist", "prefer_watchlist_relevant")
        every = steering == "all" or all(q.priority not in spare for q in strategy.queues)
        queues = tuple(
            dataclasses.replace(q, priority=priority) if every or q.priority in spare else q
            for q in strategy.queues
        )
        return dataclasses.replace(strategy, queues=queues)

    def progress(self, search: _prover.Search) -> tuple[ListProgress, ...]:
        """Returns the progress of each list that was loaded."""
        rows = zip(self.names, search.watch_progress(), strict=False)
        return tuple((name, matched, size) for name, (matched, size) in rows if size)


class HintLibrary:
    """The lists that a problem's watchlists are chosen from.

    The last `required` of them are always loaded.
    """

    def __init__(
        self, hints: _prover.Hints, settings: WatchlistSettings, required: int = 0
    ) -> None:
        self.hints = hints
        self.settings = settings
        self._names = hints.names()
        self._first_required = len(self._names) - required
        self._last: tuple[list[int], LoadedWatchlists] | None = (
            None  # Indexing many hints takes a while.
        )

    def watch(
        self, problem: Problem, assignments: Sequence[str], control: _prover.Control
    ) -> LoadedWatchlists:
        settings = self.settings.changed(assignments)
        chosen = self.choose(problem, settings)
        last = self._last
        if last and last[0] == chosen and last[1].settings == settings:
            return last[1]
        native = _prover.Watchlists(
            self.hints,
            chosen,
            control,
            settings.mode,
            settings.matching,
            settings.any_skolem,
            settings.inheritance,
        )
        watch = LoadedWatchlists(native, self._names, settings)
        self._last = chosen, watch
        return watch

    def choose(self, problem: Problem, settings: WatchlistSettings) -> list[int]:
        every = range(len(self._names))
        if not settings.neighbours and not settings.leave_one_out:
            return list(every)
        goal = _prover.goal_features(problem)
        own = {n for n in every if settings.leave_one_out and goal and self._goals[n] == goal}
        if not settings.neighbours:
            return [n for n in every if n not in own]
        # A list without a goal is no proof, so it is neither near nor far.
        always = [n for n in every if n >= self._first_required or not self._goals[n]]
        nearest = self._nearness.nearest(goal, settings.neighbours, own.union(always))
        return [n for n in always if n not in own] + nearest

    @cached_property
    def _goals(self) -> list[list[int]]:
        return self.hints.goals()

    @cached_property
    def _nearness(self) -> Goals:
        return Goals(self._goals)


def load_watchlists(
    problem: Problem,
    bundle: Bundle | None,
    files: Sequence[Path],
    assignments: Sequence[str],
    control: _prover.Control,
) -> LoadedWatchlists | None:
    """Returns None if neither the bundle nor a file has hints.

    The assignments override the bundle's settings.
    """
    stored = library_of(bundle) if bundle and bundle.has_part(HINTS) else None
    if not files:
        return stored.watch(problem, assignments, control) if stored else None
    hints = read_hints(files, control)
    if not stored:
        return HintLibrary(hints, FOR_FILES).watch(problem, assignments, control)
    joined = _prover.Hints.join([stored.hints, hints])
    return HintLibrary(joined, stored.settings, len(hints.names())).watch(
        problem, assignments, control
    )


@lru_cache(maxsize=4)
def library_of(bundle: Bundle) -> HintLibrary:
    hints, assignments = bundle.part(HINTS), bundle.part(WATCHLIST_SETTINGS)
    try:
        return HintLibrary(
            _prover.Hints(hints), WatchlistSettings().changed(json.loads(assignments))
        )
    except (ValueError, UsageError) as error:
        raise bundle.damaged(str(error)) from None


def progress_table(rows: Sequence[ListProgress]) -> str:
    """Prints the proof-state vector as TPTP comments, with a line for each list."""
    return "".join(
        f"% Watchlist {number:3} {matched / size:.3f} {f'{matched}/{size}':>9} {name!r}\n"
        for number, (name, matched, size) in enumerate(rows)
    )
