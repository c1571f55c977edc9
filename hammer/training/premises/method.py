"""What `hammer train` keeps of each proof for premise selection, and the parts that it makes."""

from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from hammer import _prover
from hammer.errors import InputError
from hammer.guidance.training_settings import TrainingSettings
from hammer.reading import read_file
from hammer.search.request import Refutation
from hammer.training.notes import Note
from hammer.training.premises.examples import PremiseExamples, Theorem, profile_of
from hammer.training.sources import warn


def take_note(_name: str, refutation: Refutation, _examples: _prover.TrainingExamples) -> bytes:
    problem = refutation.problem
    used = {index for name in refutation.result.used_premises for index in problem.find(name)}
    return Theorem.of(profile_of(problem), used).to_bytes()


def learn(
    notes: Sequence[Note], problems: Sequence[Path], settings: TrainingSettings
) -> dict[str, bytes]:
    from hammer.training.premises.fitting import fit  # Workers that take notes need no XGBoost.

    if not problems:
        raise InputError("a premise selector is fitted on problems: give them with --library")
    examples = PremiseExamples(settings.citations)
    for note in notes:
        examples.add_theorem(Theorem.from_bytes(note.content))
    for path in tqdm(problems, "reading", leave=False, disable=None):
        try:
            examples.add_problem(profile_of(read_file(path)))
        except InputError as error:
            warn(f"skipping {path}: {error}")
    return fit(examples, seed=settings.seed, earlier_only=settings.earlier_only)
