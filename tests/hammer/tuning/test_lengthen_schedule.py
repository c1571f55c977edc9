"""benchmarks/lengthen_schedule.py"""

from dataclasses import replace

from hammer.strategies.catalog import load_strategy
from hammer.strategies.strategy import Schedule, Slice


def piece(name, work, tier=1, model="general"):
    return Slice(replace(load_strategy("complete"), name=name, model=model), work, tier)


def test_the_best_guided_slices_come_again_halfway_and_no_slice_is_lost(benchmark_module):
    early = piece("plain", 10, model=None), piece("a", 20), piece("b", 30), piece("c", 440)
    late = piece("d", 250), piece("e", 250), piece("f", 900, tier=2)
    longer = benchmark_module("lengthen_schedule").lengthened(Schedule("s", (*early, *late)))
    assert longer.slices[:4] == early
    assert [(each.strategy.name, each.work, each.tier) for each in longer.slices[4:]] == [
        ("a", 100, 1),
        ("b", 150, 1),
        ("d", 250, 1),
        ("e", 250, 2),
        ("f", 900, 2),
    ]
