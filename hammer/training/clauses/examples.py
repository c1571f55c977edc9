"""The examples of one proof, and the columns that a choice of settings makes of their features.

A shard numbers its own features. `blocks` and `keys` say what each number stands for. `starts`,
`indices` and `values` are a sparse matrix whose first row holds what all its clauses share: the
features of the conjecture and of the problem. Each later row has a label and an identity, which is
the same for a clause in every search of its problem. It also has an outline for the first phase,
and the rows of its two parents. Shards of earlier versions lack those.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from hammer import _prover
from hammer.guidance.training_settings import DENSE_BLOCKS, TrainingSettings
from hammer.training.shards import read_shard

Array: TypeAlias = NDArray[Any]
Matrix: TypeAlias = Any  # SciPy's compressed sparse rows.

PICKED, IN_PROOF, UNPICKED = range(3)  # The labels.
UNRECORDED = -2  # In place of a parent's row. With -1, the search never scored the parent.

# A column's code is its space and its key: see prover/guidance/columns.hpp.
CLAUSE, CONJECTURE, MEASURE, PROBLEM, PROOF_STATE = range(5)
KEY_BITS = 61
NO_COLUMN = np.uint64(2**64 - 1)
OF_CONJECTURE = 128  # Added to the number of a block.

_GREATEST_VALUE = 0xFFFE
_TYPES = {
    "blocks": np.uint8,
    "keys": np.uint64,
    "starts": np.int32,
    "indices": np.int32,
    "values": np.uint16,
    "labels": np.uint8,
    "identities": np.uint64,
    "outlines": np.uint16,
    "parents": np.int32,
}
_SPACES = {
    **dict.fromkeys((*DENSE_BLOCKS, "encoding", "ancestry"), MEASURE),
    **dict.fromkeys(("problem", "style"), PROBLEM),
    "proof_state": PROOF_STATE,
}


@dataclass(frozen=True)
class Examples:
    blocks: Array
    keys: Array
    starts: Array
    indices: Array
    values: Array
    labels: Array
    identities: Array
    outlines: Array
    parents: Array

    @classmethod
    def of(cls, arrays: dict[str, bytes]) -> Self:
        return cls(*(np.frombuffer(arrays.get(name, b""), kind) for name, kind in _TYPES.items()))

    @classmethod
    def read(cls, shard: Path, *, with_rows: bool) -> Self:
        skipped = ["outlines", "parents", *(() if with_rows else ("indices", "values"))]
        return cls.of(read_shard(shard, _TYPES.keys() - skipped))

    def codes(self, settings: TrainingSettings) -> Array:
        """Returns the column of each of its features, or NO_COLUMN."""
        space_of = np.full(256, 7, np.uint64)
        for number, block in enumerate(_prover.feature_blocks()):
            if block in settings.blocks:
                space_of[number] = _SPACES.get(block, CLAUSE)
                if "conjecture" in settings.blocks:
                    space_of[number + OF_CONJECTURE] = CONJECTURE
        spaces, keys = space_of[self.blocks], self.keys
        if settings.hash_base:
            keys = np.where(spaces <= CONJECTURE, keys % np.uint64(settings.hash_base), keys)
        codes = spaces << np.uint64(KEY_BITS) | keys & np.uint64(2**KEY_BITS - 1)
        return np.where(spaces <= PROOF_STATE, codes, NO_COLUMN)

    def matrix(self, rows: Array, columns: Array, settings: TrainingSettings) -> Matrix:
        """Returns the given rows over the sorted codes `columns`.

        Features that collide are added.
        """
        codes = self.codes(settings)
        places = np.searchsorted(columns, codes).clip(max=len(columns) - 1)
        used = columns[places] == codes
        to_columns = _ones(places[used], np.append(0, used.cumsum()), len(columns))
        with_shared = np.column_stack((np.zeros_like(rows), rows + 1)).ravel()
        chooser = _ones(with_shared, 2 * np.arange(len(rows) + 1), len(self.labels) + 1)
        recorded = sparse.csr_matrix(
            (self.values.astype(np.float32), self.indices, self.starts),
            shape=(len(self.labels) + 1, len(codes)),
        )
        matrix = (chooser @ recorded) @ to_columns
        np.minimum(matrix.data, _GREATEST_VALUE, out=matrix.data)
        return matrix.tocsc().tocsr()  # Sorts each row, faster than sorting does.


def read_whole(
    shard: Path, columns: Array, settings: TrainingSettings
) -> tuple[Matrix, Array, Array]:
    """Returns the matrix, the outlines and the parents of all its examples."""
    examples = Examples.of(read_shard(shard, _TYPES))
    matrix = examples.matrix(np.arange(len(examples.labels)), columns, settings)
    outlines = examples.outlines.reshape(-1, _prover.OUTLINE_SIZE)
    return matrix, outlines, examples.parents.reshape(-1, 2)


def read_symbols(shard: Path) -> list[str]:
    return list(json.loads(read_shard(shard, ["symbols"])["symbols"]))


def _ones(indices: Array, starts: Array, width: int) -> Matrix:
    ones = np.ones(len(indices), np.float32)
    return sparse.csr_matrix((ones, indices, starts), shape=(len(starts) - 1, width))
