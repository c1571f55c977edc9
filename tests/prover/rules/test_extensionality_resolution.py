import pytest


@pytest.fixture
def resolve(rules):
    return rules("extensionality_resolution", extensionality="units").generate


def test_a_goal_is_resolved_with_an_equation_that_is_not_eligible(resolve):
    assert resolve("X = Y | ~sub(X, Y) | ~sub(Y, X)", "goal: a != b") == ["~sub(a, b) | ~sub(b, a)"]


def test_the_goal_is_read_both_ways(resolve):
    assert resolve("X = Y | ~sub(X, Y)", "goal: a != b") == ["~sub(a, b)", "~sub(b, a)"]


def test_an_axiom_may_define_a_function(resolve):
    assert resolve("f(X) = Y | ~r(X, Y)", "goal: f(a) != b") == ["~r(a, b)"]


def test_the_goal_must_descend_from_the_conjecture(resolve):
    assert resolve("X = Y | ~sub(X, Y)", "a != b") == []


def test_no_side_of_the_goal_is_a_variable(resolve):
    assert resolve("X = Y | ~sub(X, Y)", "goal: f(X) != X") == []


def test_a_longer_goal_needs_the_option_and_a_ground_eligible_literal(resolve):
    axiom = "f(X) = Y | ~r(X, Y)"
    assert resolve(axiom, "goal: f(a) != b | a = b") == []
    assert resolve(axiom, "goal: f(a) != b | a = b", extensionality="ground") == [
        "~r(a, b) | a = b"
    ]
    assert resolve(axiom, "goal: f(X) != b | a = b", extensionality="ground") == []
    assert resolve(axiom, "goal: f(a) != b | p(a)", extensionality="ground") == []


def test_the_axiom_is_not_a_unit(resolve):
    assert resolve("f(X) = Y", "goal: f(a) != b") == []


def test_one_side_of_the_axiom_is_a_variable_that_the_other_lacks(resolve):
    assert resolve("f(X) = b | ~p(X)", "goal: f(a) != b") == []
    assert resolve("f(X) = X | ~p(X)", "goal: f(a) != a") == []


def test_two_variables_must_share_a_literal_that_is_no_equation(resolve):
    assert resolve("X = Y | ~p(X) | ~p(Y)", "goal: a != b") == []
    assert resolve("X = Y | f(X) != f(Y)", "goal: a != b") == []
