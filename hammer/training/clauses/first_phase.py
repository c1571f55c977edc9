"""Fits the few shallow trees that estimate a model's score: see prover/guidance/first_phase.hpp.

They learn the full model's probabilities and not the labels, so every recorded clause whose
parents were recorded too is an example.
"""

import json
from collections.abc import Callable
from functools import partial

import numpy as np
import xgboost
from scipy.special import expit

from hammer.training.clauses.dataset import Dataset
from hammer.training.clauses.examples import UNRECORDED, Array, Matrix, read_whole
from hammer.training.clauses.trees import export_nodes

MOST_PROBLEMS = 600
# Added to every estimate. One that is too high costs a full score, but one that is too low can
# bury a clause of the proof.
OPTIMISM = 1.0


def fit_first_phase(
    data: Dataset, margins_of: Callable[[Matrix], Array], threads: int
) -> bytes | None:
    """Returns the file of the trees, or None if the shards have no outlines."""
    settings = data.settings
    step = -(-len(data.choices) // MOST_PROBLEMS)
    longest = [choice.shards[-1] for choice in data.choices[::step]]
    rows, targets = [], []
    read = partial(read_whole, columns=data.columns, settings=settings)
    for matrix, outlines, parents in data.readers.map(read, longest, 8):
        usable = (parents != UNRECORDED).all(axis=1)
        if usable.any():
            margins = margins_of(matrix)
            rows.append(first_phase_rows(outlines, parents, margins)[usable])
            targets.append(expit(margins[usable]))
    if not rows:
        return None
    examples = xgboost.QuantileDMatrix(
        np.concatenate(rows), np.concatenate(targets), missing=0, nthread=threads
    )
    parameters = {
        "objective": "reg:logistic",
        "base_score": 0.5,
        "max_depth": settings.first_depth,
        "eta": min(0.6, 12 / settings.first_trees),
        "nthread": threads,
    }
    booster = xgboost.train(parameters, examples, settings.first_trees)
    model = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]
    return export_nodes(model["trees"], {n: n + 1 for n in range(examples.num_col())}, OPTIMISM)


def first_phase_rows(outlines: Array, parents: Array, margins: Array) -> Array:
    """A parent's margin is a whole number too, and 0 if the search never scored that parent."""
    scaled = np.clip(16 * margins.astype(np.float32) + 512, 1, 1023).astype(np.uint16)
    of_parents = np.where(parents >= 0, scaled[parents.clip(0)], 0)
    return np.hstack([outlines, of_parents], dtype=np.float32)
