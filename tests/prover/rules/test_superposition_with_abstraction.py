import pytest


@pytest.fixture
def rule(numeric_rules):
    return numeric_rules("superposition_with_abstraction")


def test_it_rewrites_a_term_that_may_be_equal(rule):
    assert rule.generate("f($sum(X, 1)) = g(X)", "p(f(3))") == ["p(g(X)) | $sum(X, 1) != 3"]


def test_the_terms_must_start_with_one_uninterpreted_symbol(rule):
    assert rule.generate("f($sum(X, 1)) = X", "p(g(3))") == []
    assert rule.generate("$sum(a, 1) = b", "p($sum(3, 1))") == []


def test_no_smaller_side_takes_part(rule):
    assert rule.generate("f($sum(X, 1)) = g(X)", "p(g(3))") == []
    assert rule.generate("g(g(g(a))) = f(3)", "p(f(b))") == []
    assert rule.generate("f(3) = a", "g(g(g(a))) != f(b)") == []


def test_both_literals_must_be_eligible(rule):
    assert rule.generate("f(3) = a | q(a)", "p(f(b))") == []
    assert rule.generate("f(3) = a", "p(f(b)) | q(g(g(a)))") == []
