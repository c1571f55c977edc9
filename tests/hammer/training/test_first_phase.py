"""A first phase estimates scores, and a search that relies on it scores fewer clauses in full."""

import json
import math
from dataclasses import replace

import numpy as np
import pytest

from hammer import _prover
from hammer.guidance.bundle import FIRST_PHASE, load_bundle
from hammer.reading import read_file
from hammer.search.engines.dispatch import start_engine
from hammer.search.engines.interface import Limits, Outcome
from hammer.search.prepared_problem import PreparedProblem
from hammer.strategies.catalog import load_strategy
from hammer.training.clauses.examples import UNRECORDED, Examples
from hammer.training.clauses.first_phase import first_phase_rows

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def bundle(ladders, tmp_path_factory):
    flags = ("--preset", "universal", "--loops", 1, "--holdout", 0, "--guidance", "none")
    return load_bundle(ladders.train(tmp_path_factory.mktemp("two") / "run", *flags).folder)


def guided(ladders, guidance="coop", **options):
    strategy = load_strategy(str(ladders.strategy))
    options = {**strategy.options, "model_ranking": "probability", **options}
    return replace(strategy, guidance=guidance, options=options)


def search(problem, strategy, bundle, given=0):
    prepared = PreparedProblem(read_file(problem))
    engine = start_engine(prepared, strategy, bundle, _prover.Control(math.inf))
    return engine.run(Limits(0, given)).outcome, engine.counts()


def by_the_file(trees, row):
    """Walks the stored trees the slow way."""
    (_, total), *nodes = np.frombuffer(trees, [("test", "<u4"), ("value", "<f4")]).tolist()
    while nodes:
        lefts, size = [], 1
        while len(lefts) < size:
            lefts.append(size)
            size += 2 * bool(nodes[len(lefts) - 1][0])
        at = 0
        while test := nodes[at][0]:
            value = row[test // 2 - 1]
            at = lefts[at] + int(value >= nodes[at][1] if value else test % 2)
        total, nodes = total + nodes[at][1], nodes[size:]
    return total


def test_a_search_estimates_from_the_rows_that_training_made(bundle, ladders, inspect_proof):
    def look(refutation):
        examples = refutation.search.training_examples(refutation.core, 100)
        rows = Examples.of(_prover.example_rows(examples, "keyed", False, 0, True))
        return rows, bundle.model.margins(examples), bundle.model.margins(examples, True)

    problem = ladders.folder / "ladder13.p"
    rows, full, quick = inspect_proof(problem, look, strategy=guided(ladders), model=bundle)
    parents = rows.parents.reshape(-1, 2)
    table = first_phase_rows(rows.outlines.reshape(len(parents), -1), parents, np.array(full))
    usable = np.flatnonzero((parents != UNRECORDED).all(axis=1))
    expected = [by_the_file(bundle.part(FIRST_PHASE), table[number]) for number in usable]
    np.testing.assert_allclose(np.array(quick)[usable], expected, atol=1e-4)
    assert len(usable) > 20 and np.corrcoef(expected, np.array(full)[usable])[0, 1] > 0.9


@pytest.mark.parametrize("options", [{}, {"model_layers": True}, {"waiting_limit": 1000}])
def test_no_clause_is_given_on_an_estimate(bundle, ladders, inspect_proof, options):
    def look(refutation):
        found = (refutation.search.training_examples(refutation.core, n) for n in (0, 1000))
        return [(_prover.given_margins(each), bundle.model.margins(each)) for each in found]

    strategy = guided(ladders, model_focus=0.2, **options)
    problem = ladders.folder / "ladder17.p"
    given, every = inspect_proof(problem, look, strategy=strategy, model=bundle)
    assert given[0] == given[1]
    assert every[0] != every[1]


def test_a_focus_saves_work_only_with_a_first_phase(bundle, trained, checkout, ladders):
    def work(model, focus):
        strategy = guided(ladders, model_focus=focus)
        counts = search(checkout / "examples/group.p", strategy, model, 40)[1]
        return counts.work / counts.generated

    assert work(bundle, 0.1) < work(bundle, 1)
    assert work(load_bundle(trained.folder), 0.1) == work(load_bundle(trained.folder), 1)


@pytest.mark.parametrize("guidance", ["solo", "coop"])
def test_after_its_work_the_model_leaves_the_search_to_the_strategy(bundle, ladders, guidance):
    def outcome(name, work):
        strategy = guided(ladders, guidance, model_work=work, model_focus=0.5)
        return search(ladders.folder / name, strategy, bundle, 300)[0]

    assert outcome("ladder17.p", 10**6) is Outcome.REFUTED
    assert outcome("ladder17.p", 1) is Outcome.GIVEN_LIMIT
    assert outcome("ladder0.p", 1) is Outcome.REFUTED


def test_only_decoded_features_need_the_newer_format(bundle, trained):
    folders = (bundle.folder, load_bundle(trained.folder).folder)
    assert [json.loads((each / "bundle.json").read_text())["format"] for each in folders] == [2, 1]


def test_damaged_first_trees_are_refused(bundle):
    with pytest.raises(ValueError, match="cut short"):
        bundle.model.with_first_phase(bundle.part(FIRST_PHASE)[:16])
