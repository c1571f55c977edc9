"""The core's features, against the strings that the paper spells out."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from hammer import _prover
from hammer.guidance.training_settings import PRESETS
from hammer.reading import read_text
from hammer.strategies.strategy import Queue, Strategy
from hammer.training.clauses.examples import IN_PROOF, OF_CONJECTURE, Examples

BLOCKS = _prover.feature_blocks()
PLAIN = Strategy(
    "plain",
    (Queue("fifo"),),
    {
        "remove_unused": False,
        "splitting": "off",
        "variable_elimination": "off",
        "selection": "always_negative",
    },
)
# It takes inferences to refute, so every clause before it is picked.
CONTRADICTION = "cnf(a, axiom, z0). cnf(b, axiom, ~z0 | z(X)). cnf(c, axiom, ~z(X) | ~z(g1(X)))."
ARITIES = {"a": 0, "b": 0, "f": 1, "g": 2, "h": 3}


def sdbm(text):
    value = 0
    for byte in text.encode():
        value = (value * 65599 + byte) % 2**64
    return value


def hashed(features):
    return {sdbm(text): count for text, count in features.items() if count}


def row(examples, number, blocks, offset=0):
    """Row 0 is what all clauses share."""
    numbers = {BLOCKS.index(block) + offset for block in blocks}
    span = slice(examples.starts[number], examples.starts[number + 1])
    pairs = zip(examples.indices[span], examples.values[span], strict=True)
    return {
        int(examples.keys[i]): int(value) for i, value in pairs if examples.blocks[i] in numbers
    }


def rows(examples, *blocks):
    return [row(examples, 1 + number, blocks) for number in range(len(examples.labels))]


@pytest.fixture
def examples_of(inspect_proof):
    def examples(text, skolems="merged"):
        def look(refutation):
            training_examples = refutation.search.training_examples(refutation.core, 1000)
            return Examples.of(_prover.example_rows(training_examples, skolems, False, 0))

        return inspect_proof(read_text(text), look, strategy=PLAIN)

    return examples


@pytest.mark.parametrize(
    ("block", "features"),
    [
        ("vertical", {"-:p:f": 1, "p:f:*": 1, "p:f:a": 1, "+:=:b": 1, "+:=:a": 1}),
        ("horizontal", {"p.f": 1, "f.*.a": 1, "=.a.b": 1}),
        ("lengths", {"!LEN": 7, "!POS": 1, "!NEG": 1}),
        (
            "symbols",
            {"#-p": 1, "#-f": 1, "#-a": 1, "#+a": 1, "#+b": 1}
            | {"%-p": 1, "%-f": 2, "%-a": 3, "%+a": 1, "%+b": 1},
        ),
    ],
)
def test_a_clause_has_the_features_of_the_paper(examples_of, block, features):
    examples = examples_of(f"cnf(c, axiom, ~p(f(X, a)) | b = a). {CONTRADICTION}")
    assert hashed(features) in rows(examples, block)


def test_hashing_gives_the_column_of_the_authors_program(examples_of):
    examples = examples_of(f"cnf(c, axiom, p(X)). {CONTRADICTION}")
    [number] = np.flatnonzero(examples.keys == np.uint64(3070836879313082193))  # Of `+:p:*`.
    assert 1 + examples.codes(PRESETS["paper"])[number] == 5970


def test_the_conjecture_is_summed_over_its_clauses(examples_of):
    examples = examples_of(
        "fof(a, axiom, ![X]: (p(X) => q(X))). fof(g, conjecture, ![X]: ((p(X) & p(a)) => q(X)))."
    )
    expected = {"+:p:?": 1, "+:p:a": 1, "-:q:?": 1, "!LEN": 6, "!POS": 2, "!NEG": 1}
    assert row(examples, 0, ["vertical", "lengths"], OF_CONJECTURE) == hashed(expected)


def test_colliding_features_add_up(examples_of):
    examples = examples_of(f"cnf(c, axiom, p(a, a, b, X)). {CONTRADICTION}")
    number = rows(examples, "vertical").index(hashed({"+:p:a": 2, "+:p:b": 1, "+:p:*": 1}))
    settings = replace(PRESETS["paper"], blocks=("vertical",), hash_base=1)
    matrix = examples.matrix(np.array([number]), np.zeros(1, np.uint64), settings)
    assert matrix.toarray().tolist() == [[4]]


def random_term(draw, depth):
    if draw.random() < 0.25:
        return (draw.choice("XY"),)
    name = draw.choice([name for name, arity in ARITIES.items() if depth or not arity])
    return (name, *(random_term(draw, depth - 1) for _ in range(ARITIES[name])))


def spelled(term):
    return term[0] + (f"({','.join(map(spelled, term[1:]))})" if term[1:] else "")


def by_definition(literals):
    features = Counter()

    def name(term):
        return "*" if term[0].isupper() else term[0]

    def walk(term, path, sign):
        path = [*path, name(term)]
        features[":".join(path[-3:])] += len(path) > 2
        features[".".join(map(name, (term, *term[1:])))] += len(term) > 1
        if path[-1] != "*":
            features[f"#{sign}{path[-1]}"] += 1
            features[f"%{sign}{path[-1]}"] = max(features[f"%{sign}{path[-1]}"], len(path) - 1)
        for argument in term[1:]:
            walk(argument, path, sign)

    for sign, atom in literals:
        walk(atom, [sign], sign)
    return hashed(features)


def test_random_clauses_have_the_features_of_the_definition(examples_of):
    draw = random.Random(1)
    clauses = [
        [
            (draw.choice("+-"), (f"p{number}_{place}", random_term(draw, 3), random_term(draw, 2)))
            for place in range(draw.randint(1, 4))
        ]
        for number in range(60)
    ]
    texts = (" | ".join("~" * (s == "-") + spelled(atom) for s, atom in each) for each in clauses)
    examples = examples_of("".join(f"cnf(c, axiom, {text})." for text in texts) + CONTRADICTION)
    found = rows(examples, "vertical", "horizontal", "symbols")
    assert all(by_definition(clause) in found for clause in clauses)


def test_name_free_features_ignore_a_renaming(examples_of, ladders):
    text = (ladders.folder / "ladder0.p").read_text()
    renamed = text.replace("rung", "zz").replace("up", "aa").replace("weed", "mm")
    first, second = examples_of(text), examples_of(renamed)
    assert rows(first, *PRESETS["general"].blocks) == rows(second, *PRESETS["general"].blocks)
    assert rows(first, "vertical") != rows(second, "vertical")


def test_an_axioms_skolem_keeps_its_name_in_another_problem(examples_of):
    above, below = "fof(a, axiom, ?[Y]: r(Y)).", "fof(b, axiom, ?[Y]: (r(Y) & s(Y)))."

    def keys(text, skolems):
        found = rows(examples_of(text + CONTRADICTION, skolems), "horizontal")
        return {key for each in found for key in each}

    assert keys(above, "keyed") < keys(below + above, "keyed")
    assert not keys(above, "keyed") < keys(below, "keyed")
    assert keys(above, "merged") < keys(below, "merged")


def test_positives_are_the_picked_clauses_of_the_proof(examples_of, ladders):
    examples = examples_of((ladders.folder / "ladder0.p").read_text())
    weeds = [bool(each.get(sdbm("#+weed"))) for each in rows(examples, "symbols")]
    assert (examples.labels[weeds] != IN_PROOF).all()
    assert sum(weeds) > 10
    assert (examples.labels == IN_PROOF).sum() >= 5
