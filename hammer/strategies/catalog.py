"""Finds strategies and schedules by name: shipped ones and users' files.

`SCHEDULE:KEY` is one strategy of a schedule, and `STRATEGY@SEED` a strategy with another seed.
"""

import functools
import os
from collections.abc import Callable, Mapping
from pathlib import Path

from hammer.errors import InputError
from hammer.strategies.strategy import Schedule, Strategy, split_seed
from hammer.strategies.strategy_file import parse_schedule

SHIPPED = Path(__file__).parent.parent / "models" / "strategies"
# Released versions of the shipped schedules. Scripts and proof stores name their strategies.
RETIRED = SHIPPED / "retired"


@functools.cache
def shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def is_shipped(name: str) -> bool:
    """Whether the name is, or leads into, a shipped strategy or schedule."""
    return split_seed(name)[0].partition(":")[0] in shipped_names()


def shipped_schedule(name: str) -> Schedule:
    """Finds a shipped name.

    It never reads a file of the caller's choosing, so a server can use it.
    """
    return _find(name, _shipped)


def offered_schedule(name: str, others: Mapping[str, Schedule]) -> Schedule:
    """Finds a shipped name, or one of the others. It reads no file of the caller's either."""
    return _find(name, lambda whole: _shipped(whole) or others.get(whole))


def load_schedule(name: str) -> Schedule:
    """Finds a shipped name, or else reads the file of that name."""
    return _find(name, lambda whole: _shipped(whole) or _from_file(whole))


def load_strategy(name: str) -> Strategy:
    schedule = load_schedule(name)
    first = schedule.slices[0]
    if not schedule.endless:
        raise InputError(f"{name} is a schedule; name one strategy, such as {first.strategy.name}")
    return first.strategy


def _find(name: str, load: Callable[[str], Schedule | None]) -> Schedule:
    if schedule := load(name):
        return schedule
    stem, seed = split_seed(name)
    if seed is not None and (schedule := _find(stem, load)).endless:
        return Schedule.of(schedule.slices[0].strategy.reseeded(seed))
    if schedule := load(name.rpartition(":")[0]):
        strategies = {piece.strategy.name: piece.strategy for piece in schedule}
        if strategy := strategies.get(name) or _retired(schedule.name).get(name):
            return Schedule.of(strategy)
        raise InputError(f"no strategy {name!r}; allowed: {', '.join(strategies)}")
    raise InputError(f"no strategy {name!r}; shipped: {', '.join(shipped_names())}")


def _shipped(name: str) -> Schedule | None:
    return _read_shipped(name) if name in shipped_names() else None


@functools.cache
def _read_shipped(name: str) -> Schedule:
    return parse_schedule((SHIPPED / f"{name}.toml").read_text(encoding="utf-8"), name)


def _retired(name: str) -> Mapping[str, Strategy]:
    path = RETIRED / f"{name}.toml"
    if name not in shipped_names() or not path.is_file():
        return {}
    schedule = parse_schedule(path.read_text(encoding="utf-8"), name)
    return {piece.strategy.name: piece.strategy for piece in schedule}


def _from_file(name: str) -> Schedule | None:
    path = Path(name)
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on long names)
        return None
    return parse_schedule(path.read_text(encoding="utf-8-sig", errors="replace"), name)
