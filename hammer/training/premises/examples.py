"""The training examples of premise selection, in which a premise is known by its content.

One theorem may come in several problems: with a whole library, and with the few premises that its
author cited. What one of them shows counts for all.
"""

import math
import struct
from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Self

from hammer import _prover
from hammer.reading import Problem

# A problem with at most this many premises is taken to list those that were chosen for it.
CHOSEN_LIMIT = 256
_BYTES_PER_PREMISE = 1000  # Of a profile with its structure.


def profile_of(problem: Problem, *, structure: bool = False) -> _prover.PremiseProfile:
    return _prover.PremiseProfile(problem, _prover.Control(math.inf), structure)


@dataclass
class Theorem:
    key: int
    features: list[int]
    used: set[int]  # By a prover's proofs.
    cited: set[int]  # The smallest choice of premises.

    @classmethod
    def of(cls, profile: _prover.PremiseProfile, used_formulas: Container[int] = ()) -> Self:
        keys = profile.keys if used_formulas or len(profile) <= CHOSEN_LIMIT else []
        pairs = zip(profile.formulas, keys, strict=True) if used_formulas else ()
        used = {key for index, key in pairs if index in used_formulas}
        cited = set(keys if len(keys) <= CHOSEN_LIMIT else ())
        return cls(profile.goal_key, profile.goal_features, used, cited)

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        words = iter(struct.unpack(f"<{len(content) // 8}Q", content))
        key = next(words)
        features, used, cited = (list(islice(words, length)) for length in words)
        return cls(key, features, set(used), set(cited))

    def to_bytes(self) -> bytes:
        """Returns the form that `ProofMemory` reads."""
        words = [self.key]
        for each in (self.features, sorted(self.used), sorted(self.cited)):
            words += [len(each), *each]
        return struct.pack(f"<{len(words)}Q", *words)


class PremiseExamples:
    """The libraries have equal shares of the `megabytes` in which profiles are kept."""

    def __init__(self, citations: bool, libraries: Iterable[str], megabytes: int) -> None:
        self.theorems: dict[int, Theorem] = {}
        self.profiles: dict[str, list[_prover.PremiseProfile]] = {name: [] for name in libraries}
        self._citations = citations
        self._room = (megabytes << 20) // _BYTES_PER_PREMISE // len(self.profiles)
        self._kept: Counter[str] = Counter()  # Premises, by library.

    def add_theorem(self, new: Theorem) -> None:
        known = self.theorems.setdefault(new.key, Theorem(new.key, new.features, set(), set()))
        known.used |= new.used
        if self._citations and 0 < len(new.cited) < (len(known.cited) or math.inf):
            known.cited = new.cited

    def add_problem(self, profile: _prover.PremiseProfile, library: str) -> None:
        """The proofs must have been added before."""
        theorem = Theorem.of(profile)
        self.add_theorem(theorem)
        may_teach = self._citations or self.theorems[theorem.key].used
        if profile and theorem.features and may_teach and self._kept[library] < self._room:
            self._kept[library] += len(profile)
            self.profiles[library].append(profile)

    def memory(self) -> bytes:
        theorems = (self.theorems[key] for key in sorted(self.theorems))
        return b"".join(t.to_bytes() for t in theorems if t.features and (t.used or t.cited))
