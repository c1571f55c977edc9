"""Which proofs are loaded for a problem."""

import random

from hammer import _prover
from hammer.guidance.watchlists.loading import HintLibrary
from hammer.guidance.watchlists.nearest import Goals
from hammer.guidance.watchlists.settings import WatchlistSettings
from hammer.reading import read_text


def features(text):
    return _prover.goal_features(read_text(text))


def test_a_rare_feature_counts_for_more_than_a_common_one():
    goals = Goals([[1, 10], [1, 11], [1, 12], [2, 13], [3, 14]])
    assert goals.nearest([1, 2], 2) == [3, 0]
    assert goals.nearest([1, 2], 9, excluded={0}) == [3, 1, 2]
    assert goals.nearest([99], 3) == []


def test_medoids_are_the_most_typical_member_of_each_family():
    draw = random.Random(0)
    cores = [list(range(start, start + 10)) for start in (0, 100, 200)]
    variants = [[*draw.sample(core, 7), 1000 + n] for n, core in enumerate(cores * 8)]
    assert Goals(variants + cores).medoids(3) == [24, 25, 26]


def test_medoids_are_distinct_even_if_the_goals_are_not():
    assert len(set(Goals([[1]] * 5 + [[]]).medoids(4))) == 4
    assert Goals([[1], [2]]).medoids(5) == [0, 1]


def test_features_depend_on_the_goal_alone():
    goal = features("fof(g, conjecture, ![X,Y]: p(X, f(Y))).")
    assert goal == features("fof(a, axiom, q(b)). fof(h, conjecture, ![X]: ![Y]: p(X, f(Y))).")
    assert goal != features("fof(g, conjecture, ![X,Y]: p(Y, f(X))).")
    assert goal != features("fof(g, conjecture, ![X]: ?[Y]: p(X, f(Y))).")


def test_neighbours_and_leave_one_out_never_drop_plain_hints():
    goals = [f"fof(g, conjecture, {goal})." for goal in ("p(f(a))", "p(f(b))", "p(c)", "q")]
    files = [f"{goal} cnf(end, plain, $false)." for goal in goals] + ["cnf(h, axiom, r)."]
    lists = [_prover.Hints.from_problem("list", read_text(file))[0] for file in files]
    library = HintLibrary(_prover.Hints.join(lists), WatchlistSettings())

    def chosen(**settings):
        return library.choose(read_text(goals[0]), WatchlistSettings(**settings))

    assert chosen() == [0, 1, 2, 3, 4]
    assert chosen(neighbours=1) == [4, 0]
    assert chosen(neighbours=1, leave_one_out=True) == [4, 1]
    assert chosen(leave_one_out=True) == [1, 2, 3, 4]
