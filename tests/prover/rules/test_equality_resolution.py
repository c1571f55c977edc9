import pytest


@pytest.fixture
def resolve(rules):
    return rules("equality_resolution").generate


def test_the_unifier_of_the_sides_instantiates_the_rest(resolve):
    assert resolve("f(X, a) != f(b, Y) | g(X) = Y") == ["g(b) = a"]


def test_a_unit_gives_the_empty_clause(resolve):
    assert resolve("f(X) != f(a)") == ["$false"]


def test_the_sides_must_unify(resolve):
    assert resolve("f(X) != g(X)") == []
    assert resolve("f(X) != X") == []


def test_the_equation_must_be_negative(resolve):
    assert resolve("f(X) = f(a)") == []


def test_the_literal_must_be_eligible(resolve):
    assert resolve("f(X) != f(a) | p(X)") == []
    assert resolve("f(X) != f(a) | p(X)", selection="always_negative") == ["p(a)"]


def test_the_literal_must_stay_maximal_under_the_unifier(resolve):
    assert resolve("f(X) != f(c) | f(b) = a") == ["f(b) = a"]
    assert resolve("f(X) != f(a) | f(b) = a") == []
