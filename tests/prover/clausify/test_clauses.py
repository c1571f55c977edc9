"""What each option does, and the limits. The `clausify` fixture checks every derivation."""

import math

import pytest

from hammer import _prover
from hammer.reading import read_text
from hammer.strategies.strategy import Queue, Strategy

DEPTH = 3000

CHAIN = """
fof(near, axiom, p(a) => q(a)).
fof(further, axiom, ![X]: (q(X) => r(X))).
fof(apart, axiom, s(b)).
fof(given, hypothesis, t).
fof(goal, conjecture, p(a)).
"""


def axioms(*formulas):
    return "".join(f"fof(f{n}, axiom, {formula}).\n" for n, formula in enumerate(formulas))


def texts(clauses):
    return [clauses.text(index) for index in range(len(clauses))]


def sources(clauses):
    return sorted({clauses.source(index) for index in range(len(clauses))})


@pytest.mark.parametrize(
    ("guess", "goals", "kept"),
    [("off", [], [0, 1, 2, 3, 4]), ("last", [4], [4]), ("rare", [1], [1])],
)
def test_a_guessed_goal_is_where_selection_starts(clausify, guess, goals, kept):
    text = axioms("p(e) & q(e)", "~r(c)", "~p(e)", "s(d) | t(d)", "s(d)")
    clauses = clausify(text, guess_goal=guess)
    assert sorted({clauses.source(i) for i in range(len(clauses)) if not clauses.level(i)}) == goals
    assert sources(clausify(text, guess_goal=guess, sine_tolerance=1)) == kept


def test_a_stated_goal_is_not_guessed(clausify):
    options = {"sine_tolerance": 1}
    guessed = clausify(CHAIN + axioms("u(c)"), guess_goal="last", **options)
    assert sources(guessed) == sources(clausify(CHAIN + axioms("u(c)"), **options))


def test_miniscoping_takes_arguments_from_skolem_symbols(clausify):
    text = axioms("![X]: ?[Y]: (p(X) | q(Y))")
    assert texts(clausify(text)) == ["p(X0) | q(sk1)"]
    assert texts(clausify(text, miniscoping=False)) == ["p(X0) | q(sk1(X0))"]


def test_fresh_names_avoid_the_problems_own(clausify):
    assert texts(clausify(axioms("?[X]: X != sk1"))) == ["sk_1 != sk1"]


def test_naming_keeps_the_number_of_clauses_linear(clausify):
    text = axioms(" | ".join(f"(p{n} & q{n})" for n in range(8)))
    assert len(clausify(text, naming_threshold=1000)) == 2**8
    assert len(clausify(text, naming_threshold=2)) <= 2 * 8 + 1


def test_pure_predicates_and_unused_definitions_go(clausify):
    text = axioms("p | q", "![X]: f(X) = g(X, X)", "![X]: (d(X) <=> ~r(X))", "r(a)", "~r(b)")
    assert sources(clausify(text)) == [0, 1, 2, 3, 4]
    assert texts(clausify(text, remove_unused=True)) == ["r(a)", "~r(b)"]


@pytest.mark.parametrize(
    ("formulas", "expected"),
    [
        (["![X,Y]: f(X,Y) = g(Y,h(X))", "~p(f(f(a,b),c))"], ["~p(g(c,h(g(b,h(a)))))"]),
        (["![X]: g(X,a) = f(X)", "![X]: f(X) != b"], ["g(X0,a) != b"]),
        (["![X]: f(X) = g(X,a)", "![X,Y]: g(X,Y) = h(k(X),Y)", "p(f(b))"], ["p(h(k(b),a))"]),
        (["![X]: f(X) = X", "p(f(f(a)))"], ["p(a)"]),
        (["![X]: f(X) = g(f(X))"], ["f(X0) = g(f(X0))"]),
        (["![X]: f(X,X) = g(h(X))"], ["f(X0,X0) = g(h(X0))"]),
        (["![X,Y]: f(X) = g(h(X),Y)"], ["f(X0) = g(h(X0),X1)"]),
        (["![X]: f(X) = g(X,a)", "![X]: f(X) = h(X,a)"], ["g(X0,a) = h(X0,a)"]),
    ],
)
def test_unfolding_replaces_exactly_the_defined_symbols(clausify, formulas, expected):
    assert texts(clausify(axioms(*formulas), unfold_definitions=True)) == expected


def test_unfolding_stops_short_of_exponential_growth(clausify):
    text = axioms("![X]: f(X) = g(X,X)", f"p({'f(' * 60}a{')' * 60})")
    assert texts(clausify(text, unfold_definitions=True)) == texts(clausify(text))


