import pytest


@pytest.fixture
def simplify(rules):
    return rules("unit_simplification", "backward_chaining", chaining=2).simplify


def test_a_literal_is_removed_if_its_complement_follows(simplify):
    inputs = ["nat(z)", "~nat(X) | nat(s(X))"]
    assert simplify("~nat(s(s(z))) | p", inputs=inputs) == "p"


def test_active_units_end_a_chain_too(simplify):
    assert simplify("~q(a) | r", "p(a)", inputs=["~p(X) | q(X)"]) == "r"


def test_every_literal_of_the_body_must_be_proved(simplify):
    assert simplify("~r(a) | s", inputs=["p(a)", "q(b)", "~p(X) | ~q(X) | r(X)"]) == "~r(a) | s"


def test_variables_of_the_clause_are_not_instantiated(simplify):
    assert simplify("~q(X) | r", inputs=["p(a)", "~p(X) | q(X)"]) == "~q(X) | r"


def test_the_head_is_not_an_equation(simplify):
    assert simplify("f(a) != a | r", inputs=["p(a)", "~p(X) | f(X) = X"]) == "f(a) != a | r"


def test_the_head_has_all_variables_of_its_clause(simplify):
    assert simplify("~q(a) | r", inputs=["p(X, Y)", "~p(X, Y) | q(X)"]) == "~q(a) | r"


def test_a_literal_of_the_body_has_at_most_five_symbols_more_than_the_head(simplify):
    def inputs(growth):
        return ["p(X)", f"~p({'f(' * growth}X{')' * growth}) | q(X)"]

    assert simplify("~q(a) | r", inputs=inputs(5)) == "r"
    assert simplify("~q(a) | r", inputs=inputs(6)) == "~q(a) | r"


def test_the_depth_is_bounded(simplify):
    inputs = ["nat(z)", "~nat(X) | nat(s(X))"]
    assert simplify("~nat(s(s(z))) | p", inputs=inputs, chaining=1) == "~nat(s(s(z))) | p"


def test_a_new_clause_needs_a_ground_literal_and_the_option(simplify):
    inputs = ["p(X)", "~p(X) | q(X)"]
    assert simplify("~q(X) | r", inputs=inputs) == "r"
    assert simplify("~q(X) | r", inputs=inputs, given=False) == "~q(X) | r"
    assert simplify("~q(a) | r", inputs=inputs, given=False) == "r"
    assert simplify("~q(a) | r", inputs=inputs, given=False, chain_new=False) == "~q(a) | r"
