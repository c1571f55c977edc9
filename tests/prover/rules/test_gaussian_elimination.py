import pytest


@pytest.fixture
def rule(numeric_rules):
    return numeric_rules("gaussian_elimination", "arithmetic_normalisation")


def test_a_disequation_is_solved_for_its_variable(rule):
    assert rule.simplify("$sum(X, 1) != a | p(X)") == "p($sum(a, -1))"


@pytest.mark.parametrize("literal", ["$less(X, a)", "$greatereq(a, X)", "$sum(X, b) = a"])
def test_a_literal_goes_if_nothing_else_constrains_its_variable(rule, literal):
    assert rule.simplify(f"{literal} | p(a)") == "p(a)"


def test_a_bound_stays_if_another_literal_has_its_variable(rule):
    assert rule.simplify("$less(X, a) | p(X)") == "$less(X, a) | p(X)"


def test_the_variable_must_be_in_no_other_summand(rule):
    assert rule.simplify("f(X) != X | p(X)") == "f(X) != X | p(X)"


def test_only_fractions_are_divided_by_a_factor(rule, numeric_rules):
    assert rule.simplify("$product(2, X) != a | p(X)") == "a != $product(2, X) | p(X)"
    fractions = numeric_rules(*rule.names, sort="$rat")
    assert fractions.simplify("$product(2/1, X) != a | p(X)") == "p($product(1/2, a))"
