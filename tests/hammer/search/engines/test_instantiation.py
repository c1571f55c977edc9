"""What each part of the instantiation engine proves, and that it keeps its limits."""

import math
import threading

import pytest

import hammer
from hammer import _prover
from hammer.reading import read_text
from hammer.search.engines.dispatch import start_engine
from hammer.search.engines.interface import Limits, Outcome
from hammer.search.engines.judge import judge
from hammer.search.prepared_problem import PreparedProblem
from hammer.strategies.strategy import Strategy

TYPES = """tff(d,type,a: $int). tff(d,type,b: $int). tff(d,type,r: $real).
tff(d,type,f: $int > $int). tff(d,type,p: $int > $o). tff(d,type,s: $tType).
tff(d,type,q: s > $o). tff(d,type,list: $tType > $tType).
tff(d,type,size: !> [A: $tType] : (list(A) > $int))."""
ENDLESS = f"{TYPES} tff(g,conjecture,(! [X: $int] : $less(f(X),f(f(X)))) => p(f(a)))."
PIGEONS = f"""fof(a,axiom,! [X] : ({" | ".join(f"X = h{n}" for n in range(14))})).
fof(b,axiom,$distinct({",".join(f"p{n}" for n in range(15))}))."""
DOUBLING = f"""cnf(a,axiom,{" | ".join(f"X{n + 1} != g(X{n},X{n})" for n in range(60))} | ~p(X60)).
cnf(b,axiom,p(c))."""


def start(text, control=None, **options):
    strategy = Strategy("test", (), {"engine": "instantiation", **options})
    problem, control = read_text(text), control or _prover.Control(math.inf)
    return problem, start_engine(PreparedProblem(problem), strategy, None, control)


def proof_of(text, **options):
    problem, engine = start(text, **options)
    _, evidence = engine.run(Limits(work=400_000))
    return evidence and judge(problem, evidence, _prover.Control(math.inf)).result.proof


THEOREMS = {
    "congruence": "($lesseq(a,b) & $lesseq(b,a) & p(f(a))) => p(f(b))",
    "parity": "! [X: $int,Y: $int] : (a = $product(2,X) => a != $sum($product(2,Y),1))",
    "mixed sorts": "$greatereq($floor($product(2.0,r)),$product(2.0,$floor(r)))",
    "equalities": "(! [X: $int] : p(f(f(X))) & a = f(b)) => p(f(a))",
    "solved trigger": "(! [X: $int] : ($less(0,X) => p($sum(X,1))) & $less(1,a)) => p(a)",
    "recursion": "(f(0) = 1 & ! [X: $int] : ($less(0,X) => f(X) = $product(X,f($sum(X,-1)))))"
    " => f(4) = 24",
    "two triggers": "(! [X: $int,Y: $int] : ($less(X,Y) => $less(f(X),f(Y))))"
    " => $less(f(a),f($sum(a,1)))",
    "whole bound": "? [X: $int] : ($lesseq(a,$product(3,X)) & $less($product(3,X),$sum(a,3)))",
    "midpoint": "$less(0.0,r) => ? [X: $real] : ($less(0.0,X) & $less(X,r))",
    "enumeration": "? [X: $int] : ($product(X,X) = 9 & $less(X,0))",
    "sort without terms": "(! [X: s] : q(X)) => ? [X: s] : q(X)",
    "signs": "$lesseq(0,$product($difference(a,b),$difference(a,b)))",
    "monotonic product": "($less(0,a) & $less(a,b)) => $less($product(a,a),$product(b,b))",
    "tangents": "$product(a,a) != 2",
    "polymorphism": "! [A: $tType,L: list(A)] : $less(size(A,L),$sum(size(A,L),1))",
    "conditional": "$lesseq(0,$ite($less(a,0),$uminus(a),a))",
    "Why3's dialect": "$let_tf(c = $sum(a,(- 1)),$less(c,a))",
    "quotient of integers": "$quotient(6,-4) = -3/2",
    "rational reals": "$is_rat(2.5e-3) & ~$is_int(2.5) & $round(2.5) = 2.0 & $to_int(-0.5) = -1",
    "long numerals": f"$less({'9' * 5000},$sum({'9' * 5000},1)) & $less(1e4999,1e5000)",
}


