"""The methods of `hammer train`: what each learns from proofs and puts into its bundles.

Beside a clause model, a bundle may have extras, such as watchlists. An extra takes a note of each
proof in the worker that found it, and later makes files of the bundle from all the notes.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from hammer import _prover
from hammer.guidance.training_settings import TrainingSettings
from hammer.search.request import Refutation
from hammer.training.notes import Note
from hammer.training.premises import method as premises
from hammer.training.watchlists import method as watch


@dataclass(frozen=True)
class Extra:
    # Its first argument is the problem's name.
    take_note: Callable[[str, Refutation, _prover.TrainingExamples], bytes]
    # Gets the notes by problem, and within a problem the quickest proof first; then the files of
    # the problems that it may read, each with its library; and last the number of threads that it
    # may use. Returns the parts of a bundle.
    learn: Callable[[Sequence[Note], Mapping[Path, str], TrainingSettings, int], dict[str, bytes]]


@dataclass(frozen=True)
class Method:
    scores_clauses: bool
    extras: tuple[str, ...] = ()
    # The extras are learned once, from the first proofs. The strategy then runs again with them,
    # and the model learns only from searches that recorded their proof state.
    proof_state: bool = False
    assignments: tuple[str, ...] = ()  # Applied to the settings before the user's own.


PREMISES = "premises"  # Its note is so small that every shard has it.

EXTRAS = {
    PREMISES: Extra(premises.take_note, premises.learn),
    "watchlists": Extra(watch.take_note, watch.learn),
}

METHODS = {
    "enigma": Method(True),
    "linear": Method(True, assignments=("learner=linear",)),
    "proofwatch": Method(False, ("watchlists",)),
    "enigmawatch": Method(True, ("watchlists",), proof_state=True),
    "premises": Method(False, (PREMISES,)),
}
