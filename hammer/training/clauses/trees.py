"""Fits boosted trees with XGBoost, and writes them as prover/trees/forest.cpp reads them.

Batches go to disk once, and XGBoost bins them from there. If even the binned matrix would not fit
the memory budget, it stays on disk too, and the fit is slower but loses no example.
"""

import json
import tempfile
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import xgboost
from tqdm import tqdm

from hammer.errors import UsageError
from hammer.guidance.bundle import COLUMNS, TREES
from hammer.training.clauses.dataset import Dataset
from hammer.training.clauses.examples import Array, Matrix

BASE_MEGABYTES = 350
BYTES_PER_ENTRY = 13
BYTES_PER_ROW = 100
MOST_TESTED_COLUMNS = 0x7FFE

_NODE = np.dtype([("test", "<u4"), ("value", "<f4")])


class Trees:
    def __init__(self, data: Dataset, threads: int, scratch: Path) -> None:
        self._columns = data.columns
        settings = data.settings
        parameters = {
            "objective": "binary:logistic",
            "base_score": 0.5,
            "tree_method": "hist",
            "max_depth": settings.depth,
            "eta": settings.learning_rate,
            "max_bin": settings.bins,
            "min_child_weight": settings.min_child_weight,
            "lambda": settings.l2,
            "subsample": settings.row_share,
            "colsample_bytree": settings.column_share,
            "max_cached_hist_node": _cached_histograms(data),
            "seed": settings.seed,
            "nthread": threads,
        }
        with tempfile.TemporaryDirectory(prefix=".fit-", dir=scratch) as folder:
            batches = _Batches(data, Path(folder))
            self.on_disk = batches.on_disk
            kind = xgboost.ExtMemQuantileDMatrix if self.on_disk else xgboost.QuantileDMatrix
            matrix = kind(batches, max_bin=settings.bins, nthread=threads)
            booster = xgboost.Booster(parameters, [matrix])
            for number in tqdm(range(settings.trees), "trees", leave=False, disable=None):
                booster.update(matrix, number)
            self.training_margins: Array = booster.predict(matrix, output_margin=True)
            self._booster = booster.copy()
            del booster, matrix  # XGBoost removes its own files from the folder.

    def margins(self, matrix: Matrix) -> Array:
        return np.asarray(self._booster.inplace_predict(matrix, predict_type="margin"))

    def parts(self) -> dict[str, bytes]:
        model = json.loads(self._booster.save_raw("json"))["learner"]["gradient_booster"]["model"]
        return export_trees(model["trees"], self._columns)


def export_trees(trees: list[dict[str, Any]], columns: Array) -> dict[str, bytes]:
    """Returns the files of a forest.

    Only tested columns are kept, and the most tested come first, to share cache lines.
    """
    uses = Counter(
        column
        for tree in trees
        for column, left in zip(tree["split_indices"], tree["left_children"], strict=True)
        if left >= 0
    )
    if len(uses) > MOST_TESTED_COLUMNS:
        raise UsageError(f"the trees test too many columns: set max_columns={MOST_TESTED_COLUMNS}")
    numbers = {column: number for number, (column, _) in enumerate(uses.most_common(), 1)}
    return {COLUMNS: columns[list(numbers)].tobytes(), TREES: export_nodes(trees, numbers)}


def export_nodes(
    trees: list[dict[str, Any]], numbers: Mapping[int, int], base_margin: float = 0
) -> bytes:
    """`numbers` says which column of the file each of XGBoost's becomes."""
    nodes = [(0, base_margin)]
    for tree in trees:
        queue = [0]
        for node in queue:
            test = 0
            if tree["left_children"][node] >= 0:
                queue += tree["left_children"][node], tree["right_children"][node]
                test = 2 * numbers[tree["split_indices"][node]] + 1 - tree["default_left"][node]
            nodes.append((test, tree["split_conditions"][node]))
    return np.array(nodes, _NODE).tobytes()


def constant_trees() -> dict[str, bytes]:
    """Returns the control model, under which every clause has probability 0.5."""
    return export_trees([], np.empty(0, np.uint64))


def _cached_histograms(data: Dataset) -> int:
    """Returns how many histograms fit an eighth of the memory budget.

    A bin takes 16 bytes, and most columns have few.
    """
    return max(2, (data.settings.memory << 17) // (16 * (8 * len(data.columns) + 4096)))


class _Batches(xgboost.DataIter):
    def __init__(self, data: Dataset, folder: Path) -> None:
        self._labels, self._weights = data.labels, data.weights()
        self._batches = data.saved_batches(folder)
        self._next = self._first_row = 0
        rows, entries = len(data), sum(batch.entries for batch in self._batches)
        megabytes = BASE_MEGABYTES + (BYTES_PER_ENTRY * entries + BYTES_PER_ROW * rows) / 2**20
        self.on_disk = megabytes > data.settings.memory * 7 / 8
        super().__init__(cache_prefix=str(folder / "pages") if self.on_disk else None)

    def reset(self) -> None:
        self._next = self._first_row = 0

    def next(self, input_data: Callable[..., None]) -> bool:
        if self._next == len(self._batches):
            return False
        matrix = self._batches[self._next].load()
        rows = slice(self._first_row, self._first_row + matrix.shape[0])
        input_data(data=matrix, label=self._labels[rows], weight=self._weights[rows])
        self._next, self._first_row = self._next + 1, rows.stop
        return True
