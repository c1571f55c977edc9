"""The settings behind `--watch NAME=VALUE`: how watchlists are chosen, matched and followed."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from hammer.base.settings import describe, parse_assignments, setting


@dataclass(frozen=True)
class WatchlistSettings:
    mode: Literal["static", "dynamic", "observe"] = setting(
        "static",
        "With `static`, a hint marks every clause that subsumes it. With `dynamic`, it marks only "
        "the first, and the clause of the highest relevance is taken first. With `observe`, "
        "matches are counted but nothing is steered.",
        choices=("static", "dynamic", "observe"),
    )
    steering: str = setting(
        "all",
        "The queues that prefer marked clauses. `spare` means those that have no other priority, "
        "or all if there is no such queue. `none` leaves the strategy as it is written.",
        choices=("all", "spare", "none"),
    )
    matching: Literal["exact", "approximate", "scan"] = setting(
        "exact",
        "`exact` tests subsumption on the hints that the index finds. `approximate` trusts the "
        "index, which overlooks shared variables and deep terms. `scan` uses no index.",
        choices=("exact", "approximate", "scan"),
    )
    # Printed proofs number their Skolem symbols anew in each problem. And under a set of support,
    # every hint holds one of its own goal, so it would match in no other problem.
    any_skolem: bool = setting(
        True,
        "Lets any two Skolem symbols or definitions of one arity match. Otherwise those in a "
        "bundle match if they come from the same formula, in whatever problem, and those in a "
        "file match by name.",
    )
    inheritance: float = setting(
        0.0, "The share of its parents' mean relevance that a clause inherits.", within=(0, 0.9)
    )
    neighbours: int = setting(
        0,
        "Loads only the proofs of this many nearest goals, and any hint files that are given "
        "beside the bundle. 0 loads all.",
    )
    leave_one_out: bool = setting(False, "Does not load proofs of the problem's own goal.")
    proofs: int = setting(
        1,
        "In training, how many proofs are kept for each problem, the quickest first.",
        within=(1, 1e9),
    )
    medoids: int = setting(
        0,
        "In training, keeps only this many typical proofs, chosen by k-medoids clustering. 0 "
        "keeps all.",
    )

    def changed(self, assignments: Iterable[str]) -> "WatchlistSettings":
        """Returns a copy with each `NAME=VALUE` applied."""
        return dataclasses.replace(self, **parse_assignments(assignments, FIELDS))

    def assignments(self) -> list[str]:
        return [f"{name}={str(getattr(self, name)).lower()}" for name in FIELDS]


FIELDS = describe(WatchlistSettings)

# Files are the user's own choice, so all of them count, in every queue.
FOR_FILES = WatchlistSettings()
# A bundle also meets new theorems. Few hints match there, so the strategy keeps its priorities.
FOR_BUNDLES = WatchlistSettings(steering="spare", neighbours=8)
