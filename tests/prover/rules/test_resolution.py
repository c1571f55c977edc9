import pytest


@pytest.fixture
def resolve(rules):
    return rules("resolution").generate


def test_the_unifier_instantiates_both_premises(resolve):
    assert resolve("r(X, a) | p(X)", "~r(b, Y) | ~r(c, Y)", selection="any_negative") == [
        "p(b) | ~r(c, a)"
    ]


def test_variables_of_the_premises_are_kept_apart(resolve):
    assert resolve("q(X, a) | p(X)", "~q(b, X)") == ["p(b)"]


def test_complementary_units_give_the_empty_clause(resolve):
    assert resolve("p(X)", "~p(a)") == ["$false"]


def test_atoms_must_unify(resolve):
    assert resolve("p(a)", "~p(b)") == []
    assert resolve("p(X, X)", "~p(Y, f(Y))") == []


def test_signs_must_differ(resolve):
    assert resolve("p(X)", "p(a)") == []


def test_equations_are_not_resolved(resolve):
    assert resolve("a = b", "a != b") == []


def test_a_literal_that_is_not_maximal_takes_no_part(resolve):
    assert resolve("p(a) | q(a)", "~q(a)") == ["p(a)"]
    assert resolve("p(a) | q(a)", "~p(a)") == []


def test_a_selected_literal_is_the_only_one_to_take_part(resolve):
    assert resolve("~p(a) | q(a)", "p(a)", "~q(a)") == ["~p(a)"]
    assert resolve("~p(a) | q(a)", "p(a)", "~q(a)", selection="always_negative") == ["q(a)"]


def test_the_literal_must_stay_maximal_under_the_unifier(resolve):
    assert resolve("q(X, Y) | q(Y, X)", "~q(b, a)") == ["q(a, b)"]
    assert resolve("q(X, Y) | q(Y, X)", "~q(a, b)") == []


def test_reversed_polarities_select_the_conclusion_of_a_rule(resolve):
    rule, options = "~q(X, X) | p(X)", {"selection": "always_negative"}
    assert resolve(rule, "q(a, a)", **options) == ["p(a)"]
    assert resolve(rule, "~p(a)", **options) == []
    assert resolve(rule, "q(a, a)", polarities="reversed", **options) == []
    assert resolve(rule, "~p(a)", polarities="reversed", **options) == ["~q(a, a)"]


def test_unit_resolution_needs_a_unit_premise(resolve):
    assert resolve("r(a, a) | p(a)", "~r(X, X) | p(X)") != []
    assert resolve("r(a, a) | p(a)", "~r(X, X) | p(X)", resolution="units") == []
    assert resolve("r(a, a)", "~r(X, X) | p(X)", resolution="units") == ["p(a)"]
