"""A clause matches the hints that it subsumes: by example, against the definition, and a scan."""

import itertools
import random

import pytest

from hammer.reading import read_text
from hammer.strategies.strategy import Queue, Strategy


@pytest.fixture
def matches(hints, watched_search):
    def ask(clause, hint, **settings):
        return watched_search([clause], hints([hint]), **settings).watch_progress() == [(1, 1)]

    return ask


@pytest.mark.parametrize(
    ("clause", "hint"),
    [
        ("p(X)", "p(f(a))"),
        ("p(X, Y)", "p(Z, Z)"),
        ("p(X) | q(X)", "r | q(a) | p(a)"),
        ("f(X) != a", "a != f(b)"),
        ("f(X) != g(Y) | p(X)", "g(a) != f(b) | p(b)"),
        ("f(X, a) != f(a, Y) | p(X)", "f(a, a) != f(a, a) | p(a)"),
        ("p(f(f(f(f(f(X))))))", "p(f(f(f(f(f(f(a)))))))"),
    ],
)
def test_a_clause_matches_its_instances_and_their_weakenings(matches, clause, hint):
    assert matches(clause, hint)


@pytest.mark.parametrize(
    ("clause", "hint"),
    [
        ("p(a)", "p(X)"),
        ("p(X, X)", "p(Y, Z)"),
        ("p(X)", "~p(a)"),
        ("p(X) | q(X)", "p(a) | q(b)"),
        ("~p(X, a) | ~p(b, Y)", "~p(b, a) | q"),
        ("p(f(X))", "p(f(a, b))"),
        ("p(f(f(f(f(f(a))))))", "p(f(f(f(f(f(b))))))"),
        ("p(X,X,X,X,X,X,X,X,a)", "p(c,c,c,c,c,c,c,c,b)"),
    ],
)
def test_a_clause_matches_nothing_else(matches, clause, hint):
    assert not matches(clause, hint)


def test_approximate_matching_overlooks_only_how_variables_are_shared(matches):
    assert matches("p(X) | q(X)", "p(a) | q(b)", matching="approximate")
    assert not matches("p(X) | q(a)", "p(a) | q(b)", matching="approximate")


def test_any_skolem_matches_another_provers_of_the_same_arity(hints, watched_search):
    problem = read_text("fof(a, axiom, ![X]: ?[Y]: r(X, Y)).")
    lists = hints(["r(a, esk4_1(a))"], ["r(a, sK2(a))"], ["r(a, esk5_2(a, a))"], ["r(a, f(a))"])
    progress = watched_search(problem, lists, any_skolem=True).watch_progress()
    assert [matched for matched, _ in progress] == [1, 1, 0, 0]
    assert not any(matched for matched, _ in watched_search(problem, lists).watch_progress())


def test_a_hint_counts_once_for_each_list_that_holds_it(hints, watched_search):
    lists = hints(["p(a)", "q(a)", "p(a)"], ["p(a)"], ["r"])
    assert lists.distinct_clauses == 3
    for mode in ("static", "dynamic", "observe"):
        search = watched_search(["p(a)", "p(X)"], lists, mode=mode)
        assert search.watch_progress() == [(1, 2), (1, 1), (0, 1)]


def test_lists_that_are_not_chosen_keep_their_places_and_stay_zero(hints, watched_search):
    search = watched_search(["p(X)"], hints(["p(a)"], ["p(b)", "q"], ["p(c)"]), chosen=[1])
    assert search.watch_progress() == [(0, 0), (1, 2), (0, 0)]


def test_a_hard_subsumption_test_is_given_up(matches):
    # A clique of 12 has no image in a graph that 11 colours can paint.
    def clique(names):
        return " | ".join(f"~e({a}, {b})" for a, b in itertools.permutations(names, 2))

    graph = clique([f"c{n}" for n in range(11)]) + " | " + clique([f"d{n}" for n in range(11)])
    assert not matches(clique([f"X{n}" for n in range(12)]), graph, given_limit=1)


# A term is (name, *arguments), and a literal is (positive, atom).
FUNCTIONS = {"a": 0, "b": 0, "f": 1, "g": 2}


def random_term(draw, depth):
    if depth == 0 or draw.random() < 0.45:
        return (draw.choice("XYZab"),)
    name = draw.choice(list(FUNCTIONS))
    return (name, *(random_term(draw, depth - 1) for _ in range(FUNCTIONS[name])))


def random_literal(draw, depth):
    name, arity = draw.choice([("p", 1), ("q", 2), ("=", 2)])
    return draw.random() < 0.5, (name, *(random_term(draw, depth) for _ in range(arity)))


def show(term):
    name, *arguments = term
    if name == "=":
        return " = ".join(map(show, arguments))
    return f"{name}({', '.join(map(show, arguments))})" if arguments else name


def text(clause):
    return " | ".join(show(atom) if positive else f"~({show(atom)})" for positive, atom in clause)


def match(term, target, bindings):
    if term[0].isupper():
        return bindings.setdefault(term, target) == target
    pairs = zip(term[1:], target[1:], strict=False)
    return term[0] == target[0] and all(match(a, b, bindings) for a, b in pairs)


def subsumes(clause, hint):
    def spellings(literal):
        positive, atom = literal
        return [literal, (positive, ("=", atom[2], atom[1]))] if atom[0] == "=" else [literal]

    for targets in itertools.permutations(hint, len(clause)):
        for spelled in itertools.product(*map(spellings, targets)):
            bindings = {}
            pairs = zip(clause, spelled, strict=True)
            if all(a[0] == b[0] and match(a[1], b[1], bindings) for a, b in pairs):
                return True
    return False


def random_hints(draw, count):
    return [[random_literal(draw, 4) for _ in range(draw.randint(1, 4))] for _ in range(count)]


def test_the_index_finds_exactly_what_the_definition_does(hints, watched_search):
    draw = random.Random(1)
    stored = random_hints(draw, 400)
    lists = hints(*([text(hint)] for hint in stored))
    found = 0
    for _ in range(80):
        # With its predicates apart and no equation, a clause has no inference with itself.
        by_predicate = {each[1][0]: each for each in (random_literal(draw, 2) for _ in range(2))}
        clause = [each for name, each in by_predicate.items() if name != "="]
        if clause:
            progress = watched_search([text(clause)], lists).watch_progress()
            expected = [subsumes(clause, hint) for hint in stored]
            assert [matched == 1 for matched, _ in progress] == expected, text(clause)
            found += sum(expected)
    assert found > 200


@pytest.mark.parametrize("mode", ["static", "dynamic"])
def test_a_search_goes_the_same_way_with_the_index_as_with_a_scan(hints, watched_search, mode):
    draw = random.Random(2)
    lists = hints(*(map(text, random_hints(draw, 60)) for _ in range(30)))
    queues = (Queue("clause", 3, "prefer_watchlist_relevant"), Queue("fifo"))
    strategy = Strategy("steered", queues, {"remove_unused": False})
    matched = 0
    for _ in range(10):
        problem = [text([random_literal(draw, 2) for _ in range(3)]) for _ in range(8)]
        indexed, scanned = (
            watched_search(problem, lists, strategy, given_limit=30, mode=mode, matching=matching)
            for matching in ("exact", "scan")
        )
        assert indexed.watch_progress() == scanned.watch_progress()
        assert indexed.statistics()["generated"] == scanned.statistics()["generated"]
        matched += sum(count for count, _ in indexed.watch_progress())
    assert matched > 500
