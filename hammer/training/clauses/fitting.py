"""One fit: from the shards of proofs to a clause model's files, and how well it classifies."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.stats import rankdata

from hammer.errors import InputError
from hammer.guidance.bundle import FIRST_PHASE, SYMBOLS, names_part
from hammer.guidance.training_settings import NAMED_BLOCKS, TrainingSettings
from hammer.runs.local_pool import LocalPool
from hammer.training.clauses.dataset import Dataset
from hammer.training.clauses.examples import read_symbols
from hammer.training.clauses.first_phase import fit_first_phase
from hammer.training.clauses.linear import Linear
from hammer.training.clauses.readers import Readers
from hammer.training.clauses.trees import Trees, constant_trees

Figures = dict[str, float]

MOST_EVALUATED_PROBLEMS = 1000
PROBLEMS_PER_READER = 100  # A process takes as long to start as to read that many.


def fit(
    problems: Sequence[Sequence[Path]],
    held_out: Sequence[Sequence[Path]],
    settings: TrainingSettings,
    threads: int,
    scratch: Path,
    libraries: Sequence[str] = (),
) -> tuple[dict[str, bytes], Figures]:
    """Fits a clause model to the shards of each problem, which come quickest proof first.

    `libraries` has the library of each problem, and then of each that is held out. Only with it
    may the fit start processes, since a worker of a pool can have none.
    """
    if not settings.trees:
        return constant_trees(), {}
    started = _cpu_seconds()
    processes = min(threads, len(problems) // PROBLEMS_PER_READER) if libraries else 0
    with LocalPool(processes) if processes > 1 else contextlib.nullcontext() as pool:
        data = Dataset(problems, settings, None, libraries[: len(problems)], Readers(pool))
        model = _model(data, threads, scratch)
        parts = model.parts()
        if settings.first_trees and (trees := fit_first_phase(data, model.margins, threads)):
            parts[FIRST_PHASE] = trees
        figures = {
            "examples": len(data),
            "positives": int(data.labels.sum()),
            "columns": len(data.columns),
            "bytes": sum(map(len, parts.values())),
            "error": float(np.mean((model.training_margins > 0) != data.labels)),
        }
        if libraries:
            figures |= _shares(data)
        if held_out:
            figures |= _evaluate(model, data, held_out, libraries[len(problems) :])
        if set(settings.blocks) & set(NAMED_BLOCKS):
            lists = data.readers.map(read_symbols, [shards[0] for shards in problems], 100)
            parts[SYMBOLS] = names_part(name for names in lists for name in names)
    return parts, figures | {"seconds": _cpu_seconds() - started}


def _cpu_seconds() -> float:
    """Counts the readers too, once they have ended."""
    return sum(os.times()[:4])


def _model(data: Dataset, threads: int, scratch: Path) -> Linear | Trees:
    if data.labels.all() or not data.labels.any() or not len(data.columns):
        raise InputError(
            "these proofs are too easy to learn from: a model needs searches that also "
            "picked useless clauses. Add harder problems"
        )
    return Linear(data) if data.settings.learner == "linear" else Trees(data, threads, scratch)


def _shares(data: Dataset) -> Figures:
    figures: Figures = {}
    weights, of_rows = data.weights().astype(float), data.library_of_rows()
    for number, name in enumerate(np.unique(data.libraries)):
        figures[f"problems of {name}"] = int(np.sum(data.libraries == name))
        figures[f"examples of {name}"] = int(np.sum(of_rows == number))
        figures[f"weight of {name}"] = float(weights[of_rows == number].sum() / weights.sum())
    return figures


def _evaluate(
    model: Linear | Trees,
    seen: Dataset,
    held_out: Sequence[Sequence[Path]],
    libraries: Sequence[str],
) -> Figures:
    """Returns the true positive rate, true negative rate and AUC as means over the problems.

    Each problem is weighted by the root of its size, as easy ones say little.
    """
    # Chosen the same way whatever the settings, so that the figures of two fits compare.
    choosing = TrainingSettings(blocks=seen.settings.blocks, hash_base=seen.settings.hash_base)
    most = MOST_EVALUATED_PROBLEMS
    data = Dataset(held_out[:most], choosing, seen.columns, libraries[:most], seen.readers)
    if not len(data):
        return {}
    margins = np.concatenate(list(map(model.margins, data.batches())))
    ends = np.cumsum([len(choice.rows) for choice in data.choices])
    scores, weights, names = [], [], []
    for choice, own, name in zip(
        data.choices, np.split(margins, ends[:-1]), data.libraries, strict=True
    ):
        good, bad = own[choice.positive], own[~choice.positive]
        if len(good) and len(bad):
            outranked = rankdata(own)[choice.positive].mean() - (len(good) + 1) / 2
            scores.append((np.mean(good > 0), np.mean(bad <= 0), outranked / len(bad)))
            weights.append(len(own) ** 0.5)
            names.append(name)
    means = np.average(scores, axis=0, weights=weights).tolist() if scores else []
    figures = dict(zip(("true_positives", "true_negatives", "auc"), means, strict=False))
    for name in sorted(set(names) - {""}):
        within = np.array(names) == name
        figures[f"held_out of {name}"] = int(within.sum())
        figures[f"auc of {name}"] = float(np.average(scores, 0, np.where(within, weights, 0))[2])
    return figures
