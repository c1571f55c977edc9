"""A proof that rewrites all over a large term grows only as the term does."""

import random
from dataclasses import replace

import pytest

from hammer.proofs.verify import verify
from hammer.reading import read_text
from hammer.search.prove import prove
from hammer.search.request import Request
from hammer.strategies.catalog import load_strategy

COMPLETE = load_strategy("complete")


def proof(text, unfold):
    problem = read_text(text)
    strategy = replace(COMPLETE, options={**COMPLETE.options, "unfold_definitions": unfold})
    result = prove(problem, Request(time_limit=60, strategy=strategy))
    assert verify(problem, result.proof).valid
    return result.proof


@pytest.mark.parametrize(("unfold", "rule"), [(False, "rewriting"), (True, "unfolding")])
def test_rewriting_at_every_level_gives_a_linear_proof(unfold, rule):
    depth = 1000
    text = proof(
        f"cnf(a, axiom, f(X,Y) = g(X,Y)). cnf(b, axiom, p({'f(c,' * depth}c{')' * depth}))."
        f"cnf(c, negated_conjecture, ~p({'g(c,' * depth}c{')' * depth})).",
        unfold,
    )
    assert f"inference({rule}" in text
    assert len(text) < 100 * depth


def random_term(draw, size):
    """A term, and the same with f(X,Y) written as g(h(Y),X)."""
    if size < 2:
        return (draw.choice("abc"),) * 2
    share = draw.randrange(size)
    (left, new_left), (right, new_right) = (random_term(draw, x) for x in (share, size - share - 1))
    if draw.random() < 0.5:
        return f"k({left},{right})", f"k({new_left},{new_right})"
    return f"f({left},{right})", f"g(h({new_right}),{new_left})"


@pytest.mark.parametrize("unfold", [False, True])
def test_rewriting_in_many_branches_and_on_both_sides_is_checked(unfold):
    for seed in range(2):
        draw = random.Random(seed)
        (left, new_left), (right, new_right) = (random_term(draw, 200) for _ in range(2))
        text = proof(
            f"cnf(a, axiom, f(X,Y) = g(h(Y),X)). cnf(b, axiom, {new_left} = {right} | p({left}))."
            f"cnf(c, axiom, ~p({new_left})). cnf(d, negated_conjecture, {new_right} != {left}).",
            unfold,
        )
        assert "rewrite_next" in text
