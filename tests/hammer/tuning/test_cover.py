import random

import numpy as np

from hammer.tuning.cover import SLACK, cost, cover, covered
from hammer.tuning.scores import Costs

PLAIN = Costs(setup=np.zeros(20), pace=np.ones(20))


def test_a_complement_is_worth_more_than_a_repeat():
    wins = {0: {1: 10, 2: 10, 3: 10}, 1: {1: 10, 2: 10}, 2: {4: 10}}
    assert [piece.strategy for piece in cover(wins, PLAIN, 27, 1)] == [0, 2]


def test_a_slice_is_lengthened_rather_than_repeated_and_has_slack():
    (piece,) = cover({0: {1: 10, 2: 1000}}, PLAIN, 1000 * SLACK + 1, 1)
    assert piece.work >= 1000 * SLACK


def test_a_slice_is_shortened_when_its_slow_win_does_not_fit():
    wins = {0: {1: 10, 2: 1000}}
    assert [covered(piece, wins) for piece in cover(wins, PLAIN, 500, 1)] == [{1}]


def test_the_cost_of_setting_up_counts():
    costs = Costs(setup=np.array([500.0, 0]), pace=np.ones(2))
    assert cover({0: {1: 10}, 1: {1: 50}}, costs, 1000, 1)[0].strategy == 1


def test_random_covers_keep_their_budget_and_cover_all_when_it_is_ample():
    chance = random.Random(0)
    for _ in range(30):
        wins = {
            s: {chance.randrange(40): chance.randrange(500) for _ in range(6)} for s in range(20)
        }
        costs = Costs(np.array([chance.uniform(0, 50) for _ in wins]), np.linspace(0.5, 2, 20))
        budget = chance.randrange(100, 5000)
        assert sum(cost(piece, costs) for piece in cover(wins, costs, budget, 20)) <= budget
        ample = set().union(*(covered(piece, wins) for piece in cover(wins, costs, 1e9, 20)))
        assert ample == set().union(*wins.values())
