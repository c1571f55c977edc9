import threading
from dataclasses import replace

import pytest

from hammer.base.result import Status
from hammer.errors import HammerError
from hammer.proofs.certify import ProofRejected, ProofTooLarge
from hammer.proofs.verify import verify
from hammer.reading import read_text, slips
from hammer.search import portfolio
from hammer.search.engines import judge, saturation
from hammer.search.prove import prove
from hammer.search.request import Hooks, Request
from hammer.strategies.catalog import load_strategy
from hammer.strategies.strategy import Schedule, Slice

COMPLETE = load_strategy("complete")
SUPPORT = replace(COMPLETE, name="support", options={"set_of_support": True})
TINY_SLICES = """
format = 1
slices = [{ strategy = "old", work = 2 }, { strategy = "light", work = 3 }]
strategies.old.queues = [{ weight = "fifo" }]
strategies.light.queues = [{ weight = "clause" }]
"""


def run(text, **options):
    return prove(read_text(text), Request(**{"time_limit": 60, **options}))


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("fof(a, axiom, p). fof(g, conjecture, p).", Status.THEOREM),
        ("fof(a, axiom, p). fof(b, axiom, ~p).", Status.UNSATISFIABLE),
        ("fof(a, axiom, p). fof(g, conjecture, q).", Status.COUNTER_SATISFIABLE),
        ("fof(a, axiom, p).", Status.SATISFIABLE),
        ("fof(g, conjecture, 1 != 2).", Status.GAVE_UP),
    ],
)
def test_statuses(text, status):
    result = run(text)
    assert result.status is status
    assert bool(result.proof) == status.proved != bool(result.reason)


def test_contradictory_premises_give_a_theorem_and_a_warning():
    result = run("fof(a, axiom, p). fof(b, axiom, ~p). fof(g, conjecture, q).")
    assert (result.status, result.warnings) == (Status.THEOREM, (judge.CONTRADICTORY,))


def test_an_empty_problem_is_satisfiable_with_a_warning():
    result = run("% Nothing")
    assert (result.status, result.warnings) == (Status.SATISFIABLE, (slips.EMPTY,))


def test_an_incomplete_strategy_gives_up_but_its_schedule_decides():
    text = "fof(a, axiom, p). fof(g, conjecture, q)."
    assert run(text, strategy=SUPPORT).status is Status.GAVE_UP
    schedule = Schedule("mine", (Slice(SUPPORT, 1000),))
    assert run(text, strategy=schedule).status is Status.COUNTER_SATISFIABLE


def test_the_winner_of_a_later_round_gives_the_same_proof_alone(group, tmp_path):
    (tmp_path / "tiny.toml").write_text(TINY_SLICES)
    request = Request(time_limit=60, strategy=str(tmp_path / "tiny.toml"))
    result = prove(group, request)
    assert result.proved and "@" in result.strategy
    assert prove(group, request).proof == result.proof
    alone = prove(group, replace(request, strategy=result.strategy))
    assert (alone.proof, alone.strategy) == (result.proof, result.strategy)
    assert alone.statistics.slices == 1


@pytest.mark.parametrize("strategy", [None, "complete"])
def test_several_cores_give_a_checked_proof(group, strategy):
    result = prove(group, Request(time_limit=60, cores=3, strategy=strategy))
    assert verify(group, result.proof).valid


@pytest.mark.parametrize("cores_now", [1, 3])
def test_only_the_cores_of_the_moment_start_slices(endless, monkeypatch, cores_now):
    threads, start = set(), portfolio.start_engine

    def noted(*arguments):
        threads.add(threading.get_ident())
        return start(*arguments)

    monkeypatch.setattr(portfolio, "start_engine", noted)
    schedule = Schedule("mine", (Slice(COMPLETE, 100),))
    request = Request(60, cores=3, strategy=schedule, cores_now=lambda: cores_now)
    enough = Hooks(cancelled=lambda: len(threads) >= cores_now)
    assert prove(endless, request, enough).status is Status.USER
    assert len(threads) == cores_now


def test_a_schedule_uses_all_its_time(endless):
    schedule = Schedule("mine", (Slice(COMPLETE, 100),))
    result = prove(endless, Request(time_limit=0.5, strategy=schedule))
    assert result.status is Status.TIMEOUT
    assert result.statistics.seconds >= 0.5


def test_the_given_limit_counts_over_all_slices(endless):
    schedule = Schedule("mine", (Slice(COMPLETE, 20),))
    result = prove(endless, Request(time_limit=60, given_limit=150, strategy=schedule))
    assert (result.status, result.statistics.processed) == (Status.RESOURCE_OUT, 150)
    assert result.statistics.slices > 1


def test_a_small_memory_limit_is_an_answer(endless):
    result = prove(endless, Request(time_limit=60, memory_limit=1, strategy="complete"))
    assert result.status is Status.MEMORY_OUT


def test_the_answer_does_not_wait_for_a_phase_that_is_stuck(group):
    released = threading.Event()

    def stuck(control):
        released.wait(60)
        return group

    try:
        assert prove(stuck, Request(time_limit=0.05)).status is Status.TIMEOUT
    finally:
        released.set()


def test_progress_is_reported_and_the_caller_can_cancel(endless):
    reports = []
    hooks = Hooks(lambda: bool(reports and reports[-1].processed), reports.append)
    result = prove(endless, Request(time_limit=60, strategy="complete"), hooks)
    assert result.status is Status.USER
    assert (reports[-1].phase, reports[-1].strategy) == ("searching", "complete")


def test_training_gets_the_refuted_search(group):
    found = []
    result = prove(group, Request(time_limit=60), Hooks(on_refutation=found.append))
    assert [each.result for each in found] == [result]
    assert found[0].search.statistics()["processed"] > 0


def test_minimize_drops_a_premise_that_the_first_proof_used():
    text = """
    fof(shortcut, axiom, p(f(f(f(a))))).
    fof(start, axiom, p(a) & q).
    fof(step, axiom, ![X]: (p(X) => p(f(X)))).
    fof(goal, conjecture, p(f(f(f(f(a))))) & q).
    """
    assert "shortcut" in run(text, strategy="complete").used_premises
    result = run(text, strategy="complete", minimize=True)
    assert sorted(result.used_premises) == ["start", "step"]
    assert verify(read_text(text), result.proof).valid


def failing(error):
    def certify(*_):
        raise error

    return certify


def test_a_rejected_proof_is_our_error_and_says_how_to_reproduce_it(group, monkeypatch):
    monkeypatch.setattr(saturation, "certify", failing(ProofRejected("step s3 is wrong")))
    with pytest.raises(HammerError, match=r"s3 is wrong\n.*--strategy mzr02") as caught:
        prove(group, Request(time_limit=60, strategy="mzr02"))
    assert caught.value.exit_code == 3


def test_a_proof_too_large_to_print_is_no_theorem(group, monkeypatch):
    monkeypatch.setattr(saturation, "certify", failing(ProofTooLarge()))
    result = prove(group, Request(time_limit=60, strategy="mzr02"))
    assert (result.status, result.proof) == (Status.RESOURCE_OUT, "")
