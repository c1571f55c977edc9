import pytest


@pytest.fixture
def split(rules):
    return rules().split


def test_a_clause_falls_into_components_that_share_no_variable(split):
    assert split("p(X) | q(Y, Z) | r(Z) | s(a)") == [{1: "p(X)", 2: "q(Y, Z) | r(Z)", 3: "s(a)"}]


def test_shared_variables_hold_literals_together(split):
    assert split("p(X) | q(X, Y) | r(Y)") == [{}]


def test_variants_share_a_proposition(split):
    assert split("p(X) | q(Y)", "r(X) | p(Z)") == [{1: "p(X)", 2: "q(X)"}, {3: "r(X)", 1: "p(X)"}]


def test_only_a_ground_literal_shares_its_proposition_with_its_negation(split):
    assert split("p(a) | q(X)", "~p(a) | ~q(X)") == [
        {1: "p(a)", 2: "q(X)"},
        {-1: "p(a)", 3: "~q(X)"},
    ]


def test_nothing_is_split_when_the_option_is_off(split):
    assert split("p | q", splitting="off") == [{}]


def test_the_option_may_admit_only_given_clauses(split):
    assert split("p | q", splitting="picked") == [{}]
    assert split("p | q", splitting="picked", given=True) == [{1: "p", 2: "q"}]


def test_the_option_may_admit_only_goals(split):
    assert split("r | s", "goal: p | q", splitting="goal") == [{}, {1: "p", 2: "q"}]


def test_the_option_may_admit_only_ground_clauses(split):
    assert split("r(X) | s", "p | q", splitting="ground") == [{}, {1: "p", 2: "q"}]
