"""Decides whether a new model is better than what it would replace, and says so in plain words."""

import math
from collections.abc import Iterable
from typing import NamedTuple, Self

FEWEST_TRAINING_PROOFS = 30
FEWEST_HELD_OUT_PROOFS = 10
LEAST_AUC = 0.6  # Guessing gives 0.5.

TOO_FEW = "too few proofs to tell"
UNINFORMED = "no better than guessing"


class Comparison(NamedTuple):
    """Both ran on the same held-out goals, under the same limits."""

    goals: int
    before: int  # Proved by the old one.
    gained: int
    lost: int

    @classmethod
    def of(cls, pairs: Iterable[tuple[bool, bool]]) -> Self:
        """Each pair says whether the old and the new one proved a goal."""
        found = list(pairs)
        before = sum(old for old, _ in found)
        return cls(len(found), before, found.count((False, True)), found.count((True, False)))

    @property
    def after(self) -> int:
        return self.before + self.gained - self.lost

    @property
    def is_gain(self) -> bool:
        """Between equals, the difference has the root for its standard deviation."""
        return self.gained - self.lost > 2 * math.sqrt(self.gained + self.lost)

    def against(self, old: str) -> str:
        return (
            f"of {self.goals:,} held-out goals it proves {self.after:,} and {old} "
            f"{self.before:,}, with {self.gained:,} gained and {self.lost:,} lost"
        )


class Verdict(NamedTuple):
    better: bool
    text: str


def doubt(training_proofs: int, auc: float | None = None) -> Verdict | None:
    """Returns the verdict on a model that is not worth comparing.

    `auc` is how often it ranks a useful clause of a held-out proof above a useless one.
    """
    if training_proofs < FEWEST_TRAINING_PROOFS:
        why = f"there are {training_proofs} proved goals to learn from"
        return Verdict(False, f"{TOO_FEW}: {why}, and it takes {FEWEST_TRAINING_PROOFS}")
    if auc is not None and auc < LEAST_AUC:
        why = f"it ranks a useful clause above a useless one only {auc:.0%} of the time"
        return Verdict(False, f"{UNINFORMED}: in held-out proofs, {why}")
    return None


def against_shipped(comparison: Comparison) -> Verdict:
    counts = comparison.against("the shipped default")
    if comparison.before + comparison.gained < FEWEST_HELD_OUT_PROOFS:
        needed = f"It takes {FEWEST_HELD_OUT_PROOFS} that either proves"
        return Verdict(False, f"{TOO_FEW}: {counts}. {needed}")
    if comparison.is_gain:
        return Verdict(True, f"better: {counts}")
    worse = comparison.after < comparison.before
    return Verdict(False, f"{'worse' if worse else 'not clearly better'}: {counts}")
