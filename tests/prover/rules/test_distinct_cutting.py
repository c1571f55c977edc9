import pytest


@pytest.fixture
def rule(rules):
    return rules("distinct_cutting")


def test_equations_between_constants_of_a_list_are_dropped(rule):
    assert rule.simplify("a = c | p(X) | c = b", "$distinct(a, b, c)") == "p(X)"
    assert rule.simplify("b = c", "$distinct(a, b, c)") == "$false"


def test_the_literal_must_be_positive(rule):
    assert rule.simplify("a != c | p", "$distinct(a, b, c)") == "a != c | p"


def test_both_constants_must_be_in_one_list(rule):
    lists = ("$distinct(a, b)", "$distinct(b, c)")
    assert rule.simplify("a = c | b = c | a = d", *lists) == "a = c | a = d"


def test_a_side_is_not_instantiated(rule):
    assert rule.simplify("X = a | f(b) = a", "$distinct(a, b)") == "X = a | f(b) = a"
