"""Counterexamples with numbers, and the limits of what the checker will evaluate."""

from fractions import Fraction
from itertools import product

import pytest

import hammer
from hammer.checker import numbers
from hammer.checker.models.arithmetic import OPERATIONS
from hammer.search.report import szs_text


def find(text):
    return hammer.prove(text, strategy="finder", time_limit=600)


def goal(formula):
    return f"tff(g, conjecture, {formula})."


@pytest.mark.parametrize(
    ("text", "listing"),
    [
        (goal("![X: $int]: ($less(2,X) => $less(9,$product(X,X)))"), "fails at X = 3."),
        (goal("![X: $real]: $product(3.0,X) != -1.0"), "fails at X = -1/3."),
        (goal("![X: $rat, Y: $int]: ($to_rat(Y) = $product(2/1,X) => Y != 1)"), "X = 1/2, Y = 1."),
        (goal("$sum(2,2) = 5"), "The conjecture g fails.\n"),
        (
            "tff(t, type, f: $int > $int). tff(a, axiom, f(1) = 5 & f(2) = 7)."
            + goal("![X: $int]: (($less(0,X) & $less(X,3)) => f(X) = 5)"),
            "at X = 2.",
        ),
        (
            "tff(t, type, sq: $int > $int). tff(d, axiom, ![X: $int]: sq(X) = $product(X,X))."
            + goal("![N: $int]: ($less(0,N) => $less(N,sq(N)))"),
            "at N = 1.",
        ),
        (
            "tff(s, type, s: $tType). tff(t, type, p: (s * $int) > $o). tff(c, type, c: s)."
            "tff(n, type, n: s > $int). tff(a, axiom, p(c,n(c)) & ?[Y: $int]: ~p(c,Y))."
            + goal("![X: s]: p(X,n(c))"),
            "everywhere else.",
        ),
    ],
)
def test_a_false_universal_goal_fails_at_the_values_shown(text, listing):
    result = find(text)
    assert (result.status, result.checked) == ("CounterSatisfiable", True)
    assert listing in result.interpretation_listing
    assert hammer.check(text, szs_text(result, "x")).valid


def test_the_default_schedule_finds_one():
    assert hammer.prove(goal("![X: $int]: $less(X,$product(X,X))"), time_limit=600).checked


@pytest.mark.parametrize(
    "text",
    [
        goal("![X: $real]: $product(X,X) != 2.0"),
        goal("?[X: $int]: $sum(X,X) = 3"),
        "tff(a, axiom, ![X: $int]: $less(X,5))." + goal("1 = 2"),
    ],
)
def test_nothing_is_claimed_that_rests_on_all_numbers_or_on_an_irrational_one(text):
    assert find(text).status == "GaveUp"


@pytest.mark.parametrize(
    ("problem", "body", "cause"),
    [
        (goal("![X: $int]: X != 4"), "$true", "every conjecture is true"),
        (goal("?[X: $int]: X = 4"), "$true", "all of $int"),
        (goal("(![X: $int]: X = 3) <=> $false"), "$true", "all of $int"),
        (goal("$ite(![X: $int]: X = 3, 0, 1) = 1"), "$true", "all of $int"),
        ("tff(a, axiom, ![X: $int]: X = 3).", "$true", "all of $int"),
        ("tff(a, axiom, ![X: $int]: X = 3).", "![X: $int]: X = 3", "built-in"),
        (goal("$sum(1,1) = 2"), "$sum(1,1) = 3", "cannot have this entry"),
        (goal("1 != 2"), "1 = 2", "cannot have this entry"),
        ("tff(t, type, p: $int > $o)." + goal("p(3)"), "~p(3)", "would need all of $int"),
        ("thf(g, conjecture, (@+[X: $int]: (X = 4)) = 4).", "$true", "would need all of $int"),
    ],
)
def test_a_witness_shows_only_that_something_exists(problem, body, cause):
    answer = f"tff(m, interpretation, {body}, unknown, [witnesses($fot(3))])."
    verdict = hammer.check(problem, answer)
    assert not verdict.valid
    assert cause in verdict.message


@pytest.mark.parametrize(
    ("word", "results"),
    [
        *[("$quotient_e", (-4, -3, 0)), ("$remainder_e", (1, 1, 0))],
        *[("$quotient_t", (-3, -3, 0)), ("$remainder_t", (-1, 1, 0))],
        *[("$quotient_f", (-4, -4, 0)), ("$remainder_f", (1, -1, 0))],
    ],
)
def test_the_divisions_round_as_tptp_says(word, results):
    assert tuple(OPERATIONS[word](*pair) for pair in [(-7, 2), (7, -2), (7, 0)]) == results


@pytest.mark.parametrize("sort", ["$int", "$rat"])
def test_z3_is_told_what_the_checker_means_by_each_operation(sort):
    """A wrong encoding gives no model here, or one that the checker rejects."""
    assert OPERATIONS.keys() == numbers.OPERATIONS.keys()
    values = [-7, 2, 0] if sort == "$int" else [Fraction(-7, 2), Fraction(5, 2), Fraction(0)]

    def written(value, type_):
        fraction = f"{value.numerator}/{value.denominator}"
        return {"$int": str(value), "$rat": fraction, "$real": f"$to_real({fraction})"}[type_]

    facts = []
    for word, (arity, _) in numbers.OPERATIONS.items():
        result = numbers.operation_type(word, sort)[1]
        for arguments in product(values, repeat=arity):
            call = f"{word}({','.join(written(each, sort) for each in arguments)})"
            value = OPERATIONS[word](*arguments)
            is_atom = result == "$o"
            facts.append(
                "~" * (not value) + call if is_atom else f"{call} = {written(value, result)}"
            )
    assert find(f"tff(a, axiom, {' & '.join(facts)}).").status == "Satisfiable"
