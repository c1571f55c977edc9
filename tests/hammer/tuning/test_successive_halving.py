"""The tuner in a simulated world, where it is known which strategies are good."""

import math
import random
from dataclasses import replace
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import pytest

from hammer.runs.tuning_log import Log, read_wins
from hammer.strategies.catalog import load_strategy
from hammer.strategies.strategy_file import strategy_table
from hammer.tuning.evaluation import Measurement
from hammer.tuning.tuner import Objective, Tuner

PROBLEMS = [Path(f"/problems/{number}.p") for number in range(600)]
GOOD = {"ordering": "lpo", "selection": "any_lookahead", "condensation": True, "splitting": "goal"}
RUN_WORK = 100_000


def strength(strategy):
    return sum(strategy[name] == value for name, value in GOOD.items())


class World:
    """A pool whose problems get harder by number. Each good option makes them 3 times easier."""

    def __init__(self):
        self.trials = []

    def ship(self, path):
        return path

    def run(self, _, trials):
        for trial in trials:
            self.trials.append(trial)
            luck = random.Random(f"{strategy_table(trial.strategy)}{trial.problem}").gauss(0, 1)
            need = int(
                math.exp(4 + int(trial.problem.stem) / 35 - 1.1 * strength(trial.strategy) + luck)
            )
            work = min(need, trial.work)
            yield (
                trial,
                Measurement("refuted" if need <= trial.work else "work_limit", work, 100, work),
            )


def tune(log, runs, single=False, models=()):
    world = World()
    objective = Objective(2, RUN_WORK, single, [load_strategy("complete")], models, seed=0)
    tuner = Tuner(PROBLEMS, objective, log, world, print)
    assert len(list(islice(tuner.explore(math.inf), runs))) == runs
    return tuner, world.trials


@pytest.mark.parametrize(("single", "runs"), [(False, 4000), (True, 9000)])
def test_racing_finds_the_good_options(tmp_path, single, runs):
    with Log(tmp_path / "log") as log:
        tuner, _ = tune(log, runs, single)
        assert strength(log.strategies[tuner.best_single()]) >= 3
        assert tuner.schedule(tuner.pieces()).endless == single


def test_easy_problems_run_once_and_a_schedule_covers_more_than_its_start(tmp_path):
    with Log(tmp_path / "log") as log:
        tuner, trials = tune(log, 2000)
        pieces = tuner.pieces()
        assert sum(trial.problem == PROBLEMS[0] for trial in trials) == 1
        assert tuner.known_wins(pieces) > 1.3 * tuner.scores.easy.sum()
        assert sum(piece.work for piece in pieces) <= 2_000_000
        assert any(piece.strategy.complete for piece in tuner.schedule(pieces))


def test_luck_does_not_carry_most_strategies_to_the_top(tmp_path, monkeypatch):
    monkeypatch.setitem(globals(), "strength", lambda strategy: 0)
    with Log(tmp_path / "log") as log:
        runs = [len(tried) for tried in tune(log, 4000)[0].scores.tried.values()]
    assert sum(count >= 100 for count in runs) < 0.1 * len(runs), sorted(runs)


def test_a_second_session_repeats_no_run(tmp_path):
    with Log(tmp_path / "log") as log:
        before = tune(log, 900)[0].pieces()
    with Log(tmp_path / "log") as log:
        assert tune(log, 0)[0].pieces() == before
        tune(log, 500)
        runs = [run[:2] for run in log.runs[len(PROBLEMS) :]]
    assert len(set(runs)) == len(runs) == 800


def test_a_model_never_meets_a_problem_that_it_was_trained_on(tmp_path):
    def not_trained_on(problem):
        fold = int(problem.stem) % 3
        return SimpleNamespace(folder=Path(f"/without{fold}")) if fold else None

    folds = SimpleNamespace(name="final", guides=True, ranks=False, not_trained_on=not_trained_on)
    with Log(tmp_path / "log") as log:
        tuner, trials = tune(log, 1200, models=[folds])
        assert {piece.strategy.model for piece in tuner.schedule(tuner.pieces())} == {None, "final"}
    guided = {(int(t.problem.stem) % 3, str(t.model)) for t in trials if t.strategy.model}
    assert guided == {(1, "/without1"), (2, "/without2")}
    replayed = {win.strategy.model for win in read_wins(tmp_path / "log")}
    assert replayed == {None, "/without1", "/without2"}


@pytest.mark.parametrize(("own", "share"), [({}, 0.8), ({"model_share": 0.65}, 0.65)])
def test_a_start_gets_a_model_with_good_options_unless_it_has_its_own(tmp_path, own, share):
    stand_in = SimpleNamespace(folder=Path("/stand-in"))
    folds = SimpleNamespace(name="m", guides=True, ranks=False, not_trained_on=lambda _: stand_in)
    start = load_strategy("complete")
    start = replace(start, options={**start.options, **own})
    world = World()
    with Log(tmp_path / "log") as log:
        tuner = Tuner(
            PROBLEMS, Objective(2, RUN_WORK, False, [start], [folds], 0), log, world, print
        )
        list(islice(tuner.explore(math.inf), len(PROBLEMS) + 1))
    guided = world.trials[-1].strategy
    assert (guided.model, guided["model_ranking"]) == ("m", "probability")
    assert guided["model_share"] == share
