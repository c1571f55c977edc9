import pytest


@pytest.fixture
def resolve(rules):
    return rules("unit_resulting_resolution", unit_resulting=True).generate


def test_all_literals_but_one_are_resolved_in_one_step(resolve):
    assert resolve("~p(X) | ~q(Y) | r(X, Y)", "p(a)", "q(b)") == ["r(a, b)"]


def test_the_conclusion_may_be_negative(resolve):
    assert resolve("~p(X) | ~q(X) | r(X)", "p(a)", "~r(a)") == ["~q(a)"]


def test_a_unit_may_serve_twice(resolve):
    assert resolve("~p(X) | ~p(Y) | r(X, Y)", "p(a)") == ["r(a, a)"]


def test_one_substitution_must_serve_all_units(resolve):
    assert resolve("~p(X) | ~q(X) | r(X)", "p(a)", "q(b)") == []


def test_at_most_one_literal_is_left(resolve):
    assert resolve("~p(X) | q(X) | r(X)", "p(a)") == []


def test_the_nucleus_is_not_a_unit(resolve):
    assert resolve("~p(X)", "p(a)") == []


def test_the_nucleus_has_at_most_ten_literals(resolve):
    def nucleus(size):
        return " | ".join(["q", *(f"~p(c{number})" for number in range(size - 1))])

    assert resolve(nucleus(10), "p(X)") == ["q"]
    assert resolve(nucleus(11), "p(X)") == []


def test_the_option_switches_it_off(resolve):
    assert resolve("~p(X) | q(X)", "p(a)", unit_resulting=False) == []
