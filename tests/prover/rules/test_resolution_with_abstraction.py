import pytest


@pytest.fixture
def rule(numeric_rules):
    return numeric_rules("resolution_with_abstraction", selection="always_negative")


def test_numeric_terms_that_do_not_unify_are_assumed_equal(rule):
    assert rule.generate("p(3)", "~p($sum(X, 1)) | q(X)") == ["q(X) | $sum(X, 1) != 3"]


def test_one_term_must_be_interpreted_or_both(rule):
    assert rule.generate("p(f(a))", "~p(f(3))") == ["a != 3"]
    assert rule.generate("p(f(a))", "~p(f(3))", abstraction="both") == []
    assert rule.generate("p(f(a))", "~p(g(3))") == []


def test_two_numerals_are_never_assumed_equal(rule):
    assert rule.generate("p(2)", "~p(3)") == []


def test_atoms_that_unify_are_left_to_resolution(rule):
    assert rule.generate("p($sum(a, 1))", "~p($sum(X, 1))") == []


def test_the_predicate_must_be_uninterpreted(rule):
    assert rule.generate("$less(a, 1)", "~$less(a, $sum(b, 1))") == []


def test_both_literals_must_be_eligible(rule):
    assert rule.generate("p(3) | ~q(a)", "~p($sum(X, 1))") == []
