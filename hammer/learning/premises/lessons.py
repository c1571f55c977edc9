"""What problems and their proofs teach premise selection, with premises known by their content.

One theorem may come in several problems: with a whole library, and with the few premises that its
author cited. What one of them shows counts for all.
"""

import struct
from collections.abc import Collection
from dataclasses import dataclass, field

from hammer import _prover

# A problem with at most this many premises is taken to list those that were chosen for it.
CHOSEN_LIMIT = 256
# Profiles are kept for the trees until they have this many premises, for each of the two sizes.
_KEPT_PREMISES = 1_600_000


@dataclass
class Theorem:
    features: list[int]
    used: set[int] = field(default_factory=set)  # By a prover's proofs.
    cited: set[int] = field(default_factory=set)  # The smallest choice of premises.


class Lessons:
    def __init__(self) -> None:
        self.theorems: dict[int, Theorem] = {}
        self.profiles: list[_prover.PremiseProfile] = []
        self._room = dict.fromkeys((False, True), _KEPT_PREMISES)

    def add(self, problem: _prover.Problem, used_names: Collection[str]) -> None:
        profile = _prover.PremiseProfile(problem, _prover.Control(float("inf")))
        features = profile.goal_features
        if not (profile and features):
            return
        theorem = self.theorems.setdefault(profile.goal_key, Theorem(features))
        if used_names:
            used = {index for name in used_names for index in problem.find(name)}
            premises = zip(profile.formulas, profile.keys, strict=True)
            theorem.used.update(key for index, key in premises if index in used)
        chosen = len(profile) <= CHOSEN_LIMIT
        if chosen and (not theorem.cited or len(profile) < len(theorem.cited)):
            theorem.cited = set(profile.keys)
        if self._room[chosen] > 0:
            self._room[chosen] -= len(profile)
            self.profiles.append(profile)

    def memory(self) -> bytes:
        """As `ProofMemory` reads it."""
        words = []
        for key, theorem in sorted(self.theorems.items()):
            if theorem.used or theorem.cited:
                words.append(key)
                for each in (theorem.features, sorted(theorem.used), sorted(theorem.cited)):
                    words += [len(each), *each]
        return struct.pack(f"<{len(words)}Q", *words)
