import threading
from dataclasses import replace

import pytest

from hammer.base.result import Status
from hammer.reading import read_text
from hammer.search import portfolio
from hammer.search.long_runs import LongRuns
from hammer.search.prove import prove
from hammer.search.request import Hooks, Request
from hammer.strategies.catalog import load_strategy
from hammer.strategies.strategy import Schedule, Slice

COMPLETE = load_strategy("complete")
SUPPORT = replace(COMPLETE, name="support", options={"set_of_support": True})
OTHERS = [replace(COMPLETE, name=f"other{number}") for number in range(4)]


def run(problem, schedule, hooks=None, **options):
    return prove(problem, Request(time_limit=60, strategy=schedule, **options), hooks)


@pytest.fixture
def started(monkeypatch):
    """The thread and the strategy of each engine that is started."""
    found, start = [], portfolio.start_engine

    def noted(prepared, strategy, *others):
        found.append((threading.get_ident(), strategy.name))
        return start(prepared, strategy, *others)

    monkeypatch.setattr(portfolio, "start_engine", noted)
    return found


def test_a_paused_search_finds_the_same_proof_with_the_same_work(group, started):
    alone = run(group, COMPLETE)
    paused = run(group, Schedule("mine", (Slice(COMPLETE, 1), Slice(COMPLETE, 2)), ("complete",)))
    assert alone.statistics.work > 10
    assert (paused.proof, paused.strategy, len(started)) == (alone.proof, "complete", 2)
    for count in ("work", "processed", "generated", "slices"):
        assert getattr(paused.statistics, count) == getattr(alone.statistics, count)


def test_the_given_limit_counts_each_clause_of_a_long_run_once(endless, started):
    schedule = Schedule("mine", (Slice(COMPLETE, 20), Slice(OTHERS[0], 20)), ("complete",))
    result = run(endless, schedule, given_limit=150)
    assert (result.status, result.statistics.processed) == (Status.RESOURCE_OUT, 150)
    names = [name.partition("@")[0] for _, name in started]
    assert names.count("complete") == 1 < names.count("other0")


@pytest.mark.parametrize("cores", [1, 2])
def test_a_long_run_that_gives_up_does_not_come_again(started, cores):
    problem = read_text("fof(a, axiom, p(a)). fof(g, conjecture, p(b) | 1 != 2).")
    slices = (Slice(SUPPORT, 1000), Slice(SUPPORT, 1000), Slice(COMPLETE, 1000))
    assert (
        run(problem, Schedule("mine", slices, ("support",)), cores=cores).status is Status.GAVE_UP
    )
    assert [name for _, name in started].count("support") == 1


def test_a_second_core_starts_with_the_long_run_of_the_last_tier(endless, started):
    slices = (Slice(OTHERS[0], 10**12), Slice(OTHERS[1], 10**12), Slice(COMPLETE, 1, tier=2))
    enough = Hooks(cancelled=lambda: len(started) >= 2)
    run(endless, Schedule("mine", slices, ("complete",)), enough, cores=2)
    assert {name for _, name in started} == {"other0", "complete"}


def test_two_cores_never_run_one_search_together(group):
    schedule = Schedule("mine", (Slice(COMPLETE, 1),), ("complete",))
    assert run(group, schedule, cores=4).checked


@pytest.mark.parametrize(("cores", "staying"), [(1, []), (3, [1]), (4, [1, 3]), (16, [1, 3, 5])])
def test_half_of_the_cores_stay_with_a_run_and_the_runs_fit_in_memory(cores, staying):
    names = tuple(each.name for each in OTHERS)
    runs = LongRuns(Schedule("mine", tuple(Slice(each, 1) for each in OTHERS), names), cores, 1000)
    assert [core for core in range(cores) if runs.of_core(core)] == staying
    assert runs.memory_for_a_slice() == 1000
    every = [runs.at(place) for place in range(len(OTHERS))]
    for each in every:
        each.memory = each.memory_limit
    others = (cores - len(staying)) * runs.memory_for_a_slice()
    assert sum(each.memory for each in every) + others <= 1000 * cores + cores
