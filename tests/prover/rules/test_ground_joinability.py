import pytest

COMMUTATIVITY = "f(X, Y) = f(Y, X)"
ASSOCIATIVITY = "f(f(X, Y), Z) = f(X, f(Y, Z))"
EXCHANGE = "f(X, f(Y, Z)) = f(Y, f(X, Z))"
LAWS = (COMMUTATIVITY, ASSOCIATIVITY, EXCHANGE)
REVERSAL = "f(X, f(Y, Z)) = f(Z, f(Y, X))"


@pytest.fixture(params=["kbo", "lpo"])
def rule(rules, request):
    return rules("demodulation", "ground_joinability", joinability=24, ordering=request.param)


def test_an_equation_that_joins_in_each_order_is_deleted_at_the_cost_of_completeness(rule):
    assert rule.simplify(REVERSAL, *LAWS, joinability=0) == REVERSAL
    assert rule.simplify(REVERSAL, *LAWS) is None
    assert not rule.runner.complete


def test_a_consequence_that_ordered_rewriting_cannot_join_is_kept(rule):
    assert rule.simplify(EXCHANGE, COMMUTATIVITY, ASSOCIATIVITY) == EXCHANGE
    assert rule.runner.complete


def test_the_sides_must_become_the_same_term(rule):
    assert rule.simplify("g(f(X, Y), X) = g(f(Y, X), Y)", COMMUTATIVITY) is not None
    assert rule.simplify("g(f(X, Y), X) = g(f(Y, X), X)", COMMUTATIVITY) is None


def test_with_many_variables_a_sample_of_the_orders_is_tried(rule):
    clause = "f(V, f(W, f(X, f(Y, Z)))) = f(Z, f(Y, f(X, f(W, V))))"
    assert rule.simplify(clause, *LAWS, joinability=6) is None


@pytest.mark.parametrize("clause", [f"{REVERSAL} | p", REVERSAL.replace("=", "!=")])
def test_the_clause_must_be_a_positive_unit(rule, clause):
    assert rule.simplify(clause, *LAWS) == clause


def test_new_clauses_are_not_tested(rule):
    assert rule.simplify(REVERSAL, *LAWS, given=False) == REVERSAL
