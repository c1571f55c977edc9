"""Tiers from known wins, and the search for them in a simulated world."""

import math
import random
from collections import Counter
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from hammer.runs.tuning_log import Log
from hammer.strategies.catalog import load_strategy
from hammer.strategies.compact_file import compact_text
from hammer.strategies.strategy import OPTIONS, Strategy
from hammer.strategies.strategy_file import parse_schedule, schedule_table, strategy_table
from hammer.tuning.cover import LoggedSlice
from hammer.tuning.evaluation import Measurement
from hammer.tuning.scores import Costs
from hammer.tuning.space import Space
from hammer.tuning.tail import luby
from hammer.tuning.tiers import Tier, later_tiers, long_runs, tiered_schedule
from hammer.tuning.tuner import Objective, Tuner

PLAIN = Costs(setup=np.zeros(4), pace=np.ones(4))
RUN_WORK, LONGEST = 10_000, 80_000
KINDS = ("easy", "lucky", "deep", "ground", "false", "hopeless")
PROBLEMS = [Path(f"/problems/{kind}-{number}.p") for kind in KINDS for number in range(8)]


def test_lubys_sequence():
    assert [luby(number) for number in range(1, 16)] == [1, 1, 2, 1, 1, 2, 4] * 2 + [8]


def test_a_tier_prefers_what_the_earlier_ones_miss_and_keeps_to_its_longest_run():
    wins = {0: {1: 10, 2: 10}, 1: {1: 50, 2: 50}, 2: {3: 50}, 3: {4: 900}}
    tiers = [Tier(70e-6, 100e-6), Tier(1300e-6, 1000e-6)]
    second, third = later_tiers([LoggedSlice(0, 20)], tiers, wins, PLAIN)
    assert [piece.strategy for piece in second] == [2]
    assert {piece.strategy for piece in third} <= {1, 3}
    assert later_tiers([LoggedSlice(0, 20)], [Tier(1, 100e-6)], {3: wins[3]}, PLAIN) == [[]]


def test_a_long_run_does_not_repeat_the_work_of_its_earlier_slices():
    wins = {0: {1: 10, 2: 400, 3: 400}, 1: {1: 10, 4: 90}}
    tiers = [[LoggedSlice(0, 20), LoggedSlice(1, 20)], [LoggedSlice(1, 100), LoggedSlice(0, 500)]]
    assert long_runs(tiers, wins, 3) == [0, 1]
    queues = load_strategy("complete").queues
    schedule = tiered_schedule(tiers, [0], [Strategy(name, queues) for name in ("s0", "s1")])
    text = compact_text(schedule)
    read = parse_schedule(text, "file")
    assert [(each.work, each.tier) for each in read] == [(20, 1), (20, 1), (100, 2), (480, 2)]
    assert text.startswith("format = 3\n") and read.long_runs == ("file:s0",)
    assert schedule_table(read) == schedule_table(schedule)


@pytest.mark.parametrize(
    "option", ["conditional_rewriting", "guard_cutting", "guard_depth", "congruence_closure"]
)
def test_each_value_of_an_option_for_guards_is_drawn(option):
    space = Space(random.Random(0))
    assert {space.draw()[option] for _ in range(80)} == set(OPTIONS[option].samples)


class World:
    """A pool in which each kind of problem needs another engine, or another length of run."""

    def ship(self, path):
        return path

    def run(self, _, trials):
        for trial in trials:
            luck = random.Random(f"{strategy_table(trial.strategy)}{trial.problem}").random()
            need = {
                ("easy", "saturation"): 100,
                ("lucky", "saturation"): 5_000 if luck < 0.4 else math.inf,
                ("deep", "saturation"): 46_000 if luck < 0.6 else math.inf,
                ("ground", "instantiation"): 9_000,
                ("false", "finder"): 5_000,
            }.get((trial.problem.stem.partition("-")[0], trial.strategy["engine"]), math.inf)
            won = "disproved" if trial.strategy["engine"] == "finder" else "refuted"
            work = min(need, trial.work)
            yield trial, Measurement(won if need == work else "work_limit", work, 100, work)


def tune(log, runs, tail_share):
    tiers, starts = [Tier(0.1, 0.02), Tier(1, LONGEST / 1e6)], [load_strategy("complete")]
    objective = Objective(0.05, RUN_WORK, False, starts, (), 0, False, False, tiers, tail_share, 2)
    tuner = Tuner(PROBLEMS, objective, log, World(), print)
    assert len(list(islice(tuner.explore(math.inf), runs))) == runs
    return tuner


def test_the_tail_uses_longer_runs_and_all_engines_and_goes_on_from_its_log(tmp_path):
    with Log(tmp_path / "log") as log:
        tune(log, 250, tail_share=0)
        assert max(run.work for run in log.runs) <= 3 * RUN_WORK
    for _ in range(2):
        with Log(tmp_path / "log") as log:
            tiers = tune(log, 500, tail_share=1).tiers()
    with Log(tmp_path / "log") as log:
        tuner = tune(log, 0, tail_share=1)
    assert tuner.tiers() == tiers
    schedule = tuner.schedule(*tiers)
    assert {piece.strategy["engine"] for piece in schedule} == set(OPTIONS["engine"].samples)
    assert tuner.known_wins(tiers[0]) <= 24  # It has no time for the deep ones.
    assert tuner.known_wins(piece for tier in tiers for piece in tier) >= 26
    assert len(schedule.long_runs) == 2
    assert max(run.work for run in log.runs) == LONGEST
    tail = log.runs[250:]
    assert max(Counter((run.strategy, run.problem, run.work) for run in tail).values()) == 1
    assert not [run for run in tail if "easy" in run.problem]
