"""benchmarks/interleave_schedules.py"""

from dataclasses import replace

import pytest

from hammer.strategies.catalog import load_strategy
from hammer.strategies.strategy import Schedule, Slice


def piece(name, seed, work, tier=1):
    strategy = replace(load_strategy("complete"), name=name, options={"seed": seed})
    return Slice(strategy, work, tier)


NEW = Schedule("new", (*(piece(f"t{n}", n, 100) for n in range(4)), piece("t4", 4, 500, tier=2)))


@pytest.fixture
def turns(benchmark_module):
    def with_old(*old):
        mixed = benchmark_module("interleave_schedules").interleaved(NEW, Schedule("old", old))
        return [(each.strategy.name, each.strategy["seed"], each.tier) for each in mixed]

    return with_old


def test_the_first_tier_keeps_its_length_and_no_new_slice_is_lost(turns):
    assert turns(*(piece(f"t{n}", 10 + n, 100) for n in range(4))) == [
        ("t0", 0, 1),
        ("u0", 10, 1),
        ("t1", 1, 1),
        ("u1", 11, 1),
        ("t2", 2, 2),
        ("t3", 3, 2),
        ("t4", 4, 2),
    ]


@pytest.mark.parametrize(("work", "borrowed"), [(199, False), (200, True)])
def test_a_strategy_comes_again_only_for_twice_the_work(turns, work, borrowed):
    assert (("u0", 0, 1) in turns(piece("t7", 0, work))) == borrowed
