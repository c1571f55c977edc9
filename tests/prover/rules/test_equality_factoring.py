import pytest


@pytest.fixture
def factor(rules):
    return rules("equality_factoring").generate


def test_the_smaller_sides_are_assumed_equal(factor):
    assert factor("f(c) = b | f(c) = a") == ["b != a | f(c) = a"]


def test_the_unifier_instantiates_the_whole_clause(factor):
    assert factor("g(X, c) = b | g(X, Y) = a | f(X) = Y") == ["b != a | g(X, c) = a | f(X) = c"]


def test_the_sides_must_unify(factor):
    assert factor("f(c) = b | f(b) = a") == []


def test_both_equations_must_be_positive(factor):
    assert factor("f(c) = b | f(c) != a") == []


def test_the_smaller_side_is_not_unified(factor):
    assert factor("f(c) = a | f(b) = a") == []


def test_the_unified_side_must_not_become_the_smaller(factor):
    assert factor("f(X) = f(b) | f(c) = a") == ["f(b) != a | f(c) = a"]
    assert factor("f(X) = f(c) | f(b) = a") == []


def test_the_equation_must_be_eligible(factor):
    assert factor("f(c) = b | f(c) = a | p(a)") == []


def test_the_equation_must_stay_maximal_under_the_unifier(factor):
    assert factor("f(X) = b | f(d) = a | f(c) = c") == ["b != a | f(d) = a | f(c) = c"]
