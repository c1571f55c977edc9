"""Which values the tuner draws."""

import random

import pytest

from hammer.tuning.space import ModelUse, Space


@pytest.mark.parametrize("ranks", [False, True])
def test_only_the_learned_ranking_needs_a_ranker(ranks):
    space = Space(random.Random(0), [ModelUse("ranker", False, True)] if ranks else [])
    drawn = [space.draw() for _ in range(100)]
    rankings = {"sine", "first", "last"} | ({"learned"} if ranks else set())
    assert {each["premise_ranking"] for each in drawn} == rankings
    assert all(each.selector == ("ranker" if each.ranks else None) for each in drawn)
