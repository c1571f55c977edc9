import pytest

COMMUTATIVITY = "f(X, Y) = f(Y, X)"
ASSOCIATIVITY = "f(f(X, Y), Z) = f(X, f(Y, Z))"
REGROUPED = "f(f(a, b), f(c, d)) = f(a, f(c, f(b, d)))"


@pytest.fixture
def rule(rules):
    return rules("ac_redundancy", ac_redundancy=True)


def test_an_equation_that_holds_by_both_laws_is_deleted_at_the_cost_of_completeness(rule):
    assert rule.simplify(REGROUPED, COMMUTATIVITY, ASSOCIATIVITY) is None
    assert not rule.runner.complete


def test_commutativity_alone_may_suffice(rule):
    assert rule.simplify("g(f(a, b)) = g(f(b, a)) | p", COMMUTATIVITY) is None


def test_each_law_that_is_needed_must_be_active(rule):
    assert rule.simplify(REGROUPED, COMMUTATIVITY) == REGROUPED
    assert rule.simplify(REGROUPED, ASSOCIATIVITY) == REGROUPED
    assert rule.runner.complete


def test_an_instance_of_a_law_is_not_the_law(rule):
    assert rule.simplify("f(a, b) = f(b, a) | p", "f(X, c) = f(c, X)") == "f(a, b) = f(b, a) | p"


def test_the_sides_must_have_the_same_operands(rule):
    clause = "f(a, f(a, b)) = f(a, f(b, b)) | p"
    assert rule.simplify(clause, COMMUTATIVITY, ASSOCIATIVITY) == clause


def test_the_equation_must_be_positive(rule):
    assert rule.simplify("f(a, b) != f(b, a) | p", COMMUTATIVITY) == "f(a, b) != f(b, a) | p"


def test_small_unit_equations_are_kept(rule):
    permuted = "f(X, f(Y, Z)) = f(Y, f(X, Z))"
    assert rule.simplify(permuted, COMMUTATIVITY, ASSOCIATIVITY) == permuted
