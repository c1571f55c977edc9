"""How watchlists are chosen, matched and obeyed: the settings behind `--watch NAME=VALUE`."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from hammer.base.settings import describe, parse_assignments, setting


@dataclass(frozen=True)
class WatchlistSettings:
    mode: Literal["static", "dynamic", "observe"] = setting(
        "static",
        "A hint marks every clause that subsumes it; only the first, with the completion ratio of "
        "its list as relevance; or none, and progress is only counted.",
        choices=("static", "dynamic", "observe"),
    )
    steering: str = setting(
        "all",
        "The queues that get the watch priority: all, those with no other priority, or none.",
        choices=("all", "spare", "none"),
    )
    matching: Literal["exact", "approximate", "scan"] = setting(
        "exact",
        "Subsumption through the index; the index alone; or subsumption with no index.",
        choices=("exact", "approximate", "scan"),
    )
    # Printed proofs number their Skolem symbols anew in each problem. And under a set of support,
    # every hint holds one of its own goal, so it would match in no other problem.
    any_skolem: bool = setting(True, "Any two fresh symbols of one arity match.")
    inheritance: float = setting(
        0.0, "The share of its parents' mean relevance that a clause gets.", within=(0, 0.9)
    )
    neighbours: int = setting(0, "Load only the proofs of this many nearest goals. 0 loads all.")
    leave_one_out: bool = setting(False, "Do not load proofs of the problem's own goal.")
    proofs: int = setting(1, "Training: proofs kept per problem, quickest first.", within=(1, 1e9))
    medoids: int = setting(0, "Training: keep only this many typical proofs. 0 keeps all.")

    def changed(self, assignments: Iterable[str]) -> "WatchlistSettings":
        """With each `NAME=VALUE` applied."""
        return dataclasses.replace(self, **parse_assignments(assignments, FIELDS))

    def assignments(self) -> list[str]:
        return [f"{name}={str(getattr(self, name)).lower()}" for name in FIELDS]


FIELDS = describe(WatchlistSettings)

# Files are the user's own choice, so all of them count, in every queue.
FOR_FILES = WatchlistSettings()
# A bundle also meets new theorems. Few hints match there, so the strategy keeps its priorities.
FOR_BUNDLES = WatchlistSettings(steering="spare", neighbours=8)
