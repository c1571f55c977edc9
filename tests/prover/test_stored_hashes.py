"""Hash values that users' models, shards, premise rankers and watchlists hold.

The expected values were written by the first release. If one changes, stored files still open but
stop matching the problems that they were made from.
"""

import hashlib
import math
import struct

import pytest

from hammer import _prover
from hammer.reading import read_text

PROBLEM = """
fof(step, axiom, ![X]: (p(X) => ?[Y]: (r(X, Y) & f(Y) = X))).
fof(named, axiom, (a & b & p(c)) | (d & e & 'long name'(c))).
fof(start, axiom, p(c)).
fof(goal, conjecture, ?[Z]: (r(c, Z) & f(Z) = c)).
"""


@pytest.fixture
def control():
    return _prover.Control(math.inf)


@pytest.fixture
def options():
    values = {"remove_unused": False, "naming_threshold": 2, "splitting": "off"}
    return _prover.Options(values, [(1, "constant", "fifo", [])])


@pytest.fixture
def clauses(options, control):
    return _prover.Clausifier(read_text(PROBLEM)).clauses(options, control)


@pytest.fixture
def examples(clauses, options, control):
    search = _prover.Search(clauses, options, sat_solver=object())
    assert search.run(control) == "refuted"
    return search.training_examples([], 0)


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def digest_of_numbers(numbers):
    return digest(struct.pack(f"<{len(numbers)}Q", *numbers))


def test_keys_of_input_symbols_skolem_symbols_and_definitions(clauses):
    keys = {clauses.symbol(i)[0]: clauses.symbol_key(i) for i in range(clauses.symbol_count)}
    assert {name: keys[name] for name in ("p", "'long name'", "=", "sk1", "def2")} == {
        "p": 13954721257261864458,
        "'long name'": 1875081563839011798,
        "=": 10696983300390291410,
        "sk1": 3492698489374010201,
        "def2": 15426807674911246452,
    }


def test_keys_and_features_of_premise_rankers(control):
    profile = _prover.PremiseProfile(read_text(PROBLEM), control)
    assert profile.goal_key == 8461866670023466087
    assert profile.keys == [17214022418971317554, 15886524071888697722, 3337763852048523136]
    assert digest_of_numbers(profile.goal_features) == "a9bcba4ea4c53fe6"


def test_goal_features_of_watchlists():
    assert digest_of_numbers(_prover.goal_features(read_text(PROBLEM))) == "efe466ecccc1b25d"


def test_symbols_of_hints(examples):
    assert (
        digest(_prover.Hints.from_examples("proof", examples, []).to_bytes()) == "c0a918cbdc3907d8"
    )


def test_features_and_identities_of_training_examples(examples):
    arrays = _prover.example_rows(examples, "keyed", False, 0)
    assert digest(arrays["keys"]) == "7c36c9c85c87d507"
    assert digest(arrays["values"]) == "a9df4e31406d8419"
    assert digest(arrays["identities"]) == "9bc701f2cb1249d1"
