import pytest


@pytest.fixture
def simplify(rules):
    return rules("condensation", condensation=True).simplify


def test_a_clause_is_replaced_by_a_factor_that_subsumes_it(simplify):
    assert simplify("p(X) | p(a) | q(Y) | q(Z)") == "p(a) | q(Y)"


def test_the_whole_clause_must_map_into_the_rest(simplify):
    assert simplify("p(X) | p(a) | q(X)") == "p(X) | p(a) | q(X)"
    assert simplify("p(X, Y) | p(Y, X)") == "p(X, Y) | p(Y, X)"


def test_the_literals_must_have_one_sign(simplify):
    assert simplify("p(X) | ~p(a)") == "p(X) | ~p(a)"


def test_only_the_given_clause_is_condensed(simplify):
    assert simplify("p(X) | p(a)", given=False) == "p(X) | p(a)"
