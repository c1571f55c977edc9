import pytest

DOUBLE = "~nat(X) | f(f(X)) = X"
SUCCESSOR = "~nat(X) | nat(s(X))"


@pytest.fixture
def rewriting(rules):
    names = ("demodulation", "unit_simplification", "conditional_rewriting")
    return rules(*names, conditional_rewriting="picked")


@pytest.fixture
def simplify(rewriting):
    return rewriting.simplify


def test_a_literal_of_the_clause_discharges_a_guard(simplify):
    assert simplify("~nat(Y) | p(f(f(Y)))", DOUBLE) == "~nat(Y) | p(Y)"


def test_a_unit_discharges_a_guard(simplify):
    assert simplify("p(f(f(a)))", DOUBLE, "nat(a)") == "p(a)"


def test_chaining_may_end_in_a_literal_of_the_clause(simplify):
    assert simplify("~nat(Y) | p(f(f(s(Y))))", DOUBLE, inputs=[SUCCESSOR]) == "~nat(Y) | p(s(Y))"


def test_a_guard_may_be_a_positive_equation_either_way_round(simplify):
    cancel = "X = z | m(X, i(X)) = e"
    assert simplify("p(m(a, i(a)))", cancel, "z != a") == "p(e)"
    assert simplify("s(Y) = z | p(m(s(Y), i(s(Y))))", cancel) == "s(Y) = z | p(e)"


def test_a_guard_binds_the_variables_that_the_equation_lacks(simplify):
    assert simplify("~mem(Y, t) | p(f(Y))", "~mem(X, A) | f(X) = X") == "~mem(Y, t) | p(Y)"


@pytest.mark.parametrize(
    ("clause", "units"),
    [
        ("p(f(f(a)))", ["nat(b)"]),
        ("p(f(f(a)))", ["~nat(a)"]),
        ("p(f(f(Y)))", ["nat(a)"]),
        ("nat(Y) | p(f(f(Y)))", []),
        ("~nat(Z) | p(f(f(Y)), Z)", []),
    ],
)
def test_an_open_guard_blocks_the_rule_and_the_search_stays_complete(rewriting, clause, units):
    assert rewriting.simplify(clause, DOUBLE, *units) == clause
    assert rewriting.runner.complete


def test_every_guard_must_be_discharged(simplify):
    assert simplify("p(g(a, b))", "~nat(X) | ~nat(Y) | g(X, Y) = X", "nat(a)") == "p(g(a, b))"


def test_the_rewritten_literal_is_not_its_own_guard(simplify):
    assert simplify("~nat(g(f(a))) | q", "~nat(Y) | f(X) = X") == "~nat(g(f(a))) | q"


def test_the_result_must_be_smaller(simplify):
    commutes = "~nat(X) | m(X, Y) = m(Y, X)"
    assert simplify("p(m(b, a))", commutes, "nat(X)") == "p(m(a, b))"
    assert simplify("p(m(a, b))", commutes, "nat(X)") == "p(m(a, b))"


def test_the_left_side_has_all_variables_of_the_right(simplify):
    assert simplify("p(f(f(a)))", "~nat(Y) | f(f(X)) = Y", "nat(b)") == "p(f(f(a)))"


def test_the_earlier_rules_see_the_result(simplify):
    assert simplify("p(g(f(f(a))))", DOUBLE, "nat(a)", "g(a) = b") == "p(b)"
    assert simplify("g(f(f(a))) = g(a) | q", DOUBLE, "nat(a)") is None


def test_a_whole_side_of_an_equation_is_rewritten_only_if_the_other_side_is_greater(simplify):
    assert simplify("f(f(a)) = a", DOUBLE, "nat(a)") == "f(f(a)) = a"
    assert simplify("f(f(b)) = a", DOUBLE, "nat(b)") == "f(f(b)) = a"
    assert simplify("f(f(a)) = b", DOUBLE, "nat(a)") == "a = b"
    assert simplify("f(f(b)) != a", DOUBLE, "nat(b)") == "b != a"


def test_a_fact_does_not_help_to_rewrite_itself(simplify):
    assert simplify("p(f(b))", "~p(f(X)) | f(X) = a", inputs=["p(f(b))"]) == "p(f(b))"


def test_new_clauses_are_rewritten_only_if_the_option_says_so(simplify):
    premises = ("p(f(f(a)))", DOUBLE, "nat(a)")
    assert simplify(*premises, given=False) == "p(f(f(a)))"
    assert simplify(*premises, given=False, conditional_rewriting="generated") == "p(a)"


def test_a_rewrite_makes_the_search_incomplete(rewriting):
    rewriting.simplify("p(f(f(a)))", DOUBLE, "nat(a)")
    assert not rewriting.runner.complete


def test_a_given_equation_finds_the_active_clauses_that_it_rewrites(rewriting):
    active = ("p(f(f(a)))", "p(f(f(b)))", "~nat(Y) | q(f(f(Y)))", "nat(a)")
    assert rewriting.find_simplified(DOUBLE, *active) == [active[0], active[2]]


def test_the_checker_accepts_its_steps(rules_of_proof):
    text = f"""
    cnf(double, axiom, {DOUBLE}). cnf(successor, axiom, {SUCCESSOR}). cnf(fact, axiom, nat(a)).
    cnf(goal, negated_conjecture, g(s(a), s(a)) != g(f(f(s(a))), f(f(s(a))))).
    """
    assert "conditional_rewriting" in rules_of_proof(text, conditional_rewriting="picked")
