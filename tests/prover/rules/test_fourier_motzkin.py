import pytest

RULES = ("fourier_motzkin", "arithmetic_normalisation")


@pytest.fixture
def rule(numeric_rules):
    return numeric_rules(*RULES)


def test_two_bounds_on_a_term_are_added_up(rule):
    assert rule.generate("$less(3, f(X))", "$less(f(a), a)") == ["$less(4, a)"]


def test_the_factors_are_made_to_cancel(rule):
    premises = "$lesseq($product(2, f(a)), a)", "$lesseq(7, $product(3, f(a)))"
    assert rule.generate(*premises) == ["$less(4, a)"]


def test_between_fractions_the_sum_is_strict_just_if_a_bound_is(numeric_rules):
    rule = numeric_rules(*RULES, sort="$rat")
    assert rule.generate("$lesseq(a, f(a))", "$less(f(a), a)") == ["$false"]
    assert rule.generate("$lesseq(a, f(a))", "$lesseq(f(a), a)") == []


def test_the_bounds_must_point_opposite_ways(rule):
    assert rule.generate("$less(3, f(X))", "$less(a, f(a))") == []


def test_the_term_must_be_greatest_and_no_variable(rule):
    assert rule.generate("$less(3, a)", "$less(a, f(a))") == []
    assert rule.generate("$less(3, X)", "$less(a, 2)") == []


def test_both_literals_must_be_eligible(rule):
    assert rule.generate("$less(3, a) | p(f(f(a)))", "$less(a, 2)") == []
