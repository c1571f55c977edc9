from dataclasses import replace

import pytest

from hammer.base.result import Status
from hammer.reading import read_text
from hammer.search.prove import prove
from hammer.search.request import Request

FIRST_ORDER = "fof('a (lemma)', axiom, p(c)). fof(b, axiom, q). fof(g, question, ?[X]: p(X))."
TYPED = (
    "thf(t, type, p: ($i > $o) > $o). thf(a, axiom, ![F: $i > $o]: (p @ F)).\n"
    "thf(g, conjecture, p @ (^[X: $i]: $true))."
)


def again(text, earlier):
    return prove(read_text(text, name="today"), Request(60, remembered=earlier))


@pytest.mark.parametrize("text", [FIRST_ORDER, TYPED], ids=["fof", "thf"])
def test_an_earlier_proof_is_checked_again_and_cites_todays_file(text):
    earlier = prove(read_text(text, name="it's old"))
    result = again(text, earlier)
    assert (result.remembered, result.checked, result.statistics.slices) == (True, True, 0)
    assert result.proof == prove(read_text(text, name="today")).proof
    assert (result.used_premises, result.answers) == (earlier.used_premises, earlier.answers)


def test_a_proof_from_a_lemma_that_has_changed_is_not_given():
    result = again(FIRST_ORDER.replace("p(c)", "~p(c)"), prove(read_text(FIRST_ORDER)))
    assert (result.status, result.remembered) == (Status.COUNTER_SATISFIABLE, False)


@pytest.mark.parametrize(
    "damage", [{"proof": "fof(("}, {"answers": ("[[d]|_]",)}, {"status": Status.UNSATISFIABLE}]
)
def test_a_damaged_answer_gives_way_to_a_search(damage):
    earlier = prove(read_text(FIRST_ORDER))
    result = again(FIRST_ORDER, replace(earlier, **damage))
    assert not result.remembered
    assert (result.status, result.answers) == (Status.THEOREM, earlier.answers)
