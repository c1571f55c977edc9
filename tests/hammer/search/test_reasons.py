"""Each failure says why, and the warnings about the input come with every status."""

import time
from dataclasses import replace

import pytest

from hammer._prover import Interrupted
from hammer.base.result import Result, Statistics, Status
from hammer.reading import read_text
from hammer.search.prove import prove
from hammer.search.reasons import Circumstances, reason
from hammer.search.request import Hooks, Request
from hammer.strategies.catalog import load_strategy

COMPLETE = load_strategy("complete")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("fof(a, axiom, p).\nfof(g, conjecture, 1 != 2).", "arithmetic. The first is 1, at x:2:20"),
        (
            "tff(p, type, p: !>[A: $tType]: A > $o).\ntff(all, axiom, ![A: $tType, X: A]: p(A,X)).",
            "instances of the polymorphic all at x:2:1",
        ),
        (
            "thf(p, type, p: ($i > $i) > $o).\nthf(g, conjecture, ?[F: $i > $i]: (p @ F)).",
            "functions and tuples, of which g at x:2:1 speaks",
        ),
        (
            "fof(a, axiom, p). fof(g, conjecture, q).",
            "left out some premises, clauses or inferences",
        ),
    ],
    ids=["numeral", "polymorphic", "higher-order", "strategy"],
)
def test_giving_up_names_what_made_the_search_incomplete(text, cause):
    circumstances = Circumstances(Request(), read_text(text, name="x"), checking=False)
    assert cause in reason(Result(Status.GAVE_UP), circumstances)


def test_an_incomplete_strategy_is_named_as_the_cause():
    support = replace(COMPLETE, options={"set_of_support": True})
    result = prove(read_text("fof(a,axiom,p). fof(g,conjecture,q)."), Request(60, strategy=support))
    assert result.status is Status.GAVE_UP
    assert result.reason.endswith("Try the strategy complete")


@pytest.mark.parametrize(
    ("options", "hooks", "status", "cause"),
    [
        ({"time_limit": 0.3}, None, Status.TIMEOUT, "premises found neither"),
        ({"given_limit": 5}, None, Status.RESOURCE_OUT, "its limit of 5 given clauses"),
        ({}, Hooks(cancelled=lambda: True), Status.USER, "cancelled"),
    ],
)
def test_a_limit_is_named_and_the_warnings_come_all_the_same(
    endless, options, hooks, status, cause
):
    request = Request(**{"time_limit": 60, "strategy": COMPLETE, **options})
    result = prove(read_text("fof(a, axiom, r(Free)).", base=endless), request, hooks)
    assert (result.status, cause in result.reason) == (status, True), result.reason
    if status is not Status.USER:  # That may come before the problem is looked at.
        assert result.warnings[0].startswith("problem:1:17: Free is a free variable")


def test_a_timeout_says_which_phase_it_ended():
    def read(control):
        while not control.stopped:
            time.sleep(0.005)
        raise Interrupted

    assert "being read" in prove(read, Request(0.02)).reason
    timeout = Result(Status.TIMEOUT, statistics=Statistics(slices=7))
    many = read_text("".join(f"fof(a{n}, axiom, p{n})." for n in range(1000)))
    searching, checking = (
        reason(timeout, Circumstances(Request(), many, x)) for x in (False, True)
    )
    assert searching.startswith("7 slices of search on 1,000 premises")
    assert "Fewer premises" in searching
    assert "in its check" in checking
