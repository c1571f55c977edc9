"""One fit: from the shards of proofs to a clause model's files, and how well it classifies."""

import json
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.stats import rankdata

from hammer.errors import InputError
from hammer.guidance.bundle import SYMBOLS, names_part
from hammer.guidance.training_settings import NAMED_BLOCKS, TrainingSettings
from hammer.training.clauses.dataset import Dataset
from hammer.training.clauses.examples import Array
from hammer.training.clauses.linear import Linear
from hammer.training.clauses.trees import Trees, constant_trees
from hammer.training.shards import read_shard

Figures = dict[str, float]

MOST_EVALUATED_PROBLEMS = 1000


def fit(
    problems: Sequence[Sequence[Path]],
    held_out: Sequence[Sequence[Path]],
    settings: TrainingSettings,
    threads: int,
    scratch: Path,
) -> tuple[dict[str, bytes], Figures]:
    """Fits a clause model to the shards of each problem, which come quickest proof first."""
    if not settings.trees:
        return constant_trees(), {}
    started = time.process_time()
    data = Dataset(problems, settings)
    if data.labels.all() or not data.labels.any() or not len(data.columns):
        raise InputError(
            "these proofs are too easy to learn from: a model needs searches that also "
            "picked useless clauses. Add harder problems"
        )
    model = Linear(data) if settings.learner == "linear" else Trees(data, threads, scratch)
    parts = model.parts()
    figures = {
        "examples": len(data),
        "positives": int(data.labels.sum()),
        "columns": len(data.columns),
        "bytes": sum(map(len, parts.values())),
        "seconds": time.process_time() - started,
        "error": float(np.mean((model.training_margins > 0) != data.labels)),
    }
    if held_out:
        # Chosen the same way whatever the settings, so that the figures of two fits compare.
        choosing = replace(TrainingSettings(), blocks=settings.blocks, hash_base=settings.hash_base)
        unseen = Dataset(held_out[:MOST_EVALUATED_PROBLEMS], choosing, data.columns)
        if len(unseen):
            figures |= _evaluate(unseen, np.concatenate(list(map(model.margins, unseen.batches()))))
    if set(settings.blocks) & set(NAMED_BLOCKS):
        parts[SYMBOLS] = _symbols(problems)
    return parts, figures


def _evaluate(data: Dataset, margins: Array) -> Figures:
    """Returns the true positive rate, true negative rate and AUC as means over the problems.

    Each problem is weighted by the root of its size, as easy ones say little.
    """
    scores, weights = [], []
    ends = np.cumsum([len(choice.rows) for choice in data.choices])
    for choice, own in zip(data.choices, np.split(margins, ends[:-1]), strict=True):
        good, bad = own[choice.positive], own[~choice.positive]
        if len(good) and len(bad):
            outranked = rankdata(own)[choice.positive].mean() - (len(good) + 1) / 2
            scores.append((np.mean(good > 0), np.mean(bad <= 0), outranked / len(bad)))
            weights.append(len(own) ** 0.5)
    means = np.average(scores, axis=0, weights=weights).tolist() if scores else []
    return dict(zip(("true_positives", "true_negatives", "auc"), means, strict=False))


def _symbols(problems: Sequence[Sequence[Path]]) -> bytes:
    lists = (json.loads(read_shard(shards[0], ["symbols"])["symbols"]) for shards in problems)
    return names_part(name for names in lists for name in names)
