import pytest


@pytest.fixture
def released(rules):
    """What is released as each of the clauses is given in turn, beside a list of a, b and more."""

    def run(*clauses):
        rule = rules("distinct_release")
        indexes = rule.load([*clauses, "$distinct(a, b, c, d)", "$distinct(v, w, x, y)"])
        texts = [text for index in indexes[:-2] for text in rule.runner.generate(index)]
        return [set(text.split(" != ")) for text in texts]

    return run


def test_each_given_clause_releases_a_pair_of_a_constant_that_can_be_rewritten(released):
    assert released("y = a", "p") == [{"y", "v"}, {"y", "w"}]


def test_two_constants_that_can_both_be_rewritten_go_first(released):
    assert released("y = a", "x = a") == [{"y", "v"}, {"x", "y"}]


def test_a_variable_side_releases_all_pairs(released):
    assert released("X = e", "p", "q") == [{"a", "b"}, {"a", "c"}, {"b", "c"}]


def test_listed_constants_are_the_smaller_sides(released):
    assert released("e = y", "f(a) = b", "p") == []


def test_the_equation_must_be_positive_and_eligible(released):
    assert released("y != a", "y = a | p(f(f(a)))") == []
