"""The methods of `hammer train`: what each learns from proofs and puts into its bundles.

Beside a clause model, a bundle may have extras, such as watchlists. An extra takes a note of each
proof in the worker that found it, and later makes files of the bundle from all the notes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from hammer import _prover
from hammer.learning.settings import Settings
from hammer.search.request import Refutation


@dataclass(frozen=True)
class Note:
    problem: str  # The file's name without its suffix.
    content: bytes


@dataclass(frozen=True)
class Extra:
    take_note: Callable[[str, Refutation, _prover.Experience], bytes]  # First: the problem's name.
    # Gets the notes by problem, and within a problem the quickest proof first. Returns files.
    learn: Callable[[Sequence[Note], Settings], dict[str, bytes]]


@dataclass(frozen=True)
class Method:
    learner: Literal["trees", "linear"] | None
    extras: tuple[str, ...] = ()
    # The extras are learned once, from the first proofs. The strategy then runs again with them,
    # and the model learns only from searches that recorded their proof state.
    proof_state: bool = False


EXTRAS: dict[str, Extra] = {}

METHODS = {
    "enigma": Method("trees"),
    "linear": Method("linear"),
}
