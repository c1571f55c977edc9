"""A translated problem's answer is in its own symbols, and `check` holds the line to the proof."""

import pytest

import hammer
from hammer.search.report import szs_text

AGES = "tff(t, type, age: ($i * $int) > $o). tff(a, axiom, age(ann,30) & age(bob,12))."
LISTS = (
    "tff(l, type, list: $tType > $tType). tff(n, type, nil: !>[A: $tType]: list(A))."
    "tff(e, type, e: !>[A: $tType]: (list(A) > $o)). tff(a, axiom, ![A: $tType]: e(A,nil(A)))."
)
HIGHER = (
    "thf(p, type, p: $i > $o). thf(q, type, q: ($i > $i) > $o). thf(s, type, s: $i)."
    "thf(t, type, 'T 1': $i). thf(f, type, f: $i > $i > $i)."
)


def higher(axiom, question):
    return f"{HIGHER} thf(a, axiom, {axiom}). thf(g, question, {question})."


def asked(problem):
    result = hammer.prove(problem, guidance="none", time_limit=60)
    printed = szs_text(result, "x")
    assert hammer.check(problem, printed).valid
    return printed, result.answers


@pytest.mark.parametrize(
    ("problem", "witnesses"),
    [
        ("tff(g, question, ?[X: $int]: $sum(2,2) = X).", "4"),
        ("tff(g, conjecture, ?[X: $int]: ?[Y: $int]: ($sum(X,9) = 7 & Y = 3)).", "-2,3"),
        ("tff(g, question, ?[X: $rat]: $sum(1/2,1/2) = X).", "1/1"),
        ("tff(g, question, ?[X: $real]: $product(-0.5,0.1) = X).", "-0.05"),
        ("tff(g, question, ?[X: $real]: $quotient(1.0,3.0) = X).", "$to_real(1/3)"),
        ("tff(g, question, ?[X: $int]: $quotient_e($sum(1,1),0) = X).", "$quotient_e(2,0)"),
        (f"{AGES} tff(g, question, ?[X: $int, P: $i]: (age(P,X) & $less(18,X))).", "30,ann"),
        (f"{LISTS} tff(g, question, ?[X: list(list($i))]: e(list($i),X)).", "nil(list($i))"),
        (higher("p @ (f @ s @ 'T 1')", "?[X: $i]: (p @ X)"), "(f @ s @ 'T 1')"),
        (higher("q @ (f @ s)", "?[F: $i > $i]: (q @ F)"), "(f @ s)"),
        (higher("![X: $i]: (p @ (f @ X @ s))", "?[X: $i]: (p @ X)"), "(f @ Any @ s)"),
    ],
)
def test_answers(problem, witnesses):
    printed, answers = asked(problem)
    assert answers == (f"[[{witnesses}]|_]",)
    verdict = hammer.check(problem, printed.replace(answers[0], "[[other]|_]"))
    assert not verdict.valid
    assert answers[0] in verdict.message


def test_alternatives():
    _, (answer,) = asked(higher("(p @ s) | (p @ 'T 1')", "?[X: $i]: (p @ X)"))
    assert answer in ("[([s]|['T 1'])|_]", "[(['T 1']|[s])|_]")


@pytest.mark.parametrize(
    "problem",
    [
        higher("q @ (^[X: $i]: (f @ X @ X))", "?[F: $i > $i]: (q @ F)"),
        higher("p @ s", "~ ![X: $i]: ~ (p @ X)"),
        higher("p @ s", "?[X: $i]: (p @ X)") + "thf(h, question, ?[X: $i]: (X = s)).",
    ],
)
def test_no_answer_is_given_or_accepted(problem):
    printed, answers = asked(problem)
    assert answers == ()
    assert not hammer.check(problem, "% SZS answers Tuple [[s]|_]\n" + printed).valid
