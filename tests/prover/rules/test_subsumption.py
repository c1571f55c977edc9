import pytest


@pytest.fixture
def rule(rules):
    return rules("subsumption")


def test_a_clause_with_an_instance_of_an_active_one_is_deleted(rule):
    assert rule.simplify("q(a) | r | p(a, b)", "p(X, Y) | q(X)") is None


def test_an_equation_matches_both_ways_round(rule):
    assert rule.simplify("f(h(a)) = g(b) | p(b)", "f(Y) = g(X) | p(X)") is None
    assert rule.simplify("f(a) = g(h(b)) | p(h(b))", "f(Y) = g(X) | p(X)") is None


def test_subsumption_resolution_removes_the_one_literal_of_the_other_sign(rule):
    assert rule.simplify("~p(a) | q(a) | r", "p(X) | q(X)") == "q(a) | r"
    assert rule.simplify("~p(a) | ~q(a) | r", "p(X) | q(X)") == "~p(a) | ~q(a) | r"


def test_subsumption_comes_before_subsumption_resolution(rule):
    assert rule.simplify("~p(a) | q(a) | r", "p(X) | q(X)", "q(X) | r") is None


def test_one_substitution_must_serve_all_literals(rule):
    assert rule.simplify("p(a) | q(b)", "p(X) | q(X)") == "p(a) | q(b)"


def test_variables_of_the_clause_are_not_instantiated(rule):
    assert rule.simplify("p(X) | q(X)", "p(a) | q(a)") == "p(X) | q(X)"


def test_two_literals_do_not_match_the_same_one(rule):
    assert rule.simplify("p(a) | q", "p(X) | p(Y)") == "p(a) | q"


def test_new_clauses_are_tested_only_under_the_option(rule):
    premises = ("p(a) | q(a)", "p(X) | q(X)")
    assert rule.simplify(*premises, given=False) == "p(a) | q(a)"
    assert rule.simplify(*premises, given=False, subsumption="generated") is None


def test_subsumption_resolution_needs_its_option(rule):
    assert (
        rule.simplify("~p(a) | q(a)", "p(X) | q(X)", subsumption_resolution=False) == "~p(a) | q(a)"
    )


def test_the_option_says_which_active_clauses_a_given_clause_finds(rule):
    def found(rules):
        active = ("p(a) | q(a) | r", "~p(a) | q(a)", "p(a) | q(b)")
        return rule.find_simplified("p(X) | q(X)", *active, backward_simplification=rules)

    assert found("none") == []
    assert found("subsumption") == ["p(a) | q(a) | r"]
    assert found("subsumption_resolution") == ["p(a) | q(a) | r", "~p(a) | q(a)"]
