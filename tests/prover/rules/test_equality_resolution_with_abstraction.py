import pytest


@pytest.fixture
def rule(numeric_rules):
    return numeric_rules("equality_resolution_with_abstraction")


def test_only_the_numeric_difference_is_left(rule):
    assert rule.generate("f($sum(a, 1)) != f(3)") == ["$sum(a, 1) != 3"]


def test_the_sides_must_start_with_one_uninterpreted_symbol(rule):
    assert rule.generate("f($sum(a, 1)) != g(3)") == []
    assert rule.generate("$sum(a, 1) != $sum(3, 1)") == []


def test_the_literal_must_be_eligible(rule):
    assert rule.generate("f($sum(a, 1)) != f(3) | p(a)") == []
