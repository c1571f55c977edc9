"""From shards to a training set: which examples, with what weights, over which columns.

Choosing reads only labels and column tables. The rows come later, a batch at a time, so memory
holds a few numbers per example and never all the shards.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy import sparse

from hammer.guidance.training_settings import TrainingSettings
from hammer.training.clauses.examples import IN_PROOF, NO_COLUMN, Array, Examples, Matrix

BATCH_ENTRIES = 2_000_000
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
    ) -> None:
        """Takes each problem's shards, quickest proof first, and another set's columns if any."""
        self.settings = settings
        self._random = np.random.default_rng(settings.seed)
        self.choices: list[Choice] = []
        column_counts = _ColumnCounts()
        for all_shards in problems:
            shards = all_shards[: settings.proofs_per_problem or None]
            proofs = [Examples.read(shard, with_rows=False) for shard in shards]
            self.choices.append(self._choose(shards, proofs))
            column_counts.add(np.concatenate([proof.codes(settings) for proof in proofs]))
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
        if self.settings.balance == "problem":
            power = self.settings.size_power
            parts = (_balanced(each.positive) * len(each.rows) ** power for each in self.choices)
            weights = np.concatenate(list(parts))
            return np.asarray(weights / weights.mean(), np.float32)
        labels = self.labels
        balanced = self.settings.balance == "global"
        return np.where(labels & balanced, (~labels).sum() / labels.sum(), 1).astype(np.float32)

    def batches(self) -> Iterator[Matrix]:
        parts: list[Matrix] = []
        entries = 0
        for part in self._matrices():
            parts.append(part)
            entries += part.nnz
            if entries >= BATCH_ENTRIES:
                yield sparse.vstack(parts, "csr")
                parts, entries = [], 0
        if parts:
            yield sparse.vstack(parts, "csr")

    def _matrices(self) -> Iterator[Matrix]:
        for choice in self.choices:
            rows = choice.rows
            for shard in choice.shards:
                examples = Examples.read(shard, with_rows=True)
                own = rows < len(examples.labels)
                if own.any():
                    yield examples.matrix(rows[own], self.columns, self.settings)
                rows = rows[~own] - len(examples.labels)

    def _choose(self, shards: Sequence[Path], proofs: Sequence[Examples]) -> Choice:
        positive = np.concatenate([proof.labels for proof in proofs]) == IN_PROOF
        rows = np.arange(len(positive))
        if self.settings.reconcile:
            identities = np.concatenate([proof.identities for proof in proofs])
            positives_first = np.argsort(~positive, kind="stable")
            _, firsts = np.unique(identities[positives_first], return_index=True)
            rows = np.sort(positives_first[firsts])
        entries = sum(int(p.starts[-1]) + int(p.starts[1]) * len(p.labels) for p in proofs)
        choice = Choice(
            shards, rows.astype(np.int32), positive[rows], entries / (len(positive) or 1)
        )
        return choice.thinned(self.settings.negatives or len(rows), self._random)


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
        self._waiting.append(np.unique(codes[codes != NO_COLUMN]))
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
