"""The core scores a clause as the training library does, in a search and after it."""

import random
from dataclasses import replace

import numpy as np
import pytest

from hammer import _prover
from hammer.guidance.bundle import COLUMNS, TREES, WEIGHTS, load_bundle, write_bundle
from hammer.guidance.training_settings import BLOCKS, PRESETS, TrainingSettings
from hammer.training.clauses.dataset import Dataset
from hammer.training.clauses.examples import Examples
from hammer.training.clauses.linear import Linear
from hammer.training.clauses.trees import Trees
from hammer.training.recording import make_shard

EVERYTHING = TrainingSettings(
    view="decoded", blocks=BLOCKS, min_problems=1, min_child_weight=0.5, trees=33
)
SETTINGS = {
    "every block": EVERYTHING,
    "many collisions": replace(EVERYTHING, hash_base=16, depth=16),
    "the paper's": replace(PRESETS["paper"], skolems="keyed", view="decoded", trees=33),
}


@pytest.fixture(scope="module")
def problems(checkout, ladders):
    examples = [checkout / f"examples/{name}.p" for name in ("group", "memory", "reverse", "sets")]
    return [*examples, *sorted(ladders.folder.iterdir())[:2]]


@pytest.fixture(scope="module")
def shards(problems, inspect_proof, tmp_path_factory):
    """Of all problems but the first, which a model thus meets with unknown features."""
    folder = tmp_path_factory.mktemp("shards")
    for problem in problems[1:]:
        shard = inspect_proof(
            problem, lambda r: make_shard("", r, EVERYTHING, ()), strategy="complete"
        )
        (folder / problem.name).write_bytes(shard)
    return [[path] for path in sorted(folder.iterdir())]


def bundled(parts, settings, folder):
    about = {"method": "enigma", "strategy_name": "", "strategy_text": "", "card": "", "proofs": 0}
    write_bundle(folder / "model", settings=settings.table(), parts=parts, **about)
    return load_bundle(folder / "model")


def both_margins(refutation, fitted, data, bundle):
    training_examples = refutation.search.training_examples(refutation.core, 500)
    examples = Examples.of(
        _prover.example_rows(training_examples, data.settings.skolems, False, 0, True)
    )
    matrix = examples.matrix(np.arange(len(examples.labels)), data.columns, data.settings)
    assert matrix.nnz < np.prod(matrix.shape) / 2 or data.settings.hash_base  # Values are missing.
    return np.float32(bundle.model.margins(training_examples)), fitted.margins(matrix)


@pytest.mark.parametrize("settings", SETTINGS.values(), ids=SETTINGS)
def test_scores_equal_xgboosts_to_the_last_bit(settings, problems, shards, inspect_proof, tmp_path):
    data = Dataset(shards, settings)
    trees = Trees(data, 1, tmp_path)
    bundle = bundled(trees.parts(), settings, tmp_path)
    distinct = set()
    for problem in problems:
        ours, theirs = inspect_proof(
            problem, lambda r: both_margins(r, trees, data, bundle), strategy="complete"
        )
        np.testing.assert_array_equal(ours, theirs)
        distinct.update(ours)
    assert len(distinct) > 50


def test_linear_scores_equal_liblinears(problems, shards, inspect_proof, tmp_path):
    data = Dataset(shards, EVERYTHING)
    linear = Linear(data)
    bundle = bundled(linear.parts(), EVERYTHING, tmp_path)
    assert bundle.has_part(WEIGHTS)
    exported = np.concatenate([linear.margins(batch) for batch in data.batches()])
    np.testing.assert_allclose(exported, linear.training_margins, atol=1e-3)
    for problem in problems:
        ours, theirs = inspect_proof(
            problem, lambda r: both_margins(r, linear, data, bundle), strategy="complete"
        )
        np.testing.assert_allclose(ours, theirs, atol=1e-3)


def test_training_sees_a_clause_as_the_search_did(problems, shards, inspect_proof, tmp_path):
    """No feature may tell afterwards whether the clause was picked."""
    bundle = bundled(Linear(Dataset(shards, EVERYTHING)).parts(), EVERYTHING, tmp_path)

    def then_and_now(refutation):
        training_examples = refutation.search.training_examples(refutation.core, 500)
        return _prover.given_margins(training_examples), bundle.model.margins(training_examples)

    for problem in problems:
        then, now = inspect_proof(problem, then_and_now, strategy="complete", model=bundle)
        assert then == now
        assert len(set(then)) > 3


def test_a_fit_from_disk_gives_the_same_trees(shards, tmp_path):
    settings = replace(EVERYTHING, row_share=1.0, trees=5)
    in_memory = Trees(Dataset(shards, settings), 1, tmp_path)
    from_disk = Trees(Dataset(shards, replace(settings, memory=400)), 1, tmp_path)
    assert (in_memory.on_disk, from_disk.on_disk) == (False, True)
    assert from_disk.parts() == in_memory.parts()
    assert not list(tmp_path.iterdir())


def test_corrupt_trees_are_refused_or_harmless(problems, shards, inspect_proof, tmp_path):
    parts = Trees(Dataset(shards, replace(EVERYTHING, trees=3)), 1, tmp_path).parts()
    draw = random.Random(5)

    def corrupt(content):
        damaged = bytearray(content[: draw.choice([None, None, draw.randrange(len(content))])])
        if damaged:
            damaged[draw.randrange(len(damaged))] = draw.choice([0, 1, 255, draw.randrange(256)])
        return bytes(damaged)

    def outcomes(refutation):
        training_examples, found = refutation.search.training_examples(refutation.core, 50), set()
        for name in [COLUMNS, TREES] * 200:
            files = {**parts, name: corrupt(parts[name])}
            try:
                model = _prover.Model.trees(BLOCKS, "keyed", 0, files[COLUMNS], files[TREES], True)
                found.add("scored" if model.margins(training_examples) else "no clauses")
            except ValueError:
                found.add("refused")
        return found

    assert inspect_proof(problems[1], outcomes, strategy="complete") == {"scored", "refused"}
