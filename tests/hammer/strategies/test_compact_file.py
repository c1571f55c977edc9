import random
import tomllib
from dataclasses import replace
from itertools import pairwise

import pytest

from hammer.strategies.catalog import SHIPPED, load_strategy, shipped_schedule
from hammer.strategies.compact_file import compact_text
from hammer.strategies.strategy import Queue, Schedule, Slice, Strategy
from hammer.strategies.strategy_file import parse_schedule, schedule_table, schedule_text
from hammer.tuning.space import ModelUse, Space

TUNED = [f"{name}{size}" for name in ("general", "mizar", "unguided") for size in ("", "-large")]
EXAMPLE = """\
format = 2

slices = [
  { strategy = "a", work = 10 },
  { strategy = "b", work = 20 },
  { strategy = "c", work = 30 },
  { strategy = "d", work = 40 },
]

[shared]
model = "general"

[shared.options]
ordering = "lpo"

[strategies.a]
queues = [{ picks = 1, weight = "fifo" }]

[strategies.b]
guidance = "solo"
queues = [{ picks = 1, weight = "fifo" }]

[strategies.c]
model = false
queues = [{ picks = 1, weight = "fifo" }]

[strategies.d]
queues = [{ picks = 1, weight = "fifo" }]
options = { ordering = "kbo", seed = 3 }
"""


def test_a_strategy_has_what_is_shared_unless_it_says_otherwise():
    first = Strategy("x:a", (Queue("fifo"),), {"ordering": "lpo"}, "coop", "general")
    strategies = [
        first,
        replace(first, name="x:b", guidance="solo"),
        replace(first, name="x:c", guidance="none", model=None),
        replace(first, name="x:d", options={"seed": 3}),
    ]
    schedule = Schedule("x", tuple(map(Slice, strategies, (10, 20, 30, 40))))
    assert parse_schedule(EXAMPLE, "x") == schedule
    assert compact_text(schedule) == EXAMPLE


def test_a_file_that_shares_nothing_has_the_format_that_every_release_reads():
    base, complete = load_strategy("base"), load_strategy("complete")
    for schedule in (Schedule.of(base), Schedule("x", (Slice(base, 1), Slice(complete, 2)))):
        assert compact_text(schedule).startswith("format = 1\n")
    assert schedule_text(shipped_schedule("typed")).startswith("format = 1\n")


def test_drawn_strategies_have_only_the_settings_of_their_engines():
    space = Space(random.Random(1), [ModelUse("model", True, False)], instantiates=True)
    drawn = [space.draw() for _ in range(12)]
    drawn += [space.mutate(space.cross(*pair), 5) for pair in pairwise(drawn)]
    for strategy in drawn:
        saturates = strategy["engine"] == "saturation"
        assert bool(strategy.queues) == ("ordering" in strategy.options) == saturates
        assert ("triggers" in strategy.options) != saturates
        assert saturates or strategy.guidance == "none"
    named = (replace(each, name=f"x:s{number}") for number, each in enumerate(drawn))
    schedule = Schedule("x", tuple(Slice(each, 1) for each in named))
    assert schedule_table(parse_schedule(compact_text(schedule), "x")) == schedule_table(schedule)
    assert {each["engine"] for each in drawn} == {"saturation", "instantiation"}


def test_random_schedules_survive_writing():
    chance = random.Random(1)
    space = Space(chance, [ModelUse('a "b"\n', True, True), ModelUse("ranker", False, True)])
    for _ in range(30):
        parent = space.draw()
        family = [replace(space.mutate(parent, 9), name=f"x:é {n}.") for n in range(6)]
        schedule = Schedule("x", tuple(Slice(chance.choice(family), n) for n in range(1, 9)))
        text = compact_text(schedule)
        assert tomllib.loads(text)["slices"]
        assert schedule_table(parse_schedule(text, "x")) == schedule_table(schedule)


@pytest.mark.parametrize("name", TUNED)
def test_a_shipped_schedule_is_as_the_tuner_writes_it(name):
    text = (SHIPPED / f"{name}.toml").read_text(encoding="utf-8")
    assert text.endswith(compact_text(shipped_schedule(name)))
