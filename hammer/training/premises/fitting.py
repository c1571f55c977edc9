"""Fits the forests of a premise selector.

Each theorem is ranked as if it were new, from the other theorems' proofs. Nearly all premises are
useless, so a sample of them stands for the rest, drawn mostly from those that look useful.
Libraries weigh the same, however many problems each has.
"""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import xgboost
from numpy.typing import NDArray

from hammer import _prover
from hammer.errors import InputError
from hammer.guidance import premise_ranker
from hammer.guidance.bundle import COLUMNS, TREES
from hammer.guidance.training_settings import TrainingSettings
from hammer.training.clauses.examples import Array
from hammer.training.clauses.trees import export_trees
from hammer.training.premises.examples import PremiseExamples, Theorem

_NEGATIVES = 130  # Drawn from each problem.
# A cited premise is worth something: less if a proof is known that does without it.
_CITED_BESIDE_PROOF = 0.03
_CITED_WITHOUT_PROOF = 0.15
_TREES = 160
_BINS = 64
_ROWS_PER_THREAD = 25_000  # With fewer, XGBoost's threads mostly wait for each other.
_GREATEST_WEIGHT = 4  # Of a problem. A library of a few would otherwise be learned by heart.
_PARAMETERS = {
    "objective": "binary:logistic",
    "base_score": 0.5,
    "tree_method": "hist",
    "max_depth": 6,
    "eta": 0.09,
    "max_bin": _BINS,
    "min_child_weight": 3,
    "lambda": 10,
    "subsample": 0.8,
    "colsample_bytree": 0.3,
}


class _Example(NamedTuple):
    profile: _prover.PremiseProfile
    labels: NDArray[np.float32]
    weight: float


def fit(known: PremiseExamples, settings: TrainingSettings, threads: int) -> dict[str, bytes]:
    """Returns the premise ranker's parts of a bundle."""
    examples = _examples(known)
    about = {"version": premise_ranker.VERSION, "earlier_only": settings.earlier_only}
    parts = {
        premise_ranker.ABOUT: json.dumps(about).encode(),
        premise_ranker.PROOFS: known.memory() if settings.votes else b"",
    }
    memory = _prover.ProofMemory(parts[premise_ranker.PROOFS], settings.earlier_only)
    stages: list[_prover.PremiseTrees] = []

    def sample(number: int) -> tuple[Array, ...]:
        random = np.random.default_rng([settings.seed, len(stages), number])
        return _sample(examples[number], memory, stages, random)

    for columns_part, trees_part in premise_ranker.STAGES:
        with ThreadPoolExecutor(threads) as pool:
            samples = pool.map(sample, range(len(examples)))
            rows, labels, weights = map(np.concatenate, zip(*samples, strict=True))
        files = _forest(rows, labels, weights, settings.seed, threads)
        parts |= {columns_part: files[COLUMNS], trees_part: files[TREES]}
        stages.append(_prover.PremiseTrees(files[COLUMNS], files[TREES]))
    return parts


def _forest(
    rows: Array, labels: Array, weights: Array, seed: int, threads: int
) -> dict[str, bytes]:
    varies = rows.min(axis=0) < rows.max(axis=0)  # Without proofs, no vote does.
    columns = np.flatnonzero(varies) if varies.any() else np.arange(1)
    threads = min(threads, 1 + len(rows) // _ROWS_PER_THREAD)
    cells = rows.take(columns, axis=1).astype(np.float32)
    matrix = xgboost.QuantileDMatrix(cells, labels, weight=weights, max_bin=_BINS, nthread=threads)
    booster = xgboost.train({**_PARAMETERS, "seed": seed, "nthread": threads}, matrix, _TREES)
    model = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]
    return export_trees(model["trees"], columns.astype(np.uint64))


def _examples(known: PremiseExamples) -> list[_Example]:
    labelled = (
        [
            (profile, labels)
            for profile in profiles
            if (labels := _labels(profile, known.theorems[profile.goal_key])).any()
        ]
        for profiles in known.profiles.values()
    )
    libraries = list(filter(None, labelled))
    if not libraries:
        raise InputError("no proof uses a premise, so there is no premise selection to learn")
    mean = sum(map(len, libraries)) / len(libraries)
    return [
        _Example(profile, labels, min(mean / len(library), _GREATEST_WEIGHT))
        for library in libraries
        for profile, labels in library
    ]


def _labels(profile: _prover.PremiseProfile, theorem: Theorem) -> NDArray[np.float32]:
    if not (theorem.used or theorem.cited):
        return np.zeros(len(profile), np.float32)
    keys = profile.keys
    worth: dict[int, float] = {}
    if len(theorem.cited) < len(set(keys)):  # Else all are cited, which tells none apart.
        share = _CITED_BESIDE_PROOF if theorem.used else _CITED_WITHOUT_PROOF
        worth = dict.fromkeys(theorem.cited, share)
    worth |= dict.fromkeys(theorem.used, 1.0)
    return np.array([worth.get(key, 0) for key in keys], np.float32)


def _sample(
    example: _Example,
    memory: _prover.ProofMemory,
    stages: Sequence[_prover.PremiseTrees],
    random: np.random.Generator,
) -> tuple[Array, ...]:
    """Returns rows of the next stage, with their labels and weights."""
    control = _prover.Control(float("inf"))
    premises, places, cells = _prover.premise_rows(memory, stages, example.profile, control)
    rows = np.frombuffer(cells, np.uint16).reshape(len(premises), -1)
    labels = example.labels[premises]
    appeal = 1 / (np.array(places) + 10)
    chances = np.where(labels > 0, 1, np.minimum(1, _NEGATIVES * appeal / appeal.sum()))
    taken = random.random(len(rows)) < chances
    return rows[taken], labels[taken], example.weight / chances[taken]
