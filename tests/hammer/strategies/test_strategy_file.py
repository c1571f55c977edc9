import random
import re

import pytest

from hammer.errors import InputError
from hammer.strategies import catalog
from hammer.strategies.strategy_file import (
    parse_schedule,
    schedule_table,
    schedule_text,
    strategy_table,
    strategy_text,
)
from hammer.tuning.space import Space

QUEUES = 'format = 1\nqueues = [{ weight = "fifo" }]\n'
SLICES = 'slices = [{ strategy = "a", work = 1 }]\nstrategies.a.queues = [{ weight = "fifo" }]\n'


@pytest.mark.parametrize("name", catalog.shipped_names())
def test_a_shipped_file_survives_writing_and_reaches_the_engine(name):
    schedule = catalog.shipped_schedule(name)
    assert schedule_table(parse_schedule(schedule_text(schedule), name)) == schedule_table(schedule)
    assert all(piece.strategy.native() for piece in schedule)


def test_random_strategies_survive_writing():
    space = Space(random.Random(1))
    for _ in range(100):
        strategy = space.mutate(space.cross(space.draw(), space.draw()), 5)
        read = parse_schedule(strategy_text(strategy), "file").slices[0].strategy
        assert strategy_table(read) == strategy_table(strategy)
        assert read.native()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (QUEUES + 'options = { ordering = "rpo" }', "ordering = 'rpo'; allowed: kbo, lpo"),
        (QUEUES + "options = { sine_depth = 1.5 }", "sine_depth = 1.5; allowed: a whole number"),
        (
            QUEUES + "options = { sine_depth = -1 }",
            "sine_depth = -1; allowed: a whole number from 0",
        ),
        (QUEUES + "options = { nongoal_factor = nan }", "nongoal_factor = nan; allowed: a number"),
        (QUEUES + "options = { miniscoping = 1 }", "miniscoping = 1; allowed: true, false"),
        (
            QUEUES + "options = { colour = 1 }",
            "unknown key 'colour'; allowed: engine, sine_tolerance",
        ),
        (QUEUES + 'guidance = "both"', "guidance = 'both'; allowed: none, solo, coop"),
        ('format = 1\nqueues = [{ weight = "fifo", picks = 0 }]', "queue 1: picks = 0"),
        ('format = 1\nqueues = [{ weight = "fifo", band = 1 }]', "queue 1: unknown key 'band'"),
        ("format = 1\nqueues = []", "queues = []; allowed: a list of one or more"),
        ('format = 1\nslices = [{ strategy = "a", work = 1 }]', "strategies is missing"),
        ("format = 4", "format 4 is newer"),
        (f"format = 2\nlong_runs = []\n{SLICES}", "`long_runs` need `format = 3`"),
        ("format = 2\nslices = [{ tier = 2 }]", "`tier` and `long_runs` need `format = 3`"),
        (f"format = 3\nlong_runs = 1\n{SLICES}", "long_runs = 1; allowed: a list"),
        (f"format = 3\nlong_runs = ['z']\n{SLICES}", "long_runs = 'z'; allowed: a"),
        (f"format = 3\n{SLICES.replace('work = 1', 'work = 1, tier = 0')}", "slice 1: tier = 0"),
        (
            f"format = 3\nlong_runs = ['a']\n{SLICES}shared.options.engine = 'finder'",
            "long_runs: a is not a strategy of saturation",
        ),
        (f"format = 1\n{SLICES}shared.model = 'm'", "`shared` needs `format = 2`"),
        (f"format = 2\n{SLICES}shared.options.seed = -1", "shared: seed = -1; allowed"),
        (f"format = 2\n{SLICES}shared.queues = []", "shared: unknown key 'queues'"),
        (f"format = 2\n{SLICES}shared.model = true", "shared: model = True; allowed"),
        ("queues = []", "must start with `format = 1`"),
        ("queues = [", "not TOML"),
    ],
)
def test_a_bad_file_gets_the_key_the_value_and_what_is_allowed(text, message):
    with pytest.raises(InputError, match=f"^mine.*{re.escape(message)}"):
        parse_schedule(text, "mine")


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    path = tmp_path / "saved.toml"
    path.write_bytes(("\ufeff# Stratégie\n" + QUEUES).replace("\n", "\r\n").rstrip().encode())
    assert catalog.load_strategy(str(path)).queues[0].weight == "fifo"


def test_names_reach_into_schedules_and_set_seeds():
    inner = catalog.shipped_schedule("unguided").slices[1].strategy
    assert catalog.load_strategy(inner.name) == inner
    assert catalog.load_strategy(f"{inner.name}@105") == inner.reseeded(3).reseeded(105)
    assert catalog.load_strategy("base@7")["seed"] == 7


@pytest.mark.parametrize("path", sorted(catalog.RETIRED.glob("*.toml")), ids=lambda path: path.stem)
def test_the_names_of_released_strategies_keep_their_meaning(path):
    for piece in catalog.load_schedule(str(path)):
        name = f"{path.stem}:{piece.strategy.short_name}"
        found = catalog.shipped_schedule(f"{name}@7").slices[0].strategy
        assert found.queues == piece.strategy.queues
        assert found.options == piece.strategy.reseeded(7).options


@pytest.mark.parametrize("name", ["nothing", "unguided:nothing", "unguided@3", "", "x" * 5000])
def test_an_unknown_name_is_refused(name):
    with pytest.raises(InputError, match="no strategy"):
        catalog.load_schedule(name)


def test_a_server_cannot_be_made_to_read_a_file(tmp_path):
    (tmp_path / "mine.toml").write_text(QUEUES)
    for suffix in ("", "@1", ":key"):
        with pytest.raises(InputError, match="no strategy"):
            catalog.shipped_schedule(f"{tmp_path}/mine.toml{suffix}")
