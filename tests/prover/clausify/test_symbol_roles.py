"""Apply symbols, truth predicates and guards are found by their use, whatever their names."""

import math

import pytest

from hammer import _prover
from hammer.reading import read_text
from hammer.strategies.strategy import Queue, Strategy

ENCODED = """
fof(typing, axiom, ![A, B, F, X]: ((r(F, to(A, B)) & r(X, A)) => r(m(F, X), B))).
fof(t1, axiom, r(plus, to(nat, to(nat, nat))) & r(succ, to(nat, nat)) & r(zero, nat)).
fof(a1, axiom, ![X]: (r(X, nat) => m(m(plus, X), zero) = X)).
fof(a2, axiom, ![X]: (r(X, nat) => q(m(m(less, X), m(succ, X))))).
fof(a3, axiom, ![X]: (r(X, nat) => (q(m(even, X)) <=> ?[Y]: (r(Y, nat) & X = m(twice, Y))))).
fof(goal, conjecture, ![X]: (r(X, nat) => q(m(even, m(twice, X))))).
"""
SORTED = """
tff(n, type, n: $tType). tff(b, type, b: $tType). tff(nn, type, nn: $tType).
tff(nb, type, nb: $tType). tff(bb, type, bb: $tType). tff(h, type, h: b > $o).
tff(u, type, u: (nn * n) > n). tff(v, type, v: (nb * n) > b). tff(w, type, w: (bb * b) > b).
tff(s, type, s: nn). tff(d, type, d: nn). tff(e, type, e: nb). tff(l, type, l: n > nb).
tff(a1, axiom, ![X: n]: (h(v(l(X), u(s, X))) & h(v(e, u(d, X))))).
tff(a2, axiom, ![F: bb, X: b]: (h(w(F, w(F, w(F, X)))) <=> h(w(F, X)))).
"""
RING = """
fof(a1, axiom, ![X]: (ap(zero, X) = X & ap(X, zero) = X & ap(neg(X), X) = zero)).
fof(a2, axiom, ![X, Y, Z]: ap(ap(X, Y), Z) = ap(X, ap(Y, Z))).
fof(a3, axiom, ![X, Y]: (mem(X, Y) => (X = Y | mem(neg(Y), neg(X))))).
fof(goal, conjecture, p(ap(ap(a, b), ap(b, a)))).
"""


def clauses_of(problem):
    options = Strategy("test", (Queue("fifo"),), {"remove_unused": False}).native()
    return _prover.Clausifier(problem).clauses(options, _prover.Control(math.inf))


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        (ENCODED, {"m": "apply", "q": "truth", "r": "guard"}),
        (SORTED, {"u": "apply", "v": "apply", "w": "apply", "h": "truth"}),
        (RING, {}),
    ],
    ids=["untyped", "sorted", "ring"],
)
def test_formulas_and_clauses_show_the_same_roles(text, roles):
    problem = read_text(text)
    assert _prover.symbol_roles(problem) == _prover.symbol_roles(clauses_of(problem)) == roles
    assert _prover.is_applicative(problem) == bool(roles)


def test_a_problem_that_needs_translation_is_not_applicative():
    assert not _prover.is_applicative(read_text("thf(a, conjecture, ?[F: $o > $o]: (F @ $true))."))
