"""Interpretations that are no model, or no interpretation, must be refused with the cause."""

import pytest

import hammer

PROBLEM = "fof(a, axiom, ![X]: (p(X) => ~p(f(X)))). fof(g, conjecture, ~p(c))."
MODEL = """fof(m, interpretation, ![X]: (X = "0" | X = "1")
  & c = "0" & f("0") = "1" & f("1") = "0" & p("0") & ~p("1"))."""
ONE = '![X]: X = "0"'
SORTED = "tff(s, type, s: $tType). tff(p, type, p: s > $o). tff(g, conjecture, ![X: s]: p(X))."
ELEMENTS = (
    "tff(d, type, d: $tType). tff(u, type, u: d > s). tff(a, type, a: d). tff(b, type, b: d)."
)
PROMOTED = "![X: s]: ?[D: d]: X = u(D) & ![D: d]: (D = a | D = b)"
HIGHER = "thf(t, type, n: $o > $o). thf(e, type, e: $i). thf(g, conjecture, n @ $true)."


def model(body, language="fof"):
    return f"{language}(m, interpretation, {body})."


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        (PROBLEM, MODEL),
        (PROBLEM, "\ufeff% SZS status CounterSatisfiable for é\r\n" + MODEL.replace("\n", "\r\n")),
        (SORTED, ELEMENTS + model(f"{PROMOTED} & $distinct(a, b) & p(u(a)) & ~p(u(b))", "tff")),
        (HIGHER, model("n = (^[X: $o]: ~X)", "thf")),
        ("fof(a, axiom, p). fof(g, conjecture, p). fof(h, conjecture, ~p).", model("p")),
    ],
)
def test_these_are_models(problem, answer):
    verdict = hammer.check(problem, answer)
    assert verdict.valid, verdict.message


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('f("0") = "1"', 'f("0") = "0"', "the premise a is false"),
        ('~p("1")', 'p("1")', "the premise a is false"),
        ('c = "0"', 'c = "1"', "every conjecture is true"),
        ('& f("1") = "0"', "", "the table of f lacks an entry"),
        ('& c = "0"', "", "c has no table"),
        ('f("1") = "0"', 'f("1") = "2"', '"2" has no table'),
        ('f("1") = "0"', 'f("1") = "0" & f("1") = "1"', "two values"),
        ('| X = "1"', '| X = "1" | X = "1"', "two values"),
        ('c = "0"', 'c = "0" & ![X]: p(X)', "contradicts its own"),
        ('c = "0"', 'c = "0" & ![Y]: Y = c', "two domains"),
        ('c = "0"', 'c = "0" & (p(c) | p(f(c)))', "no entry"),
        ("fof(m,", "fof(x, axiom, $false). fof(m,", "neither type nor interpretation"),
        ("fof(m,", "% SZS status Satisfiable\nfof(m,", "it shows CounterSatisfiable"),
        ("fof(m,", "% SZS answers Tuple [[c]|_]\nfof(m,", "gives no answer"),
    ],
)
def test_a_changed_model_is_refused(old, new, cause):
    assert old in MODEL
    verdict = hammer.check(PROBLEM, MODEL.replace(old, new))
    assert not verdict.valid
    assert cause in verdict.message


@pytest.mark.parametrize(
    ("problem", "answer", "cause"),
    [
        ("fof(a, axiom, ![X]: p(X) & ![X]: ~p(X)).", model("q"), "has no"),
        ('fof(g, conjecture, "a" != "b").', model('![X]: X = "a" & "b" = "a"'), "same value"),
        ("fof(g, conjecture, 1 != 2).", model(f'{ONE} & 1 = "0" & 2 = "0"'), "same value"),
        (
            "fof(g, conjecture, 1/2 = 2/4).",
            model('![X]: (X = "0" | X = "1") & 1/2 = "0" & 2/4 = "1"'),
            "the same number",
        ),
        ('fof(a, axiom, "a" = "a" & ![X]: X = c).', model(f'{ONE} & c = "0"'), '"a" has no value'),
        ("tff(g, conjecture, ?[X: $o]: ~X).", model("![X: $o]: X = $true", "tff"), "constants"),
        (
            "tff(t, type, t: $o). tff(g, conjecture, ?[X: $o]: ~X).",
            model("![X: $o]: X = t", "tff"),
            "built-in",
        ),
        (
            "thf(t, type, k: $i > $i). thf(e, type, e: $i). thf(a, axiom, ![F: $i > $i]: (F = k)).",
            model("![X: $i]: (X = e) & ![F: $i > $i]: (F = k)", "thf"),
            "built-in",
        ),
        (
            "thf(g, conjecture, @+[X: $o]: X).",
            model("~(@+[X: $o]: X)", "thf"),
            "cannot have this entry",
        ),
        (HIGHER, model("n = (^[X: $o]: ~(n @ X))", "thf"), "n has no table"),
        (HIGHER, model("~(n @ $true) & ~(n @ $false) & (n = (~))", "thf"), ""),
        (
            "tff(a, axiom, ![A: $tType, X: A, Y: A]: X = Y).",
            model(ONE),
            "the formula a cannot be evaluated",
        ),
        (
            "thf(a, axiom, ![P: (($o > $o) > $o) > $o > $o]: "
            "(P @ (^[F: $o > $o]: $true) @ $true)).",
            model(ONE),
            "more than 65,536 values",
        ),
        (SORTED, "tff(x, type, p: $i > $o)." + model(f'{ONE} & ~p("0")', "tff"), "another type"),
    ],
)
def test_a_forged_model_is_refused(problem, answer, cause):
    verdict = hammer.check(problem, answer)
    assert not verdict.valid
    assert cause in verdict.message
