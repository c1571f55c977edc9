import pytest


@pytest.fixture(params=[False, True], ids=["plain", "quick"])
def rule(rules, request):
    return rules("demodulation", quick_rewriting=request.param)


def test_a_clause_is_rewritten_to_normal_form(rule):
    assert rule.simplify("p(f(f(b))) | ~q(g(f(X)))", "f(X) = X", "b = a") == "p(a) | ~q(g(X))"


def test_the_result_may_be_a_tautology_or_the_empty_clause(rule):
    assert rule.simplify("f(a) = a | p", "f(X) = X") is None
    assert rule.simplify("f(a) != a", "f(X) = X") == "$false"


def test_variables_of_the_clause_are_not_instantiated(rule):
    assert rule.simplify("p(f(X))", "f(a) = b") == "p(f(X))"


def test_the_equation_must_be_a_positive_unit(rule):
    assert rule.simplify("p(b)", "b = a | c = a") == "p(b)"
    assert rule.simplify("p(b)", "b != a") == "p(b)"


def test_the_left_side_is_not_a_variable(rule):
    assert rule.simplify("p(b)", "X = a") == "p(b)"


def test_the_left_side_has_all_variables_of_the_right(rule):
    assert rule.simplify("p(g(f(a)))", "g(f(X)) = h(Y)") == "p(g(f(a)))"


def test_the_term_must_get_smaller(rule):
    assert rule.simplify("p(b)", "f(a) = b") == "p(b)"
    assert rule.simplify("p(f(b, a))", "f(X, Y) = f(Y, X)") == "p(f(a, b))"
    assert rule.simplify("p(f(a, b))", "f(X, Y) = f(Y, X)") == "p(f(a, b))"


def test_new_clauses_meet_unoriented_equations_only_under_the_option(rule):
    premises = ("p(f(b, a))", "f(X, Y) = f(Y, X)")
    assert rule.simplify(*premises, given=False) == "p(f(b, a))"
    assert rule.simplify(*premises, given=False, rewrite_new="all") == "p(f(a, b))"


def test_a_side_of_a_unit_equation_is_rewritten_only_by_a_smaller_or_more_general_one(rule):
    assert rule.simplify("f(c) = a", "f(c) = b") == "f(c) = a"
    assert rule.simplify("f(c) = b", "f(c) = a") == "a = b"
    assert rule.simplify("f(g(c)) = a", "f(X) = b") == "b = a"


def test_free_rewriting_costs_completeness_only_if_it_breaks_the_condition(rule):
    assert rule.simplify("f(c) = b", "f(c) = a", rewrite_freely=True) == "a = b"
    assert rule.runner.complete
    assert rule.simplify("f(c) = a", "f(c) = b", rewrite_freely=True) == "b = a"
    assert not rule.runner.complete


def test_a_passive_equation_rewrites_if_it_is_small_and_oriented(rule):
    assert rule.simplify("p(f(a))", passive=["f(X) = X"]) == "p(f(a))"
    assert rule.simplify("p(f(a))", passive=["f(X) = X"], early_rewriting=3) == "p(f(a))"
    assert rule.simplify("p(f(a))", passive=["f(X) = X"], early_rewriting=4) == "p(a)"
    unoriented = ["g(X, Y) = g(Y, X)"]
    assert rule.simplify("p(g(b, a))", passive=unoriented, early_rewriting=9) == "p(g(b, a))"


def test_a_given_equation_finds_the_active_clauses_that_it_rewrites(rule):
    active = ("p(g(f(b, a)))", "p(f(a, b))", "q(f(X, a))", "q(a)")
    assert rule.find_simplified("f(X, Y) = f(Y, X)", *active) == ["p(g(f(b, a)))"]
