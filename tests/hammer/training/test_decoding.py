"""Decoded features see a clause as it was before it was encoded."""

from dataclasses import replace

import numpy as np
import pytest

from hammer import _prover
from hammer.reading import read_text
from hammer.strategies.strategy import Queue, Strategy
from hammer.training.clauses.examples import Examples

BLOCKS, MEASURES = _prover.feature_blocks(), _prover.measure_names()
OPTIONS = {"remove_unused": False, "splitting": "off", "selection": "always_negative"}
FIFO = Strategy("fifo", (Queue("fifo"),), OPTIONS)
TERMS = {
    "direct": lambda head, *arguments: f"{head}({','.join(arguments)})",
    "curried": lambda head, *arguments: (
        "ap(" * len(arguments) + head + "".join(f",{each})" for each in arguments)
    ),
}


def problem(style, guard=""):
    term = TERMS[style]

    def atom(*parts):
        return f"p({term(*parts)})" if style == "curried" else term(*parts)

    total, twice = term("plus", "X", term("suc", "Y")), term("double", "a")
    goal = atom("less", "a", term("plus", "a", term("suc", twice)))
    return f"""
        fof(far, axiom, ![X]: ({guard} {atom("odd", term("half", "X"))})).
        fof(grows, axiom, ![X,Y]: ({guard} {atom("big", "Y")} | {atom("less", "X", total)})).
        fof(small, hypothesis, ~{atom("big", twice)}).
        fof(goal, conjecture, {goal}).
    """


@pytest.fixture
def rows_of(inspect_proof):
    """Each clause's features in the given blocks, by key."""

    def rows(text, *blocks, decoded=True, **options):
        def look(refutation):
            examples = refutation.search.training_examples(refutation.core, 1000)
            return Examples.of(_prover.example_rows(examples, "keyed", False, 0, decoded))

        strategy = replace(FIFO, options=OPTIONS | options)
        found = inspect_proof(read_text(text), look, strategy=strategy)
        wanted = np.isin(found.blocks, [BLOCKS.index(block) for block in blocks])
        spans = map(slice, found.starts[1:-1], found.starts[2:])
        pairs = (zip(found.indices[span], found.values[span], strict=True) for span in spans)
        return [{int(found.keys[i]): int(value) for i, value in row if wanted[i]} for row in pairs]

    return rows


def named(row):
    return {MEASURES[key]: value for key, value in row.items()}


@pytest.mark.parametrize("block", ["vertical", "horizontal", "anonymous", "occurrences", "lengths"])
def test_a_curried_problem_has_the_features_of_the_direct_one(rows_of, block):
    direct = rows_of(problem("direct"), block)[:4]
    assert rows_of(problem("curried"), block)[:4] == direct
    assert rows_of(problem("curried"), block, decoded=False)[:4] != direct


def test_a_problem_without_encoding_keeps_its_plain_features(rows_of):
    blocks = ("vertical", "horizontal", "symbols", "shape", "derivation", "occurrences")
    text = problem("direct")
    assert rows_of(text, *blocks) == rows_of(text, *blocks, decoded=False)


@pytest.mark.parametrize("style", TERMS)
def test_names_of_terms_are_read_as_the_terms(rows_of, style):
    text = problem(style) + "fof(equality, axiom, b = c)."  # Names need it.

    def features(**options):
        return rows_of(text, "vertical", "horizontal", "anonymous", "lengths", **options)

    assert all(row in features(name_terms="goal") for row in features()[:4])
    plain, with_names = (features(decoded=False, name_terms=each) for each in ("off", "goal"))
    assert len(with_names) > len(plain)
    marks = [named(row) for row in rows_of(text, "encoding", name_terms="goal")]
    definitions = [row["proper_nodes"] for row in marks if "defines_invented" in row]
    assert 5 in definitions  # double(a) = double(a)


@pytest.mark.parametrize("uncurry", ["functions", "predicates"])
def test_uncurried_symbols_are_read_as_their_functions(rows_of, uncurry):
    blocks = ("vertical", "horizontal", "anonymous", "occurrences")
    text = problem("curried")
    assert rows_of(text, *blocks, uncurry=uncurry)[:4] == rows_of(text, *blocks)[:4]
    plain = rows_of(text, *blocks, decoded=False)[:4]
    assert rows_of(text, *blocks, decoded=False, uncurry=uncurry)[:4] != plain


def test_the_apply_symbols_of_our_own_translation_are_seen_through(rows_of):
    text = """
        thf(r, type, r: $i > $i > $o). thf(a, type, a: $i). thf(b, type, b: $i).
        thf(symmetric, axiom, ![X: $i, Y: $i]: ((r @ X @ Y) => (r @ Y @ X))).
        thf(given, axiom, r @ a @ b). thf(goal, conjecture, r @ b @ a).
    """
    direct, curried = (rows_of(text, "anonymous", arities=each) for each in ("least", "none"))
    assert curried == direct != rows_of(text, "anonymous", decoded=False, arities="none")


def test_guards_are_counted_apart(rows_of):
    text = "fof(typed, axiom, nat(a))." + problem("curried", "~nat(X) |")
    rows = [named(row) for row in rows_of(text, "encoding")]
    assert rows[0] == {"positive_guards": 1}
    assert (rows[2]["variable_guards"], rows[2]["proper_literals"]) == (1, 2)


def test_a_clause_knows_the_place_and_role_of_its_premises(rows_of):
    text = """
        fof(far, axiom, ![X]: odd(half(X))).
        fof(grows, axiom, ![X]: (big(X) => less(a, X))).
        fof(small, hypothesis, big(f(b)) | big(f(c))).
        fof(goal, conjecture, ?[X]: less(a, f(X))).
    """
    rows = [named(row) for row in rows_of(text, "ancestry")]
    far, grows, small, goal = rows[:4]
    assert far["latest_place"] < grows["latest_place"] < small["latest_place"]
    assert far["worst_rank"] > grows["worst_rank"]
    assert ("hypothesis_leaves" in grows, small["hypothesis_leaves"], goal) == (False, 1, {})
    both = next(row for row in rows[4:] if "hypothesis_leaves" in row)
    assert both["latest_place"] == small["latest_place"]
    assert both["earliest_place"] == grows["earliest_place"]