def test_sorts_survive_skolemising_and_unfolding(clausify):
    text = """
    tff(s, type, s: $tType). tff(f, type, f: s > $i). tff(g, type, g: (s * s) > $i).
    tff(d, axiom, ![X: s]: f(X) = g(X, X)). tff(e, axiom, ![Y]: ?[X: s]: f(X) = Y).
    """
    clauses = clausify(text, unfold_definitions=True)
    assert texts(clauses) == ["g(sk1(X0),sk1(X0)) = X0"]
    skolem = next(x for x in map(clauses.symbol, range(clauses.symbol_count)) if x[0] == "sk1")
    assert [clauses.sorts[sort] for sort in (skolem[3], *skolem[4])] == ["s", "$i"]


def test_distinct_objects_differ(clausify):
    assert texts(clausify(axioms('p("a", "b")')))[1:] == ['"a" != "b"']


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({}, [0, 1, 2, 3, 4]),
        ({"sine_tolerance": 2}, [0, 1, 3, 4]),
        ({"sine_tolerance": 2, "sine_depth": 1}, [0, 3, 4]),
        ({"sine_tolerance": 1}, [0, 3, 4]),
        ({"sine_tolerance": 1, "sine_generality": 2}, [0, 1, 3, 4]),
        ({"premise_limit": 1}, [0, 3, 4]),
        ({"premise_limit": 1, "ranking": [2]}, [0, 3, 4]),
        ({"premise_limit": 1, "premise_ranking": "learned", "ranking": [2, 1]}, [2, 3, 4]),
        ({"premise_limit": 2, "premise_ranking": "learned", "ranking": [2]}, [0, 2, 3, 4]),
    ],
)
def test_selection_keeps_goal_and_hypotheses_and_admits_what_it_drops(clausify, options, kept):
    clauses = clausify(CHAIN, **options)
    assert sources(clauses) == kept
    assert clauses.complete == (len(kept) == 5)


def test_premises_that_are_just_truth_take_no_room(clausify):
    text = axioms("p", "$true", "$true") + "fof(goal, conjecture, p)."
    assert sources(clausify(text, premise_limit=1)) == [0, 3]


def test_sine_keeps_the_definitions_that_are_to_be_unfolded():
    problem = read_text(
        "fof(alias, axiom, ![X]: f(X) = apply(c, X)). fof(fact, axiom, q(c))."
        "fof(common, axiom, p(f(a))). fof(goal, conjecture, p(f(b)))."
    )

    def kept(unfold):
        options = {"sine_tolerance": 2, "remove_unused": False, "unfold_definitions": unfold}
        native = Strategy("test", (Queue("fifo"),), options).native()
        return sources(_prover.Clausifier(problem).clauses(native, _prover.Control(math.inf)))

    assert 1 not in kept(False)
    assert 1 in kept(True)


def test_clauses_do_not_depend_on_earlier_requests(native_options):
    problem = read_text(axioms("![X]: ?[Y]: ((p(X) & q(Y)) | (r & s) | (t & u))", "?[X]: p(X)"))
    shared, control = _prover.Clausifier(problem), _prover.Control(math.inf)
    for threshold in (24, 2, 8, 4, 1000, 7):
        for miniscoping in (True, False):
            options = native_options(naming_threshold=threshold, miniscoping=miniscoping)
            alone = _prover.Clausifier(problem).clauses(options, control)
            assert texts(shared.clauses(options, control)) == texts(alone)


@pytest.mark.parametrize(
    ("formula", "count"),
    [
        (f"p({'f(' * DEPTH}a{')' * DEPTH})", 1),
        ("~" * 2 * DEPTH + "p", 1),
        ("(p => " * DEPTH + "q" + ")" * DEPTH, 1),
        ("".join(f"(p{n} & " for n in range(DEPTH // 10)) + "q" + ")" * (DEPTH // 10), 301),
    ],
    ids=["term", "negations", "implications", "conjunctions"],
)
def test_deep_formulas_need_no_deep_stack(clausify, formula, count):
    assert len(clausify(axioms(formula, "a = b"), unfold_definitions=True)) == count


def test_a_cancelled_control_stops_it(native_options):
    control = _prover.Control(math.inf)
    control.cancel()
    with pytest.raises(_prover.Interrupted):
        _prover.Clausifier(read_text(CHAIN)).clauses(native_options(), control)


def test_the_deadline_is_polled_within_a_formula(native_options):
    """Unstopped, it would give millions of clauses."""
    wide = "(" + " | ".join(f"(p{n} & q{n})" for n in range(16)) + ")"
    problem = read_text(axioms(*[wide] * 200))
    with pytest.raises(_prover.Interrupted):
        options = native_options(naming_threshold=100_000)
        _prover.Clausifier(problem).clauses(options, _prover.Control(0.01))
