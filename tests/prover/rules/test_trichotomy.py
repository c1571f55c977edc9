import pytest


@pytest.fixture
def rule(numeric_rules):
    return numeric_rules("trichotomy")


def test_a_disequation_becomes_two_bounds(rule):
    assert rule.generate("a != 3") == ["$less(a, 3) | $less(3, a)"]


def test_its_sides_must_be_ground_numbers(rule, rules):
    assert rule.generate("f(X) != 3") == []
    assert rules("trichotomy").generate("a != b") == []


def test_it_must_be_eligible(rule):
    assert rule.generate("a != 3 | p(a)") == []
