"""The clausifier leaves no tautology in the input, so resolution supplies the clauses here."""

import pytest


@pytest.fixture
def resolve(rules):
    return rules("resolution", "tautology_deletion").generate


def test_complementary_literals_make_a_tautology(resolve):
    assert resolve("r(X, Y) | p(X) | ~p(Y)", "~r(a, a)") == []


def test_a_reflexive_equation_makes_a_tautology(resolve):
    assert resolve("r(X, Y) | X = Y", "~r(a, a)") == []


def test_an_equation_is_the_same_both_ways_round(resolve):
    assert resolve("r(X, Y) | X = a | b != Y", "~r(b, a)") == []


def test_a_repeated_literal_is_dropped(resolve):
    assert resolve("r(X, Y) | p(X) | p(Y)", "~r(a, a)") == ["p(a)"]


def test_a_reflexive_disequation_is_dropped(resolve):
    assert resolve("r(X, Y) | X != Y | p(X)", "~r(a, a)") == ["p(a)"]


def test_nothing_is_unified(resolve):
    assert resolve("r(X, Y) | p(X) | ~p(Y)", "~r(a, Z)") == ["p(a) | ~p(Z)"]
    assert resolve("r(X, Y) | X != Y", "~r(a, Z)") == ["a != Z"]
