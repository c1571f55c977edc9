import pytest


@pytest.fixture
def superpose(rules):
    return rules("superposition", "tautology_deletion").generate


def test_the_unifier_instantiates_the_whole_clause(superpose):
    assert superpose("f(a) = b", "~p(f(X)) | q(X)") == ["~p(b) | q(a)"]


def test_the_side_literals_of_the_equation_are_kept(superpose):
    assert superpose("f(X) = X | X = a", "p(f(b))") == ["p(b) | b = a"]


def test_all_occurrences_are_replaced_at_once(superpose):
    assert superpose("b = a", "q(b, f(b)) | p(b)") == ["q(a, f(a)) | p(a)"]


def test_between_oriented_units_quick_rewriting_replaces_only_the_target_itself(superpose):
    premises = ("f(b) = a", "q(f(X), f(b), f(X))")
    assert superpose(*premises) == ["q(a, a, a)", "q(f(X), a, f(X))"]
    assert superpose(*premises, quick_rewriting=True) == ["q(a, f(b), a)", "q(f(X), a, f(X))"]


def test_a_variable_is_never_rewritten(superpose):
    assert superpose("f(a) = b", "~p(X)") == []


def test_a_variable_side_rewrites_only_terms_of_its_sort(rules):
    types = "tff(s, type, s: $tType). tff(a, type, a: s). tff(b, type, b: s)."
    types += "tff(p, type, p: (s * $i) > $o)."
    superpose = rules("superposition", "tautology_deletion", types=types).generate
    assert superpose("![X: s]: X = a", "p(b, f(c))") == ["p(a, f(c))", "X = Y"]


def test_the_smaller_side_does_not_rewrite(superpose):
    assert superpose("f(a) = b", "p(b)") == []


def test_the_side_must_not_become_the_smaller_under_the_unifier(superpose):
    assert superpose("f(X, Y) = f(Y, X)", "p(f(b, a))") == ["p(f(a, b))"]
    assert superpose("f(X, Y) = f(Y, X)", "p(f(a, b))") == []


def test_a_term_is_not_replaced_by_itself(superpose):
    assert superpose("f(X, Y) = f(Y, X)", "p(f(a, a))") == []


def test_the_smaller_side_of_an_equation_is_not_rewritten(superpose):
    assert superpose("c = a", "f(c) != b") == ["f(a) != b"]
    assert superpose("c = a", "f(b) != c") == []


def test_the_rewritten_side_must_not_become_the_smaller_under_the_unifier(superpose):
    assert superpose("f(c, b) = a", "f(X, Y) != f(Y, X)") == ["a != f(b, c)"]
    assert superpose("f(b, c) = a", "f(X, Y) != f(Y, X)") == []


def test_the_equation_must_be_eligible(superpose):
    assert superpose("b = a | q(a)", "p(b)") == []


def test_the_rewritten_literal_must_be_eligible(superpose):
    assert superpose("b = a", "p(b) | q(c)") == []


def test_the_equation_must_stay_maximal_under_the_unifier(superpose):
    assert superpose("f(X) = a | g(c) != a", "p(f(h(a)))") == ["p(a) | g(c) != a"]
    assert superpose("f(X) = a | g(c) != a", "p(f(b))") == []


def test_the_rewritten_literal_must_stay_maximal_under_the_unifier(superpose):
    assert superpose("f(c) = a", "p(f(X)) | p(f(b))") == ["p(a) | p(f(b))"]
    assert superpose("f(b) = a", "p(f(X)) | p(g(c))") == []


def test_superposition_may_be_limited_to_unit_equations(superpose):
    assert superpose("f(X) = X | X = a", "p(f(b))", superposition="units") == []
    assert superpose("f(a) = b", "~p(f(X)) | q(X)", superposition="units") == ["~p(b) | q(a)"]
