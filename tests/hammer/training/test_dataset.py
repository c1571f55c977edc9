"""Which examples a fit takes, and with what weights."""

import numpy as np
import pytest

from hammer.errors import InputError, UsageError
from hammer.guidance.training_settings import TrainingSettings
from hammer.runs.local_pool import LocalPool
from hammer.training.clauses import dataset
from hammer.training.clauses.dataset import Dataset
from hammer.training.clauses.examples import IN_PROOF, PICKED
from hammer.training.clauses.readers import Readers
from hammer.training.shards import pack_shard


@pytest.fixture
def shard(tmp_path):
    """`shard(positives, negatives)` has clauses of these numbers. Each has one feature, `key`,
    whose value is its number."""

    def write(positives, negatives, key=7):
        numbers = [*positives, *negatives]
        arrays = {
            "blocks": np.uint8([0]),
            "keys": np.uint64([key]),
            "starts": np.int32([0, *range(len(numbers) + 1)]),
            "indices": np.zeros(len(numbers), np.int32),
            "values": np.uint16(numbers),
            "labels": np.uint8([IN_PROOF] * len(positives) + [PICKED] * len(negatives)),
            "identities": np.uint64(numbers),
        }
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.zip"
        path.write_bytes(pack_shard({name: array.tobytes() for name, array in arrays.items()}))
        return path

    return write


def labelled(data):
    values = np.concatenate([batch.toarray().sum(axis=1) for batch in data.batches()])
    return sorted(values[data.labels]), sorted(values[~data.labels])


def test_a_clause_of_any_proof_is_no_negative(shard):
    problems = [[shard([1, 2], [3, 4]), shard([1, 3], [2, 4, 5])]]
    assert labelled(Dataset(problems, TrainingSettings())) == ([1, 2, 3], [4, 5])
    assert labelled(Dataset(problems, TrainingSettings(reconcile=False))) == (
        [1, 1, 2, 3],
        [2, 3, 4, 4, 5],
    )
    assert labelled(Dataset(problems, TrainingSettings(proofs_per_problem=1))) == ([1, 2], [3, 4])


def test_thinning_takes_negatives_from_the_largest_searches(shard):
    problems = [[shard([1, 2], range(10, 10 + size))] for size in (3, 50, 100)]
    for settings in (TrainingSettings(rows=49), TrainingSettings(negatives=20)):
        data = Dataset(problems, settings)
        assert [len(choice.rows) for choice in data.choices] == [5, 22, 22]
        assert labelled(data)[0] == [1, 1, 1, 2, 2, 2]


def test_classes_are_balanced_per_problem_or_over_all(shard):
    problems = [[shard([1], [2, 3, 4])], [shard([1, 2], range(3, 17))]]
    data = Dataset(problems, TrainingSettings())
    weights = data.weights()
    sums = [part.sum() for part in np.split(weights, [1, 4, 6])]
    assert sums == pytest.approx(np.array([2, 2, 4, 4]) * 20 / 12)
    weights = Dataset(problems, TrainingSettings(balance="global")).weights()
    assert weights == pytest.approx(np.where(data.labels, 17 / 3, 1))


def test_libraries_weigh_the_same_unless_they_are_tiny(shard):
    small, large = [shard([1], [2])], [shard([1, 2], range(3, 17))]
    sizes = {"a": 300, "b": 100, "c": 10}
    libraries = [name for name, size in sizes.items() for _ in range(size)]
    problems = [large if name == "a" else small for name in libraries]
    data = Dataset(problems, TrainingSettings(balance="library"), libraries=libraries)
    totals = np.bincount(data.library_of_rows(), data.weights())
    assert totals / totals[0] == pytest.approx([1, 1, 0.1], rel=1e-4)


def test_several_processes_read_what_one_does(shard, monkeypatch):
    monkeypatch.setattr(dataset, "BATCH_ENTRIES", 100)
    problems = [[shard([1 + n], range(100, 103 + n))] for n in range(60)]
    settings = TrainingSettings(negatives=20)
    with LocalPool(2) as pool:
        shared = Dataset(problems, settings, readers=Readers(pool))
        assert labelled(shared) == labelled(Dataset(problems, settings))
        problems[40][0].write_bytes(b"")
        with pytest.raises(InputError, match="is damaged"):
            list(shared.batches())


def test_rare_columns_are_dropped(shard):
    problems = [[shard([1], [2], key)] for key in (5, 5, 5, 6, 6, 7)]
    assert Dataset(problems, TrainingSettings(min_problems=2)).columns.tolist() == [5, 6]
    assert Dataset(problems, TrainingSettings(min_problems=1, max_columns=1)).columns.tolist() == [
        5
    ]


def test_a_damaged_shard_is_named(shard):
    path = shard([1], [2])
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InputError, match=f"{path} is damaged"):
        Dataset([[path]], TrainingSettings())


@pytest.mark.parametrize(
    "bad", ["depth=17", "trees=1.5", "l2=nan", "blocks=vertical,", "x=1", "l2"]
)
def test_a_bad_setting_is_refused(bad):
    with pytest.raises(UsageError, match=bad.partition("=")[0]):
        TrainingSettings().changed([bad])


def test_a_block_of_decoded_features_needs_that_view():
    with pytest.raises(UsageError, match="ancestry needs view=decoded"):
        TrainingSettings().changed(["blocks=shape,ancestry"])
