import pytest

COMMUTATIVITY = "f(X, Y) = f(Y, X)"


@pytest.fixture
def rule(rules):
    return rules("equation_subsumption", equation_subsumption=True)


def test_an_instance_of_an_equation_within_a_context_is_deleted(rule):
    assert rule.simplify("g(a, h(f(X, b))) = g(a, h(f(b, X))) | p", COMMUTATIVITY) is None
    assert rule.runner.complete


def test_either_side_may_have_a_variable_of_its_own(rule):
    assert rule.simplify("h(f(a, b)) = h(g(a, c))", "f(X, Y) = g(X, Z)") is None
    assert rule.simplify("h(f(a, b)) = h(g(b, c))", "f(X, Y) = g(X, Z)") is not None


@pytest.mark.parametrize(
    "clause",
    [
        "g(f(X, Y), a) = g(f(Y, X), b)",
        "g(f(X, Y), f(X, Y)) = g(f(Y, X), f(Y, X))",
        "h(f(X, Y)) = k(f(Y, X))",
        "h(f(X, Y)) = h(f(Y, Z))",
        "h(f(X, Y)) != h(f(Y, X))",
        "h(X) = h(Y)",
    ],
)
def test_the_equation_must_account_for_the_one_difference_of_a_positive_literal(rule, clause):
    assert rule.simplify(clause, COMMUTATIVITY) == clause


def test_the_equation_must_be_a_unit(rule):
    clause = "h(f(X, Y)) = h(f(Y, X))"
    assert rule.simplify(clause, f"{COMMUTATIVITY} | p") == clause
