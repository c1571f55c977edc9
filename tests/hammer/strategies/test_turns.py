import pytest

from hammer.strategies.catalog import load_strategy
from hammer.strategies.strategy import Slice
from hammer.strategies.turns import taking_turns

FIRST, SECOND = load_strategy("base"), load_strategy("complete")


@pytest.mark.parametrize(
    ("first", "second", "share", "order"),
    [
        ([10, 10, 10], [10, 10, 10], 0.5, "121212"),
        ([10, 10, 10], [25, 5], 0.5, "11122"),
        ([10] * 8, [10, 10], 0.2, "1111211112"),
        ([10], [5, 5, 5], 0.5, "1222"),
        ([10, 10], [], 0.5, "11"),
        ([], [10], 0.5, "2"),
    ],
)
def test_a_turn_comes_once_it_is_earned_and_no_slice_is_lost(first, second, share, order):
    ones, twos = [Slice(FIRST, work) for work in first], [Slice(SECOND, work) for work in second]
    slices = list(taking_turns(ones, twos, share))
    assert "".join("1" if each.strategy == FIRST else "2" for each in slices) == order
    assert sorted(slices, key=lambda each: each.strategy == SECOND) == ones + twos
