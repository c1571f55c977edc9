"""Fits the forests of a premise selector.

Each theorem is ranked as if it were new, from the other theorems' proofs. Nearly all premises are
useless, so a sample of them stands for the rest, drawn mostly from those that look useful.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import xgboost
from numpy.typing import NDArray

from hammer import _prover
from hammer.errors import InputError
from hammer.guidance import premise_ranker
from hammer.guidance.bundle import COLUMNS, TREES
from hammer.training.clauses.trees import export_trees
from hammer.training.premises.examples import PremiseExamples, Theorem

_NEGATIVES = 130  # Drawn from each problem.
# A cited premise is worth something: less if a proof is known that does without it.
_CITED_BESIDE_PROOF = 0.12
_CITED_WITHOUT_PROOF = 0.4
_TREES = 100
_PARAMETERS = {
    "objective": "binary:logistic",
    "base_score": 0.5,
    "tree_method": "hist",
    "max_depth": 7,
    "eta": 0.15,
    "max_bin": 64,
    "min_child_weight": 3,
    "lambda": 10,
    "nthread": 1,
    "subsample": 0.8,
    "colsample_bytree": 0.6,
}


class _Example(NamedTuple):
    profile: _prover.PremiseProfile
    labels: NDArray[np.float32]


def fit(known: PremiseExamples, *, seed: int, earlier_only: bool) -> dict[str, bytes]:
    """Returns the premise ranker's parts of a bundle."""
    examples = [
        _Example(profile, labels)
        for profile in known.profiles
        if (labels := _labels(profile, known.theorems[profile.goal_key])).any()
    ]
    if not examples:
        raise InputError("no proof uses a premise, so there is no premise selection to learn")
    about = {"version": premise_ranker.VERSION, "earlier_only": earlier_only}
    parts = {
        premise_ranker.ABOUT: json.dumps(about).encode(),
        premise_ranker.PROOFS: known.memory(),
    }
    memory = _prover.ProofMemory(parts[premise_ranker.PROOFS], earlier_only)
    random = np.random.default_rng(seed)
    stages: list[_prover.PremiseTrees] = []
    for columns, trees in premise_ranker.STAGES:
        matrix = _sample(examples, memory, stages, random)
        booster = xgboost.train({**_PARAMETERS, "seed": seed}, matrix, _TREES)
        model = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]
        files = export_trees(model["trees"], np.arange(matrix.num_col(), dtype=np.uint64))
        parts |= {columns: files[COLUMNS], trees: files[TREES]}
        stages.append(_prover.PremiseTrees(parts[columns], parts[trees]))
    return parts


def _labels(profile: _prover.PremiseProfile, theorem: Theorem) -> NDArray[np.float32]:
    worth: dict[int, float] = {}
    if len(theorem.cited) < len(set(profile.keys)):  # Else all are cited, which tells none apart.
        share = _CITED_BESIDE_PROOF if theorem.used else _CITED_WITHOUT_PROOF
        worth = dict.fromkeys(theorem.cited, share)
    worth |= dict.fromkeys(theorem.used, 1.0)
    return np.array([worth.get(key, 0) for key in profile.keys], np.float32)


def _sample(
    examples: Sequence[_Example],
    memory: _prover.ProofMemory,
    stages: Sequence[_prover.PremiseTrees],
    random: np.random.Generator,
) -> xgboost.DMatrix:
    control = _prover.Control(float("inf"))
    samples = []
    for example in examples:
        premises, places, cells = _prover.premise_rows(memory, stages, example.profile, control)
        rows = np.frombuffer(cells, np.uint16).reshape(len(premises), -1)
        labels = example.labels[premises]
        appeal = 1 / (np.array(places) + 10)
        chances = np.where(labels > 0, 1, np.minimum(1, _NEGATIVES * appeal / appeal.sum()))
        taken = random.random(len(rows)) < chances
        samples.append((rows[taken], labels[taken], 1 / chances[taken]))
    rows, labels, weights = map(np.concatenate, zip(*samples, strict=True))
    return xgboost.DMatrix(rows.astype(np.float32), label=labels, weight=weights, nthread=1)
