import contextlib

import pytest

from hammer.base.result import ProofStep, Result, Status
from hammer.store.learned_models import Training
from hammer.store.state import Attempt, State, StateFull

TRAINING = Training(0.0, "p, q", 100, "better", 20, 10, 15)
STEP = ProofStep("c1", "plain", "$false", "resolution", ("a", "b"))
PROVED = Result(Status.THEOREM, "the proof", (STEP,), answers=("[c]",), checked=True)


@pytest.fixture
def state(tmp_path):
    with contextlib.closing(State(tmp_path, 1 << 20)) as opened:
        yield opened


def in_use(state):
    with state.transaction():
        return [(model.number, model.replaces) for model in state.models.in_use()]


def test_each_library_keeps_its_model_and_the_one_before(state):
    for replaces in (None, None, 1, 3):
        state.add_training(TRAINING, (), b"archive", replaces)
    state.add_training(TRAINING._replace(verdict="worse"), (), b"", 4)
    assert in_use(state) == [(4, 3), (2, None)]
    with state.transaction():
        assert state.models.last_training() == (TRAINING._replace(verdict="worse"), None)
        state.models.remove(4)
        assert in_use(state) == [(3, None), (2, None)]
        state.models.remove(3)
    assert in_use(state) == [(2, None)]
    state.forget()
    state.add_training(TRAINING, (), b"archive", None)
    assert in_use(state) == [(5, None)]  # A worker may still know an earlier one by its name.


def test_a_model_cannot_crowd_the_problems_out(state):
    with pytest.raises(StateFull, match="quarter"):
        state.add_training(TRAINING, (), bytes(300_000), None)
    assert in_use(state) == []


def test_only_a_goal_that_failed_first_is_remembered(state, tmp_path):
    for goal, results in {
        "easy": [PROVED, PROVED],
        "open": [Result(Status.TIMEOUT)] * 2,
        "later": [Result(Status.TIMEOUT), PROVED, Result(Status.TIMEOUT)],
    }.items():
        for result in results:
            state.add(Attempt(goal, f"fof({goal}, conjecture, p).", result, 1, goal=goal))
    state.close()
    with contextlib.closing(State(tmp_path, 1 << 20)) as reopened:
        assert reopened.remembered_goals == {"later"}
        assert reopened.remembered("easy") is None
        found = reopened.remembered("later")
    assert (found.proof, found.steps, found.answers) == ("the proof", (STEP,), ("[c]",))
    assert not found.checked
