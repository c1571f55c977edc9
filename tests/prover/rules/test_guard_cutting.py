import pytest

SUCCESSOR = "~nat(X) | nat(s(X))"
APPLICATION = "~mem(F, arr(A, B)) | ~mem(X, A) | mem(ap(F, X), B)"
TYPES = [APPLICATION, "mem(len(A), arr(list(A), nat))", "mem(plus, arr(nat, arr(nat, nat)))"]


@pytest.fixture
def cutting(rules):
    return rules("unit_simplification", "guard_cutting", guard_cutting="picked")


@pytest.fixture
def simplify(cutting):
    return cutting.simplify


def test_a_guard_that_follows_from_another_is_removed(cutting):
    clause = "~nat(X) | ~nat(s(s(X))) | p(X)"
    assert cutting.simplify(clause, inputs=[SUCCESSOR]) == "~nat(X) | p(X)"
    assert cutting.runner.complete


def test_types_are_inferred(simplify):
    clause = "~mem(L, list(T)) | ~mem(ap(ap(plus, ap(len(T), L)), z), nat) | p(L)"
    assert simplify(clause, "mem(z, nat)", inputs=TYPES) == "~mem(L, list(T)) | p(L)"


@pytest.mark.parametrize(
    "clause",
    [
        "~mem(L, list(U)) | ~mem(ap(len(T), L), nat)",
        "~mem(L, list(T)) | ~mem(ap(len(T), L), bool)",
        "~mem(L, list(T)) | ~mem(ap(len(T), M), nat)",
        "mem(L, list(T)) | ~mem(ap(len(T), L), nat)",
    ],
)
def test_a_term_of_another_type_or_of_none_keeps_its_guard(simplify, clause):
    assert simplify(clause, inputs=TYPES) == clause


def test_no_type_contains_itself(simplify):
    inputs = [APPLICATION, "mem(f, arr(g(A, A), t))", "mem(a, g(B, list(B)))"]
    assert simplify("~mem(ap(f, a), t) | q", inputs=inputs) == "~mem(ap(f, a), t) | q"


def test_a_proof_that_leaves_a_type_open_is_not_used(simplify):
    inputs = [APPLICATION, "mem(size, arr(list(A), nat))", "mem(nil, list(B))"]
    assert simplify("~mem(ap(size, nil), nat) | q", inputs=inputs) == "~mem(ap(size, nil), nat) | q"


def test_two_guards_do_not_remove_each_other(simplify):
    inputs = ["~p(f(X)) | q(f(X))", "~q(f(X)) | p(f(X))"]
    assert simplify("~p(f(Y)) | ~q(f(Y)) | r", inputs=inputs) in ("~p(f(Y)) | r", "~q(f(Y)) | r")


def test_the_depth_is_bounded(simplify):
    clause, inputs = "~nat(s(s(z))) | p", [SUCCESSOR, "nat(z)"]
    assert simplify(clause, inputs=inputs, guard_depth=2) == "p"
    assert simplify(clause, inputs=inputs, guard_depth=1) == clause


def test_a_guard_is_negative_and_has_an_argument_that_is_no_variable(simplify):
    assert simplify("~p(X) | ~q(X)", inputs=["~p(X) | q(X)"]) == "~p(X) | ~q(X)"
    assert simplify("p(f(X)) | q(f(X))", inputs=["~p(X) | q(X)"]) == "p(f(X)) | q(f(X))"


def test_new_clauses_are_cut_only_if_the_option_says_so(simplify):
    clause, settings = "~nat(X) | ~nat(s(X))", {"inputs": [SUCCESSOR], "given": False}
    assert simplify(clause, **settings) == clause
    assert simplify(clause, **settings, guard_cutting="generated") == "~nat(X)"


def test_the_checker_accepts_its_steps(rules_of_proof):
    facts = [*TYPES, "mem(z, nat)", "mem(nil(A), list(A))"]
    text = "".join(f"cnf(fact, axiom, {fact})." for fact in facts)
    text += "fof(goal, conjecture, mem(ap(ap(plus, ap(len(t), nil(t))), z), nat))."
    assert "guard_cutting" in rules_of_proof(text, guard_cutting="generated")
