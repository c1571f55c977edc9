"""A long `$distinct`, and many distinct objects, mean what the disequations of their pairs do."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from hammer import _prover
from hammer.base.result import Status
from hammer.proofs.verify import verify
from hammer.reading import read_text
from hammer.search.prove import prove
from hammer.search.request import Request
from hammer.strategies.catalog import load_strategy

COMPLETE = load_strategy("complete")
# It makes a problem go through the translation.
TYPED = "tff(poly, type, unused: !>[A: $tType]: A > $o).\n"


def constants(count, pattern="c{}"):
    return ",".join(map(pattern.format, range(count)))


def status(text, **options):
    problem = read_text(text)
    strategy = replace(COMPLETE, options={**COMPLETE.options, **options})
    result = prove(problem, Request(time_limit=60, strategy=strategy))
    assert not result.proved or verify(problem, result.proof).valid
    return result.status


def test_a_list_is_one_clause():
    problem = read_text(f"fof(a, axiom, p & $distinct({constants(30_000)})).")
    options = _prover.Options({"remove_unused": False}, [])
    clauses = _prover.Clausifier(problem).clauses(options, _prover.Control(60))
    assert [clauses.text(index) for index in range(len(clauses))] == ["p", "c0 != c1"]


@pytest.mark.parametrize("logic", ["", TYPED], ids=["first-order", "translated"])
@pytest.mark.parametrize("count", [50, 51, 1001])
def test_a_list_of_any_length_tells_its_constants_apart(logic, count):
    text = f"{logic}fof(a, axiom, $distinct({constants(count)})).fof(b, axiom, f(d) = c30)."
    assert status(f"{text} fof(g, conjecture, f(d) != c{count - 1}).") is Status.THEOREM
    assert status(f"{text} fof(g, conjecture, f(d) != e).") is Status.COUNTER_SATISFIABLE


@pytest.mark.parametrize("logic", ["", TYPED], ids=["first-order", "translated"])
def test_any_number_of_objects_differ(logic):
    objects = constants(400, '"o{}"')
    text = f'{logic}fof(a, axiom, p({objects})). fof(b, axiom, d = "o350").'
    assert status(f'{text} fof(g, conjecture, e = "o399" => d != e).') is Status.THEOREM
    assert status(f"{text} fof(g, conjecture, d != e).") is Status.COUNTER_SATISFIABLE
    assert status(f"{text} fof(c, axiom, ![X]: (X = d | X = e)).") is Status.UNSATISFIABLE


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("$distinct(LIST, c7)", Status.UNSATISFIABLE),
        ("(p => $distinct(LIST)) & c20 = c40", Status.SATISFIABLE),
        ("($distinct(LIST) | p) & c20 = c40", Status.SATISFIABLE),
        ("(p => $distinct(LIST)) & c20 = c40 & p", Status.UNSATISFIABLE),
        ("$distinct(LIST, f(a)) & f(a) = c40", Status.UNSATISFIABLE),
        ("![X]: (q(X) & $distinct(LIST)) & c20 = c40", Status.UNSATISFIABLE),
    ],
)
def test_only_asserted_constants_are_marked(formula, expected):
    assert status(f"fof(a, axiom, {formula.replace('LIST', constants(51))}).") is expected


def test_a_listed_constant_is_not_unfolded():
    text = "cnf(a, axiom, c20 = d). cnf(b, axiom, c40 = d)."
    text += f"fof(c, axiom, $distinct({constants(60)}))."
    assert status(text, unfold_definitions=True) is Status.UNSATISFIABLE


def test_a_finite_model_has_room_for_a_list():
    problem = read_text(f"fof(a, axiom, $distinct({constants(51)}) & d = c50).")
    result = prove(problem, Request(time_limit=60, strategy="finder"))
    assert (result.status, result.checked) == (Status.SATISFIABLE, True)


@pytest.mark.parametrize("sort", ["$int", "$i"])
def test_instantiation_tells_listed_constants_apart(sort):
    text = "".join(f"tff(t, type, c{number}: {sort})." for number in range(60))
    text += f"tff(t, type, f: $int > {sort}). tff(a, axiom, $distinct({constants(60)}))."
    text += "tff(g, conjecture, ![X: $int]: (f($sum(X,1)) = c20 => f($sum(1,X)) != c59))."
    problem = read_text(text)
    result = prove(problem, Request(time_limit=60))
    assert verify(problem, result.proof).valid


def test_a_list_too_long_to_expand_is_refused_before_it_takes_memory():
    problem = read_text(f"fof(a, axiom, p | $distinct({constants(30_000)})).")
    with pytest.raises(MemoryError):
        _prover.Clausifier(problem).clauses(_prover.Options({}, []), _prover.Control(60))


@pytest.mark.parametrize("ordering", ["kbo", "lpo"])
def test_lists_agree_with_their_pairs_on_random_equations(ordering):
    seen = set()
    for seed in range(40):
        draw = random.Random(seed)
        lists = [draw.sample("abcde", 3), draw.sample("abcde", 2)]
        terms = [*"abcdeuv", "f(a)", "f(u)"]
        clauses = "".join(
            "cnf(e, axiom, {}).".format(
                " | ".join("=".join(draw.sample(terms, 2)) for _ in range(draw.choice([1, 1, 2])))
            )
            for _ in range(4)
        )
        pairs = (pair for each in lists for pair in combinations(each, 2))
        expected = status(clauses + "".join(f"cnf(p, axiom, {x} != {y})." for x, y in pairs))
        padded = (f"{constants(50, f'z{n}_{{}}')},{','.join(x)}" for n, x in enumerate(lists))
        text = clauses + "".join(f"fof(l, axiom, $distinct({each}))." for each in padded)
        assert status(text, ordering=ordering) is expected, seed
        seen.add(expected)
    assert seen == {Status.SATISFIABLE, Status.UNSATISFIABLE}
