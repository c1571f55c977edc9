"""What `hammer train` keeps of each proof for premise selection, and the parts that it makes."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tqdm import tqdm

from hammer import _prover
from hammer.base.threads import on_large_stack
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
    notes: Sequence[Note], problems: Mapping[Path, str], settings: TrainingSettings, threads: int
) -> dict[str, bytes]:
    from hammer.training.premises.fitting import fit  # Workers that take notes need no XGBoost.

    if not problems:
        raise InputError("a premise selector is fitted on problems: give them with --library")
    examples = PremiseExamples(settings.citations, problems.values(), settings.memory)
    for note in notes:
        examples.add_theorem(Theorem.from_bytes(note.content))
    with ThreadPoolExecutor(threads) as pool:
        profiles = pool.map(_profile, problems)
        for path in tqdm(problems, "reading", leave=False, disable=None):
            if isinstance(profile := next(profiles), InputError):
                warn(f"skipping {path}: {profile}")
            else:
                examples.add_problem(profile, problems[path])
    return fit(examples, settings, threads)


def _profile(path: Path) -> _prover.PremiseProfile | InputError:
    try:
        return on_large_stack(lambda: profile_of(read_file(path), structure=True))
    except InputError as error:
        return error
