"""Selection by the order of the input, and the background axioms that it keeps."""

import math

import pytest

from hammer import _prover
from hammer.reading import read_text
from hammer.search.prove import prove
from hammer.search.request import Request
from hammer.strategies.strategy import Queue, Strategy

FIRST_ORDER = """
fof(guard, axiom, ![X]: is_nat(size(X))).
fof(fact0, axiom, ![T, X]: (order(T) => pp(ap(ap(le(T), X), ap(id, X))))).
fof(fact1, axiom, ![X, Y]: pp(both(ap(ap(le(nat), X), Y), ap(ap(le(nat), Y), X)))).
fof(fact2, axiom, ![X, Y]: join(X, Y) = join(Y, X)).
fof(order_list, axiom, ![T]: (linear(T) => order(list(T)))).
fof(order_set, axiom, ![T]: order(set(T))).
fof(linear_nat, axiom, linear(nat)).
fof(help_id, axiom, ![X]: ap(id, X) = X).
fof(help_both, axiom, ![P, Q]: (~pp(both(P, Q)) | pp(P))).
fof(help_const, axiom, ![P, Q]: ap(ap(const, P), Q) = P).
fof(goal, conjecture, pp(ap(ap(le(list(nat)), a), a))).
"""
HIGHER_ORDER = """
thf(t, type, nat: $tType). thf(t, type, list: $tType > $tType). thf(t, type, set: $tType > $tType).
thf(t, type, order: !>[T: $tType]: $o). thf(t, type, linear: !>[T: $tType]: $o).
thf(t, type, le: !>[T: $tType]: (T > T > $o)). thf(t, type, id: !>[T: $tType]: (T > T)).
thf(t, type, a: list @ nat).
thf(fact0, axiom, ![T: $tType, X: T]:
    ((order @ T) => (le @ T @ (id @ T @ X) @ (id @ T @ X)))).
thf(fact1, axiom, ![X: nat, Y: nat]: ((le @ nat @ X @ Y) | (le @ nat @ Y @ X))).
thf(order_list, axiom, ![T: $tType]: ((linear @ T) => (order @ (list @ T)))).
thf(order_set, axiom, ![T: $tType]: (order @ (set @ T))).
thf(linear_nat, axiom, linear @ nat).
thf(help_id, axiom, ![T: $tType]: ((id @ T) = (^[X: T]: X))).
thf(goal, conjecture, le @ (list @ nat) @ a @ a).
"""


def by_place(ranking, limit):
    return Strategy("", (Queue("fifo"),), {"premise_ranking": ranking, "premise_limit": limit})


@pytest.mark.parametrize(
    ("text", "ranking", "limit", "kept"),
    [
        (FIRST_ORDER, "first", 1, "guard fact0 order_list linear_nat help_id"),
        (FIRST_ORDER, "first", 2, "guard fact0 fact1 order_list linear_nat help_id help_both"),
        (
            FIRST_ORDER,
            "last",
            1,
            "fact2 order_list order_set linear_nat help_id help_both help_const",
        ),
        (HIGHER_ORDER, "first", 1, "fact0 order_list linear_nat help_id"),
        (HIGHER_ORDER, "last", 1, "fact1 order_list order_set linear_nat help_id"),
    ],
)
def test_the_facts_at_one_end_are_kept_with_the_background_that_they_need(
    text, ranking, limit, kept
):
    problem, options = read_text(text), by_place(ranking, limit).native()
    selected = _prover.Clausifier(problem).premises(options, _prover.Control(math.inf), ())
    assert [problem.formula(index)[0] for index in selected] == [*kept.split(), "goal"]


@pytest.mark.parametrize("text", [FIRST_ORDER, HIGHER_ORDER])
def test_one_fact_and_its_background_prove_the_goal(text):
    result = prove(read_text(text), Request(60, strategy=by_place("first", 1)))
    assert {"fact0", "order_list", "linear_nat", "help_id"} <= set(result.used_premises)
