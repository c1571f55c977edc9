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

WATCHING = "watch.json"

ListProgress = tuple[str, int, int]  # A list's name, its hints that were matched, and all of them.


@dataclass(frozen=True)
class LoadedWatchlists:
    native: _prover.Watchlists
    names: Sequence[str]
    watching: WatchlistSettings

    def steer(self, strategy: Strategy) -> Strategy:
        """The strategy with queues that serve the clauses that match hints first."""
        steering, mode = self.watching.steering, self.watching.mode
        if steering == "none" or mode == "observe":
            return strategy
        graded = mode == "dynamic" or self.watching.inheritance > 0
        priority = "prefer_watchlist_relevant" if graded else "prefer_watchlist"
        spare = ("constant", "prefer_watchlist", "prefer_watchlist_relevant")
        every = steering == "all" or all(q.priority not in spare for q in strategy.queues)
        queues = tuple(
            dataclasses.replace(q, priority=priority) if every or q.priority in spare else q
            for q in strategy.queues
        )
        return dataclasses.replace(strategy, queues=queues)

    def progress(self, search: _prover.Search) -> tuple[ListProgress, ...]:
        """Of the lists that were loaded."""
        rows = zip(self.names, search.watch_progress(), strict=False)
        return tuple((name, matched, size) for name, (matched, size) in rows if size)


class Library:
    """Lists to choose from. The last `insisted` of them are loaded, near or far."""

    def __init__(
        self, hints: _prover.Hints, watching: WatchlistSettings, insisted: int = 0
    ) -> None:
        self.hints = hints
        self.watching = watching
        self._names = hints.names()
        self._first_insisted = len(self._names) - insisted
        self._last: tuple[list[int], LoadedWatchlists] | None = (
            None  # Indexing many hints takes a while.
        )

    def watch(
        self, problem: Problem, assignments: Sequence[str], control: _prover.Control
    ) -> LoadedWatchlists:
        watching = self.watching.changed(assignments)
        chosen = self.choose(problem, watching)
        last = self._last
        if last and last[0] == chosen and last[1].watching == watching:
            return last[1]
        native = _prover.Watchlists(
            self.hints,
            chosen,
            control,
            watching.mode,
            watching.matching,
            watching.any_skolem,
            watching.inheritance,
        )
        watch = LoadedWatchlists(native, self._names, watching)
        self._last = chosen, watch
        return watch

    def choose(self, problem: Problem, watching: WatchlistSettings) -> list[int]:
        every = range(len(self._names))
        if not watching.neighbours and not watching.leave_one_out:
            return list(every)
        goal = _prover.goal_features(problem)
        own = {n for n in every if watching.leave_one_out and goal and self._goals[n] == goal}
        if not watching.neighbours:
            return [n for n in every if n not in own]
        # A list without a goal is no proof, so it is neither near nor far.
        always = [n for n in every if n >= self._first_insisted or not self._goals[n]]
        nearest = self._nearness.nearest(goal, watching.neighbours, own.union(always))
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
    """Nothing if neither the bundle nor a file has hints. Assignments change the bundle's own."""
    stored = library_of(bundle) if bundle and bundle.has_part(HINTS) else None
    if not files:
        return stored.watch(problem, assignments, control) if stored else None
    hints = read_hints(files, control)
    if not stored:
        return Library(hints, FOR_FILES).watch(problem, assignments, control)
    joined = _prover.Hints.join([stored.hints, hints])
    return Library(joined, stored.watching, len(hints.names())).watch(problem, assignments, control)


@lru_cache(maxsize=4)
def library_of(bundle: Bundle) -> Library:
    hints, assignments = bundle.part(HINTS), bundle.part(WATCHING)
    try:
        return Library(_prover.Hints(hints), WatchlistSettings().changed(json.loads(assignments)))
    except (ValueError, UsageError) as error:
        raise bundle.damaged(str(error)) from None


def progress_table(rows: Sequence[ListProgress]) -> str:
    """The proof-state vector as TPTP comments, a line for each list."""
    return "".join(
        f"% Watchlist {number:3} {matched / size:.3f} {f'{matched}/{size}':>9} {name!r}\n"
        for number, (name, matched, size) in enumerate(rows)
    )
