"""Polymorphic, Boolean and higher-order problems, in each form that a request can take."""

import pytest

from hammer.errors import InputError
from hammer.store.proofs import read_store

# For each logic: the premises, and a goal that needs just the one called `needed`.
LOGICS = {
    "tf1": (
        [
            "tff(list, type, list: $tType > $tType).",
            "tff(rev, type, rev: !>[A: $tType]: (list(A) > list(A))).",
            "tff(needed, axiom, ![A: $tType, L: list(A)]: rev(A, rev(A, L)) = L).",
        ],
        "tff(goal, conjecture, ![L: list($i)]: ?[M: list($i)]: rev($i, M) = L).",
    ),
    "tx0": (
        ["tff(noted, type, noted: $o > $o).", "tff(needed, axiom, noted(rain & wind))."],
        "tff(goal, conjecture, noted(wind & rain)).",
    ),
    "th0": (
        [
            "thf(some, type, some: ($i > $o) > $o).",
            "thf(needed, axiom, ![P: $i > $o, X: $i]: ((P @ X) => (some @ P))).",
        ],
        "thf(goal, conjecture, ![Y: $i]: (some @ (^[X: $i]: (X = Y)))).",
    ),
    "th1": (
        [
            "thf(id, type, id: !>[A: $tType]: (A > A)).",
            "thf(needed, axiom, ![A: $tType, X: A]: ((id @ A @ X) = X)).",
        ],
        "thf(goal, conjecture, ![F: $i > $i, X: $i]: ((id @ ($i > $i) @ F @ X) = (F @ X))).",
    ),
}
UNRELATED = "fof(unrelated, axiom, wise(plato))."


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return tmp_path_factory.mktemp("typed") / "proofs.db"


@pytest.fixture(scope="module")
def storing(start_daemon, store):
    with start_daemon("--store", store) as daemon:
        yield daemon


@pytest.mark.parametrize("logic", LOGICS)
def test_each_form_of_request_gives_a_proof_that_is_stored_whole(storing, store, logic, eventually):
    client, (premises, goal) = storing.client, LOGICS[logic]
    premises = [UNRELATED, *premises]  # So the problem starts out as a first-order one.
    whole = "\n".join([*premises, goal])
    client.register_library(logic, premises[:1])
    client.extend_library(logic, premises[1:])
    forms = [
        {"problem": f"% Whole.\n{whole}"},
        {"premises": premises, "conjecture": goal},
        {"library": logic, "conjecture": goal},
        {"library": logic, "conjecture": goal, "library_premises": ["needed"], "minimize": True},
    ]
    for form in forms:
        result = client.prove(name=logic, time_limit=60, **form)
        assert (result.status, result.used_premises) == ("Theorem", ("needed",))
        assert client.check(whole, result.proof, time_limit=60).valid
    assert not client.check(whole.replace("needed", "other"), result.proof, time_limit=60).valid

    def stored():
        return [proof for proof in read_store(store) if proof.name == logic]

    eventually(lambda: len(stored()) == len(forms))
    assert all(client.check(each.problem, each.proof, time_limit=60).valid for each in stored())


def test_a_proof_from_a_typed_librarys_first_order_part_checks_against_that_part(storing, easy):
    """That part is all that the store keeps, and it needs no translation by itself."""
    client, (*premises, goal) = storing.client, easy.splitlines()
    client.register_library("mixed", [*premises, "thf(truth, axiom, ?[P: $o]: P)."])
    chosen = ["all_mortal", "is_man"]
    proof = client.prove(conjecture=goal, library="mixed", library_premises=chosen).proof
    assert "translate" in proof
    assert client.check(easy, proof).valid
    assert not client.check(easy.replace("man(socrates)", "man(plato)"), proof).valid


def test_a_polymorphic_library_serves_many_goals_and_keeps_none_of_their_types(storing):
    client = storing.client
    client.register_library("lists", LOGICS["tf1"][0])

    def prove(declaration, element, claim="rev({0}, rev({0}, l)) = l"):
        declarations = [f"tff(t, type, t: {declaration}).", f"tff(l, type, l: list({element}))."]
        goal = f"tff(goal, conjecture, {claim.format(element)})."
        return client.prove(
            library="lists", premises=declarations, conjecture=goal, time_limit=60, given_limit=100
        )

    for depth in range(4):
        assert prove("$tType", "list(" * depth + "t" + ")" * depth).proved
        assert prove("$tType > $tType", "t(" * (depth + 1) + "$i" + ")" * (depth + 1)).proved
    assert not prove("$tType", "t", "rev(t, l) = l").proved
    with pytest.raises(InputError, match=r"^conjecture:1:31: argument 1 of rev"):
        prove("$tType", "t", "rev($i, l) = l")


def test_a_higher_order_goal_leaves_a_first_order_library_and_cache_as_they_were(storing, easy):
    client, (*premises, first_order) = storing.client, easy.splitlines()
    higher_order = "thf(goal, conjecture, ?[P: $i > $o]: ((P @ socrates) & (P = mortal)))."
    client.register_library("men", premises)
    for goal in (first_order, higher_order, first_order):
        for form in ({"library": "men"}, {"premises": premises}):
            result = client.prove(conjecture=goal, time_limit=60, **form)
            assert set(result.used_premises) == {"all_mortal", "is_man"}
            assert ("thf(" in result.proof) == (goal == higher_order)
