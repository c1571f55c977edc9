"""Bundles with watchlists: what training keeps, and what a search and the service make of it."""

import functools

import pytest

from hammer import _prover
from hammer.cli.main import main
from hammer.guidance.bundle import COLUMNS, load_bundle
from hammer.reading import read_text
from hammer.search.prove import prove
from hammer.search.request import Hooks, Request
from hammer.service.client.clients import Client
from hammer.training.clauses.examples import KEY_BITS, PROOF_STATE
from hammer.training.run import WATCH, History

BREADTH_FIRST = """
format = 1
queues = [{ weight = "fifo" }]
options = { remove_unused = false, selection = "always_negative" }
"""
FAMILY = 12


def ladder(number):
    """Each rung doubles the weeds. Ladders on the same ground share the start of their proofs."""
    ground, height = f"c{number % 2}", 4 + number // 2 % 3
    return f"""
        fof(ground, axiom, rung({ground})).
        fof(climb, axiom, ![X]: (rung(X) => rung(up(X)))).
        fof(seed, axiom, weed({ground})).
        fof(spread, axiom, ![X]: (weed(X) => (weed(left(X)) & weed(right(X))))).
        fof(top, axiom, rung({"up(" * height}{ground}{")" * height}) => done(d{number}, {ground})).
        fof(goal, conjecture, done(d{number}, {ground})).
    """


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    folder = tmp_path_factory.mktemp("family")
    for number in range(FAMILY):
        (folder / f"ladder{number}.p").write_text(ladder(number))
    (folder / "breadth.toml").write_text(BREADTH_FIRST)
    return folder


@pytest.fixture(scope="module")
def train(family, tmp_path_factory):
    @functools.cache
    def run(flags):
        out = tmp_path_factory.mktemp("models") / "mine"
        fixed = f"--loops 1 --holdout 0 --guidance none --time-limit 60 --jobs 1 {flags}"
        strategy = str(family / "breadth.toml")
        words = ["train", str(family), "--out", str(out), "--strategy", strategy, *fixed.split()]
        assert main(words) == 0
        return out

    return run


PROOFWATCH = "--method proofwatch"
ENIGMAWATCH = "--method enigmawatch --set min_problems=1 --set trees=20 --set min_child_weight=0.1"
LINEAR = f"{ENIGMAWATCH} --set learner=linear"


def loaded(problem, model, *watch, files=()):
    result = prove(problem, Request(60, model=str(model), watch=watch, watchlists=files))
    return {name for name, _, _ in result.watchlists}


def test_a_problem_gets_its_own_proof_unless_that_is_left_out(family, train):
    problem, model = family / "ladder4.p", train(PROOFWATCH)
    assert loaded(problem, model, "neighbours=1") == {"ladder4"}
    same_ground = {f"ladder{number}" for number in (0, 2, 6, 8, 10)}
    assert loaded(problem, model, "neighbours=5", "leave_one_out=true") == same_ground
    assert len(loaded(problem, model, "neighbours=0")) == FAMILY


def test_a_file_is_loaded_beside_the_nearest_proofs(family, train, group_problem, tmp_path):
    far = tmp_path / "far.proof"
    far.write_text(prove(group_problem).proof)
    names = loaded(family / "ladder4.p", train(PROOFWATCH), "neighbours=1", files=[far])
    assert names == {"ladder4", "far"}


def test_the_proof_of_another_goal_steers_a_search_from_the_goal(tmp_path):
    """All its clauses hold a Skolem constant of its own goal."""

    def climb(number):
        top = f"rung({'up(' * 5}X{')' * 5})"
        return f"""
            fof(climb, axiom, ![X]: (rung(X) => rung(up(X)))).
            fof(spread, axiom, ![X]: (weed(X) => (weed(left(X)) & weed(right(X))))).
            fof(goal, conjecture, ![X]: ((rung(X) & weed(X) & tag{number}(X)) => {top})).
        """

    for number in range(4):
        (tmp_path / f"climb{number}.p").write_text(climb(number))
    strategy, model = tmp_path / "breadth.toml", tmp_path / "model"
    strategy.write_text(BREADTH_FIRST)
    flags = f"{PROOFWATCH} --loops 1 --holdout 0 --guidance none --time-limit 60 --jobs 1".split()
    assert main(["train", str(tmp_path), f"--out={model}", f"--strategy={strategy}", *flags]) == 0
    default, strict = (
        prove(read_text(climb(9)), Request(60, model=str(model), watch=watch)).statistics.processed
        for watch in ([], ["any_skolem=false"])
    )
    assert default < strict / 2


def test_medoids_keep_a_proof_of_each_kind(family, train):
    model = train(f"{PROOFWATCH} --watch medoids=2")
    names = loaded(family / "ladder4.p", model, "neighbours=0")
    assert sorted(int(name.removeprefix("ladder")) % 2 for name in names) == [0, 1]


def test_watchlists_are_used_as_an_extra_of_another_method(family, train):
    model = train("--method linear --extra watchlists")
    assert "ladder4" in loaded(family / "ladder4.p", model)


def test_the_second_run_repeats_the_first_and_only_records(train):
    attempts = History.read(train(ENIGMAWATCH)).attempts.values()
    first, second = (
        {each.file: each.generated for each in attempts if each.mode == mode}
        for mode in ("none", WATCH)
    )
    assert first == second
    assert len(first) == FAMILY


@pytest.mark.parametrize("flags", [ENIGMAWATCH, LINEAR], ids=["trees", "linear"])
def test_training_sees_the_proof_state_that_the_search_saw(family, train, flags):
    bundle = load_bundle(train(flags))
    codes = memoryview(bundle.part(COLUMNS)).cast("Q")
    states = sum(code >> KEY_BITS == PROOF_STATE for code in codes)

    def margins(*watch):
        seen = []

        def look(refutation):
            examples = refutation.search.training_examples(refutation.core, 500)
            seen.extend([_prover.given_margins(examples), bundle.model.margins(examples)])

        request = Request(60, model=bundle, watch=["mode=observe", *watch])
        assert prove(family / "ladder4.p", request, Hooks(on_refutation=look)).proved
        return seen

    in_search, afterwards = margins()
    assert in_search == afterwards
    if flags == LINEAR:  # Trees keep only the columns that they split on.
        assert states == FAMILY
        assert margins("neighbours=1")[0] != in_search


def test_the_service_follows_the_watchlists_of_a_model(family, train, user_daemon, hammer_path):
    model, problem = train(PROOFWATCH), family / "ladder4.p"
    steered, plain = (
        prove(problem, Request(60, model=str(model), guidance=guidance)).statistics.processed
        for guidance in (None, "none")
    )
    flags = ("--models", str(model.parent), "--workers", "1", "--metrics-port", "0")
    with user_daemon(hammer_path, *flags) as daemon, Client(f"unix:{daemon.socket}") as client:
        served = client.prove(problem.read_text(), model=model.name, time_limit=30)
    assert served.statistics.processed == steered < plain / 2