@pytest.mark.parametrize("name", THEOREMS)
def test_it_proves_and_the_printed_proof_is_valid(name):
    text = f"{TYPES} tff(g,conjecture,{THEOREMS[name]})."
    proof = proof_of(text)
    assert proof
    assert hammer.check(text, proof).valid


@pytest.mark.parametrize("arities", ["linked", "least", "none"])
def test_an_operation_may_be_an_argument(arities):
    text = """thf(d,type,twice: ($int > $int) > $int > $int).
    thf(d,type,fold: ($int > $int > $int) > $int).
    thf(a,axiom,! [F: $int > $int,X: $int] : ((twice @ F @ X) = (F @ (F @ X)))).
    thf(b,axiom,! [F: $int > $int > $int] : ((fold @ F) = (F @ 2 @ 3))).
    thf(g,conjecture,(twice @ ($sum @ 3) @ (fold @ $product)) = 12)."""
    assert hammer.check(text, proof_of(text, arities=arities)).valid


def test_it_needs_no_arithmetic():
    text = """fof(a,axiom,! [X] : (X = r1 | X = r2 | X = r3)).
    fof(b,axiom,$distinct(ann,bea,cal,dov))."""
    assert hammer.check(text, proof_of(text)).valid


def test_a_search_repeats():
    text = f"{TYPES} tff(g,conjecture,{THEOREMS['recursion']})."
    assert proof_of(text, seed=3) == proof_of(text, seed=3)
    engines = [start(ENDLESS)[1] for _ in range(2)]
    assert [each.run(Limits(work=60_000)).outcome for each in engines] == [Outcome.WORK_LIMIT] * 2
    assert engines[0].counts() == engines[1].counts()


@pytest.mark.parametrize(
    ("text", "limits", "outcome"),
    [
        (PIGEONS, Limits(work=100_000), Outcome.WORK_LIMIT),
        (ENDLESS, Limits(given=3), Outcome.GIVEN_LIMIT),
        (ENDLESS, Limits(memory=1 << 20), Outcome.MEMORY_OUT),
        ("tff(g,conjecture,$less(2,1)).", Limits(), Outcome.GAVE_UP),
        (DOUBLING, Limits(), Outcome.GAVE_UP),
        (f"fof(a,axiom,p({'f(' * 3000}c{')' * 3000})).", Limits(), Outcome.GAVE_UP),
    ],
    ids=["work", "rounds", "memory", "no instances", "huge solution", "deep term"],
)
def test_it_ends_without_evidence(text, limits, outcome):
    assert start(text)[1].run(limits) == (outcome, None)


@pytest.mark.parametrize("text", [ENDLESS, PIGEONS], ids=["matching", "ground solver"])
def test_cancelling_ends_it_and_leaves_no_thread(text):
    control, threads = _prover.Control(math.inf), set(threading.enumerate())
    engine = start(text, control)[1]
    timer = threading.Timer(0.2, control.cancel)
    timer.start()
    assert engine.run(Limits()).outcome is Outcome.STOPPED
    timer.join()
    assert set(threading.enumerate()) <= threads


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("$less(1,2.0)", r"argument 2 of \$less must have the type \$int, but this has \$real"),
        ("$less($sum(1),2)", r"\$sum has 1 argument here, but takes 2"),
        ("! [X: s] : $less(X,X)", r"\$less takes numbers, but is given the type s"),
        ("$less(1/0,1/2)", "the denominator of 1/0 is zero"),
        ("$less(1e999999,1.0)", "its exponent 5 digits"),
    ],
)
def test_bad_arithmetic_is_named(formula, cause):
    with pytest.raises(hammer.InputError, match=cause):
        read_text(f"{TYPES} tff(g,conjecture,{formula}).")
