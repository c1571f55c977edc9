import pytest


@pytest.fixture
def factor(rules):
    return rules("factoring").generate


def test_the_unifier_instantiates_the_whole_clause(factor):
    assert factor("q(X, a) | q(b, Y) | p(X) | p(c)") == ["q(b, a) | p(b) | p(c)"]


def test_the_atoms_must_unify(factor):
    assert factor("p(X) | p(f(X))") == []


def test_negative_literals_are_not_factored(factor):
    assert factor("~p(X) | ~p(a)") == []
    assert factor("p(X) | ~p(a)") == []


def test_equations_are_not_factored(factor):
    assert factor("f(X) = a | f(b) = a") == []


def test_the_literal_must_be_eligible(factor):
    assert factor("q(X) | q(a) | ~p(X)") == ["q(a) | ~p(a)"]
    assert factor("q(X) | q(a) | ~p(X)", selection="always_negative") == []


def test_the_literal_must_stay_maximal_under_the_unifier(factor):
    assert factor("q(X) | q(Y) | r(a)") == ["q(X) | r(a)"]
    assert factor("q(X, a) | q(a, Y) | r(b, b)") == []
