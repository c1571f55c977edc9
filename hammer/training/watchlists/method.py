"""What `hammer train` keeps of each proof as a watchlist, and the parts that it makes of them."""

import json
from collections.abc import Mapping, Sequence
from itertools import groupby, islice
from pathlib import Path

from hammer import _prover
from hammer.guidance.bundle import HINTS
from hammer.guidance.training_settings import TrainingSettings
from hammer.guidance.watchlists.loading import WATCHLIST_SETTINGS
from hammer.guidance.watchlists.nearest import Goals
from hammer.guidance.watchlists.settings import FOR_BUNDLES
from hammer.search.request import Refutation
from hammer.training.notes import Note


def take_note(name: str, refutation: Refutation, examples: _prover.TrainingExamples) -> bytes:
    goal = _prover.goal_features(refutation.problem)
    printable = name.encode(errors="replace").decode()
    return _prover.Hints.from_examples(printable, examples, goal).to_bytes()


def learn(
    notes: Sequence[Note], _problems: Mapping[Path, str], settings: TrainingSettings, _threads: int
) -> dict[str, bytes]:
    watchlist_settings = FOR_BUNDLES.changed(settings.watch)
    proofs = [
        _prover.Hints(note.content)
        for _, of_problem in groupby(notes, key=lambda note: note.problem)
        for note in islice(of_problem, watchlist_settings.proofs)
    ]
    if watchlist_settings.medoids:
        goals = Goals([proof.goals()[0] for proof in proofs])
        proofs = [proofs[number] for number in goals.medoids(watchlist_settings.medoids)]
    return {
        HINTS: _prover.Hints.join(proofs).to_bytes(),
        WATCHLIST_SETTINGS: json.dumps(watchlist_settings.assignments(), indent=2).encode(),
    }
