import pytest


@pytest.fixture
def rule(rules):
    return rules("variable_elimination")


def test_a_variable_is_replaced_by_another(rule):
    assert rule.simplify("X != Y | p(X, Y)", variable_elimination="variables") == "p(X, X)"


def test_it_goes_on_until_no_disequation_qualifies(rule):
    assert rule.simplify("X != f(Y) | Y != a | p(X)") == "p(f(a))"
    assert rule.runner.complete


def test_the_result_may_be_a_tautology(rule):
    assert rule.simplify("X != a | p(X) | ~p(a)") is None


def test_the_variable_must_not_occur_in_the_term(rule):
    assert rule.simplify("X != f(X) | p(X)") == "X != f(X) | p(X)"


def test_the_equation_must_be_negative_and_have_a_variable_side(rule):
    assert rule.simplify("X = a | p(X)") == "X = a | p(X)"
    assert rule.simplify("f(X) != f(a) | p(X)") == "f(X) != f(a) | p(X)"


def test_other_terms_than_variables_need_the_option(rule):
    assert rule.simplify("X != a | p(X)", variable_elimination="variables") == "X != a | p(X)"


def test_in_a_derived_clause_they_need_eager_which_is_incomplete(rules):
    both = rules("resolution", "variable_elimination")
    premises = ("r(X, Y) | X != Y | p(X)", "~r(Z, a)")
    assert both.generate(*premises) == ["X != a | p(X)"]
    assert both.runner.complete
    assert both.generate(*premises, variable_elimination="eager") == ["p(a)"]
    assert not both.runner.complete
