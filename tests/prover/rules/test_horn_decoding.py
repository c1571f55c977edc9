import pytest

LAW = "if(X, X, Y, Z) = Y"
ENCODED = "if(f(X), a, g(X), b) = b"


@pytest.fixture
def rule(rules):
    return rules("horn_decoding", horn_decoding=True)


def test_a_condition_becomes_a_literal_at_the_cost_of_completeness(rule):
    assert rule.simplify(f"{ENCODED} | p", inputs=[LAW]) == "f(X) != a | g(X) = b | p"
    assert not rule.runner.complete


def test_nested_conditions_are_all_decoded(rule):
    clause = "if(f(X), a, if(g(X), a, h(X), b), b) = b"
    assert rule.simplify(clause, inputs=[LAW]) == "f(X) != a | g(X) != a | h(X) = b"


@pytest.mark.parametrize(
    "clause",
    ["if(f(X), a, g(X), b) = c", "if(f(X), a, g(X), b) != b", "k(f(X), a, g(X), b) = b", LAW],
)
def test_other_literals_stay(rule, clause):
    assert rule.simplify(clause, inputs=[LAW]) == clause
    assert rule.runner.complete


@pytest.mark.parametrize(
    "law",
    [
        "if(X, X, Y, Z) = Z",
        "if(X, X, Y, Y) = Y",
        "if(X, X, X, Z) = X",
        "if(a, a, Y, Z) = Y",
        f"{LAW} | p",
    ],
)
def test_the_law_must_have_its_exact_form(rule, law):
    assert rule.simplify(ENCODED, inputs=[law]) == ENCODED
