"""Ranks a problem's premises by their likeness to the goal, and by any proofs a bundle remembers.

Each premise gets a row of measures and votes, and boosted trees score it.
A second forest then scores the best again, knowing which other premises the first found likely.
"""

import json
import math
from functools import lru_cache
from typing import NamedTuple

from hammer import _prover
from hammer.errors import BundleError
from hammer.guidance.bundle import Bundle

# Covers the keys, the features and the columns of prover/premises, and the layout of the parts.
VERSION = 2
_WITHOUT_STRUCTURE = 1  # Its columns are the first of today's.
ABOUT = "premises.json"
PROOFS = "premise-proofs.bin"
STAGES = (
    ("premise-columns-1.bin", "premise-trees-1.bin"),
    ("premise-columns-2.bin", "premise-trees-2.bin"),
)


class Ranking(NamedTuple):
    premises: list[int]  # Their indexes in their problem, best first.
    margins: list[float]  # For each, the log-odds that a proof uses it.

    def above(self, cutoff: float) -> list[int]:
        """Returns the best premise, and the others that have at least this chance."""
        if not cutoff:
            return self.premises
        least = math.log(cutoff / (1 - cutoff)) if cutoff < 1 else math.inf
        others = zip(self.premises[1:], self.margins[1:], strict=True)
        return self.premises[:1] + [premise for premise, margin in others if margin >= least]


class PremiseRanker:
    """A loaded premise model. It never changes, so threads may share it."""

    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        try:
            about = json.loads(bundle.part(ABOUT))
            if about["version"] not in (_WITHOUT_STRUCTURE, VERSION):
                raise BundleError(
                    f"the premise selector in {bundle.folder} has version {about['version']}, and "
                    f"this hammer has version {VERSION}: train it again"
                )
            self._structure = about["version"] != _WITHOUT_STRUCTURE
            self._memory = _prover.ProofMemory(bundle.part(PROOFS), about["earlier_only"])
            self._stages = [_prover.PremiseTrees(*map(bundle.part, names)) for names in STAGES]
        except BundleError:
            raise
        except (KeyError, TypeError, ValueError) as error:
            raise self._damaged(error) from None

    def rank(self, problem: _prover.Problem, control: _prover.Control) -> Ranking:
        profile = _prover.PremiseProfile(problem, control, self._structure)
        try:
            return Ranking(*_prover.rank_premises(self._memory, self._stages, profile, control))
        except ValueError as error:
            raise self._damaged(error) from None

    def _damaged(self, error: Exception) -> BundleError:
        return self._bundle.damaged(f"its premise selector cannot be read: {error}")


def has_ranker(bundle: Bundle) -> bool:
    return bundle.has_part(ABOUT)


@lru_cache(maxsize=8)
def load_ranker(bundle: Bundle) -> PremiseRanker:
    if not has_ranker(bundle):
        raise BundleError(f"the model {bundle.name} has no premise selector")
    return PremiseRanker(bundle)
