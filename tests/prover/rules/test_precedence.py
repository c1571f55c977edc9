"""Which way the options of the term ordering turn an equation."""

import pytest


@pytest.fixture
def greater(rules):
    """Returns the side of `one = other` that demodulation replaces."""

    def side(one, other, *inputs, **options):
        rule = rules("demodulation", **options)
        result = rule.simplify(f"p({one}, {other})", f"{one} = {other}", inputs=inputs)
        (kept,) = (each for each in (one, other) if result == f"p({each}, {each})")
        return other if kept == one else one

    return side


@pytest.mark.parametrize(
    ("weights", "expected"),
    [("uniform", "g(a)"), ("precedence_rank", "g(a)"), ("falling_rank", "f(a)")],
)
def test_symbol_weights_may_rise_or_fall_with_the_precedence(greater, weights, expected):
    assert greater("f(a)", "g(a)", symbol_weights=weights) == expected


def test_a_constant_weighs_one_although_the_weights_fall(greater):
    assert greater("a", "g(b)", symbol_weights="falling_rank") == "g(b)"


def test_the_symbols_of_the_goal_may_be_lifted(greater):
    assert greater("a", "b", "goal: ~q(a)") == "b"
    assert greater("a", "b", "goal: ~q(a)", lift="goal") == "a"


def test_constants_may_be_lifted_and_keep_their_own_order(greater):
    assert greater("b", "f(a)", ordering="lpo") == "f(a)"
    assert greater("b", "f(a)", ordering="lpo", lift="constants") == "b"
    assert greater("a", "f(b)", ordering="lpo", lift="constants") == "f(b)"


def test_only_the_greatest_unary_function_weighs_nothing(greater):
    assert greater("g(g(g(a)))", "f(b)") == "g(g(g(a)))"
    assert greater("g(g(g(a)))", "f(b)", lift="unary") == "f(b)"
    assert greater("g(X)", "X", lift="unary") == "g(X)"
