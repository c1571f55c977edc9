import pytest


@pytest.fixture
def rule(rules):
    return rules("unit_simplification")


def test_a_unit_subsumes_a_clause_with_an_instance_of_it(rule):
    assert rule.simplify("p(a) | q(a)", "p(X)") is None


def test_a_unit_removes_every_instance_of_its_complement(rule):
    assert rule.simplify("~p(a) | q(a) | ~p(Y)", "p(X)") == "q(a)"


def test_an_equation_matches_both_ways_round(rule):
    assert rule.simplify("f(a) = g(b) | q", "f(X) != g(b)") == "q"
    assert rule.simplify("f(a) = g(h(b)) | q", "f(a) != g(X)") == "q"
    assert rule.simplify("f(h(a)) = g(b) | q", "f(X) != g(b)") == "q"


def test_variables_of_the_clause_are_not_instantiated(rule):
    assert rule.simplify("~p(X) | q(X)", "p(a)") == "~p(X) | q(X)"


def test_a_passive_unit_is_used_only_if_it_is_small_enough(rule):
    assert rule.simplify("~p(f(a)) | q", passive=["p(f(X))"], early_units=3) == "q"
    assert rule.simplify("~p(f(a)) | q", passive=["p(f(X))"], early_units=2) == "~p(f(a)) | q"


def test_a_passive_unit_subsumes_a_new_clause_but_not_the_given_one(rule):
    assert rule.simplify("p(a) | q", passive=["p(X)"], early_units=9, given=False) is None
    assert rule.simplify("p(a) | q", passive=["p(X)"], early_units=9) == "p(a) | q"


def test_a_given_unit_finds_the_active_clauses_that_it_subsumes_or_shortens(rule):
    active = ("p(f(a)) | q", "~p(f(b)) | q", "p(X) | q", "q")
    assert rule.find_simplified("p(f(X))", *active, backward_simplification="none") == list(
        active[:2]
    )
