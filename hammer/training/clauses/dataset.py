"""From shards to a training set: which examples, with what weights, over which columns.

Choosing reads only labels and column tables. The rows come later, a batch at a time, so memory
holds a few numbers per example and never all the shards.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from scipy import sparse

from hammer.guidance.training_settings import TrainingSettings
from hammer.training.clauses.examples import IN_PROOF, NO_COLUMN, Array, Examples, Matrix
from hammer.training.clauses.readers import Readers

BATCH_ENTRIES = 3_000_000
FULL_LIBRARY = 100  # One with fewer problems weighs less, or the trees would learn those by heart.
_PROBLEMS_PER_JOB = 25
_MATRIX_ARRAYS = ("data", "indices", "indptr")
_CODES_BETWEEN_MERGES = 2_000_000


@dataclass(frozen=True)
class Choice:
    """The examples taken from the proofs of one problem."""

    shards: Sequence[Path]
    rows: Array  # Ascending numbers among all the examples of the shards.
    positive: Array
    width: float  # Features in a recorded row, on average.

    def thinned(self, negatives: int, random: np.random.Generator) -> "Choice":
        dropped = random.permutation(np.flatnonzero(~self.positive))[negatives:]
        rows, positive = np.delete(self.rows, dropped), np.delete(self.positive, dropped)
        return replace(self, rows=rows, positive=positive)


class Dataset:
    def __init__(
        self,
        problems: Sequence[Sequence[Path]],
        settings: TrainingSettings,
        columns: Array | None = None,
        libraries: Sequence[str] = (),
        readers: Readers | None = None,
    ) -> None:
        """Takes each problem's shards, quickest proof first, and another set's columns if any.

        `libraries` has each problem's library, unless there is only one.
        """
        self.settings, self.readers = settings, readers or Readers()
        self.libraries = np.array(libraries or [""] * len(problems), str)
        self._random = np.random.default_rng(settings.seed)
        self.choices: list[Choice] = []
        column_counts = _ColumnCounts()
        survey, numbered = partial(_survey, settings), list(enumerate(problems))
        for choice, codes in self.readers.map(survey, numbered, _PROBLEMS_PER_JOB):
            self.choices.append(choice)
            column_counts.add(codes)
        least = min(settings.min_problems, len(problems))
        self.columns = (
            column_counts.commonest(least, settings.max_columns) if columns is None else columns
        )
        if settings.rows:
            self.thin(settings.rows)

    def __len__(self) -> int:
        return sum(len(choice.rows) for choice in self.choices)

    @property
    def labels(self) -> Array:
        return np.concatenate([choice.positive for choice in self.choices])

    @property
    def most_entries(self) -> float:
        """An upper bound on the number of values in its matrix."""
        return sum(choice.width * len(choice.rows) for choice in self.choices)

    def thin(self, rows: int) -> None:
        """Drops negatives, from the problems that have most. Each keeps one."""
        counts = np.array([np.count_nonzero(~choice.positive) for choice in self.choices])
        room = rows - (len(self) - counts.sum())
        least, most = 1, int(counts.max())
        while least < most:
            middle = (least + most + 1) // 2
            fits = np.minimum(counts, middle).sum() <= room
            least, most = (middle, most) if fits else (least, middle - 1)
        self.choices = [choice.thinned(least, self._random) for choice in self.choices]

    def weights(self) -> Array:
        if self.settings.balance in ("problem", "library"):
            power = self.settings.size_power
            parts = (_balanced(each.positive) * len(each.rows) ** power for each in self.choices)
            weights = np.concatenate(list(parts))
            if self.settings.balance == "library":
                libraries = self.library_of_rows()
                sizes = np.unique(self.libraries, return_counts=True)[1].clip(max=FULL_LIBRARY)
                weights *= sizes[libraries] / np.bincount(libraries, weights)[libraries]
            return np.asarray(weights / weights.mean(), np.float32)
        labels = self.labels
        balanced = self.settings.balance == "global"
        return np.where(labels & balanced, (~labels).sum() / labels.sum(), 1).astype(np.float32)

    def library_of_rows(self) -> Array:
        """Libraries are numbered in the order of their names."""
        numbers = np.unique(self.libraries, return_inverse=True)[1]
        return np.repeat(numbers, [len(choice.rows) for choice in self.choices])

    def batches(self) -> Iterator[Matrix]:
        return self.readers.map(partial(_batch, self.columns, self.settings), self._groups())

    def saved_batches(self, folder: Path) -> list["SavedBatch"]:
        jobs = [(folder / str(number), group) for number, group in enumerate(self._groups())]
        return list(self.readers.map(partial(_save_batch, self.columns, self.settings), jobs))

    def _groups(self) -> list[list[Choice]]:
        groups: list[list[Choice]] = []
        entries = float(BATCH_ENTRIES)
        for choice in (each for each in self.choices if len(each.rows)):
            if entries >= BATCH_ENTRIES:
                groups.append([])
                entries = 0
            groups[-1].append(choice)
            entries += choice.width * len(choice.rows)
        return groups


@dataclass(frozen=True)
class SavedBatch:
    folder: Path
    shape: tuple[int, int]
    entries: int

    def load(self) -> Matrix:
        arrays = tuple(np.load(self.folder / f"{name}.npy", "r") for name in _MATRIX_ARRAYS)
        return sparse.csr_matrix(arrays, self.shape)


def _save_batch(
    columns: Array, settings: TrainingSettings, job: tuple[Path, Sequence[Choice]]
) -> SavedBatch:
    folder, matrix = job[0], _batch(columns, settings, job[1])
    folder.mkdir()
    for name in _MATRIX_ARRAYS:
        np.save(folder / name, getattr(matrix, name))
    return SavedBatch(folder, matrix.shape, matrix.nnz)


def _batch(columns: Array, settings: TrainingSettings, choices: Sequence[Choice]) -> Matrix:
    parts = []
    for choice in choices:
        rows = choice.rows
        for shard in choice.shards:
            examples = Examples.read(shard, with_rows=True)
            own = rows < len(examples.labels)
            if own.any():
                parts.append(examples.matrix(rows[own], columns, settings))
            rows = rows[~own] - len(examples.labels)
    return sparse.vstack(parts, "csr")


def _survey(
    settings: TrainingSettings, problem: tuple[int, Sequence[Path]]
) -> tuple[Choice, Array]:
    """Chooses among the examples of a numbered problem, and lists the columns that it has."""
    number, shards = problem[0], problem[1][: settings.proofs_per_problem or None]
    proofs = [Examples.read(shard, with_rows=False) for shard in shards]
    positive = np.concatenate([proof.labels for proof in proofs]) == IN_PROOF
    rows = np.arange(len(positive))
    if settings.reconcile:
        identities = np.concatenate([proof.identities for proof in proofs])
        positives_first = np.argsort(~positive, kind="stable")
        _, firsts = np.unique(identities[positives_first], return_index=True)
        rows = np.sort(positives_first[firsts])
    entries = sum(int(p.starts[-1]) + int(p.starts[1]) * len(p.labels) for p in proofs)
    choice = Choice(shards, rows.astype(np.int32), positive[rows], entries / (len(positive) or 1))
    random = np.random.default_rng([settings.seed, number])
    codes = np.concatenate([proof.codes(settings) for proof in proofs])
    return choice.thinned(settings.negatives or len(rows), random), np.unique(
        codes[codes != NO_COLUMN]
    )


def _balanced(positive: Array) -> Array:
    """Returns weights under which each class sums to 1."""
    return np.asarray(1 / np.where(positive, positive.sum(), (~positive).sum()))


class _ColumnCounts:
    """Counts the problems in which each column occurs."""

    def __init__(self) -> None:
        self._codes: Array = np.empty(0, np.uint64)
        self._counts: Array = np.empty(0)
        self._waiting: list[Array] = []
        self._waiting_size = 0

    def add(self, codes: Array) -> None:
        self._waiting.append(codes)
        self._waiting_size += len(self._waiting[-1])
        if self._waiting_size > _CODES_BETWEEN_MERGES:
            self._merge()

    def commonest(self, least: int, most: int) -> Array:
        self._merge()
        order = np.argsort(-self._counts, kind="stable")[:most]
        return np.sort(self._codes[order[self._counts[order] >= least]])

    def _merge(self) -> None:
        codes = np.concatenate([self._codes, *self._waiting])
        self._codes, places = np.unique(codes, return_inverse=True)
        self._counts = np.bincount(places, np.append(self._counts, np.ones(self._waiting_size)))
        self._waiting, self._waiting_size = [], 0
