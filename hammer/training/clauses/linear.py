"""Fits linear ENIGMA: LIBLINEAR's logistic regression, through scikit-learn.

LIBLINEAR needs all its rows in memory, so negatives are thinned until they fit the budget.
"""

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from hammer.guidance.bundle import COLUMNS, WEIGHTS
from hammer.training.clauses.dataset import Dataset
from hammer.training.clauses.examples import Array, Matrix

BASE_MEGABYTES = 300
BYTES_PER_ENTRY = 32
WEAKEST_PENALTY = 1e-2


class Linear:
    def __init__(self, data: Dataset) -> None:
        room = (data.settings.memory - BASE_MEGABYTES) * 2**20 / BYTES_PER_ENTRY
        if data.most_entries > room:
            data.thin(int(len(data) * room / data.most_entries))
        matrix = sparse.vstack(list(data.batches()), "csr")
        # The solver converges far sooner on columns of one scale.
        scales = np.ones(len(data.columns), np.float32)
        np.maximum.at(scales, matrix.indices, matrix.data)
        matrix.data /= scales[matrix.indices]
        strength = 1 / max(data.settings.l2, WEAKEST_PENALTY)
        solver = LogisticRegression(
            solver="liblinear", C=strength, tol=1e-3, random_state=data.settings.seed
        )
        solver.fit(matrix, data.labels, sample_weight=data.weights())
        self.training_margins: Array = solver.decision_function(matrix)
        self._columns = data.columns
        self._weights = np.append(solver.intercept_, solver.coef_[0] / scales).astype(np.float32)

    def margins(self, matrix: Matrix) -> Array:
        return np.asarray(matrix @ self._weights[1:] + self._weights[0])

    def parts(self) -> dict[str, bytes]:
        return {COLUMNS: self._columns.tobytes(), WEIGHTS: self._weights.tobytes()}
