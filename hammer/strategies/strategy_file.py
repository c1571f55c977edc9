"""Strategies and schedules as TOML, validated against the engine's own tables.

A file holds one strategy, or named strategies and the slices that use them. An error gives the
key, the value and what is allowed.
"""

from collections.abc import Collection
from typing import Any

import rtoml

from hammer import _prover
from hammer.base.request_options import GUIDANCES
from hammer.errors import InputError
from hammer.strategies.strategy import (
    OPTIONS,
    PRIORITIES,
    WEIGHTS,
    Queue,
    Schedule,
    Slice,
    Strategy,
    Value,
)

FORMAT = 1
MAX_QUEUES = 64
MAX_PICKS = 1000
MAX_WORK = 10**15


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """The tables of a versioned file, without its `format` key."""
    try:
        table = rtoml.loads(text)
    except rtoml.TomlParsingError as error:
        raise InputError(f"{name}: not TOML: {error}") from None
    version = table.pop("format", None)
    if type(version) is int and version > FORMAT:
        raise InputError(f"{name}: format {version} is newer than this hammer reads ({FORMAT})")
    if version != FORMAT:
        raise InputError(f"{name}: the file must start with `format = {FORMAT}`")
    return table


def parse_schedule(text: str, name: str) -> Schedule:
    """A single strategy becomes a schedule of one endless slice."""
    table = parse_toml(text, name)
    if "slices" not in table and "strategies" not in table:
        return Schedule.of(parse_strategy(table, name))
    _known_keys(name, table, ("slices", "strategies"))
    strategies = {
        key: parse_strategy(entry, f"{name}:{key}")
        for key, entry in _table(f"{name}: strategies", table.get("strategies")).items()
    }
    slices = []
    for number, entry in enumerate(_list(f"{name}: slices", table.get("slices")), 1):
        place = f"{name}: slice {number}"
        _known_keys(place, _table(place, entry), ("strategy", "work"))
        key = _choice(f"{place}: strategy", entry.get("strategy"), strategies)
        work = _number(f"{place}: work", entry.get("work"), 1, MAX_WORK, whole=True)
        slices.append(Slice(strategies[key], work))
    return Schedule(name, tuple(slices))


def parse_strategy(table: object, name: str) -> Strategy:
    table = _table(name, table)
    _known_keys(name, table, ("guidance", "model", "selector", "options", "queues"))
    options = _table(f"{name}: options", table.get("options", {}))
    for key, value in options.items():
        check_option(name, key, value)
    queues = _list(f"{name}: queues", table.get("queues"))
    if len(queues) > MAX_QUEUES:
        raise InputError(f"{name}: {len(queues)} queues; allowed: at most {MAX_QUEUES}")
    model, selector = table.get("model"), table.get("selector")
    for key, value in (("model", model), ("selector", selector)):
        if not isinstance(value, str | None):
            raise _bad(f"{name}: {key}", value, "a model's name or folder")
    if selector is not None and options.get("premise_ranking") != "learned":
        raise InputError(f'{name}: a selector needs the option premise_ranking = "learned"')
    guidance = table.get("guidance", "none" if model is None else "coop")
    return Strategy(
        name,
        tuple(_queue(f"{name}: queue {n}", queue) for n, queue in enumerate(queues, 1)),
        options,
        _choice(f"{name}: guidance", guidance, GUIDANCES),
        model,
        selector,
    )


def check_option(place: str, key: str, value: object) -> None:
    _known_keys(place, (key,), OPTIONS)
    option = OPTIONS[key]
    if option.bounds:
        _number(f"{place}: {key}", value, *option.bounds, whole=type(option.default) is int)
    elif isinstance(option.default, str):
        _choice(f"{place}: {key}", value, option.samples)
    elif not isinstance(value, bool):
        raise _bad(f"{place}: {key}", value, "true, false")


def strategy_table(strategy: Strategy) -> dict[str, Any]:
    """What `parse_strategy` reads. Equal strategies give equal tables: defaults are left out."""
    table: dict[str, Any] = {}
    if strategy.guidance != "none" or strategy.model is not None:
        table["guidance"] = strategy.guidance
    if strategy.model is not None:
        table["model"] = strategy.model
    if strategy.selector is not None:
        table["selector"] = strategy.selector
    table["queues"] = [_queue_table(queue) for queue in strategy.queues]
    table["options"] = {
        name: _plain(strategy[name])
        for name, option in OPTIONS.items()
        if strategy[name] != option.default
    }
    return table


def schedule_table(schedule: Schedule) -> dict[str, Any]:
    if schedule.endless:
        return strategy_table(schedule.slices[0].strategy)
    slices = [{"strategy": piece.strategy.short_name, "work": piece.work} for piece in schedule]
    strategies = {piece.strategy.short_name: strategy_table(piece.strategy) for piece in schedule}
    return {"slices": slices, "strategies": strategies}


def strategy_text(strategy: Strategy) -> str:
    return schedule_text(Schedule.of(strategy))


def schedule_text(schedule: Schedule) -> str:
    import tomli_w

    return tomli_w.dumps({"format": FORMAT, **schedule_table(schedule)})


def _queue_table(queue: Queue) -> dict[str, Value]:
    table: dict[str, Value] = {"picks": queue.picks, "weight": queue.weight}
    if queue.priority != "constant":
        table["priority"] = queue.priority
    for name, default in WEIGHTS[queue.weight].items():
        if queue.parameters.get(name, default) != default:
            table[name] = _plain(queue.parameters[name])
    return table


def _plain(value: Value) -> Value:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _queue(place: str, entry: object) -> Queue:
    parameters = dict(_table(place, entry))
    weight = _choice(f"{place}: weight", parameters.pop("weight", None), WEIGHTS)
    _known_keys(place, parameters, ("picks", "priority", *WEIGHTS[weight]))
    picks = _number(f"{place}: picks", parameters.pop("picks", 1), 1, MAX_PICKS, whole=True)
    priority = _choice(f"{place}: priority", parameters.pop("priority", "constant"), PRIORITIES)
    bound = _prover.WEIGHT_PARAMETER_BOUND
    for key, value in parameters.items():
        _number(f"{place}: {key}", value, -bound, bound, whole=False)
    return Queue(weight, picks, priority, parameters)


def _bad(place: str, value: object, allowed: str) -> InputError:
    found = "is missing" if value is None else f"= {value!r:.80}"
    return InputError(f"{place} {found}; allowed: {allowed}")


def _known_keys(place: str, keys: Collection[str], allowed: Collection[str]) -> None:
    for key in keys:
        if key not in allowed:
            raise InputError(f"{place}: unknown key {key!r}; allowed: {', '.join(allowed)}")


def _table(place: str, value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _bad(place, value, "a table")
    return value


def _list(place: str, value: object) -> list[Any]:
    if not isinstance(value, list) or not value:
        raise _bad(place, value, "a list of one or more tables")
    return value


def _choice(place: str, value: object, choices: Collection[object]) -> Any:
    if not isinstance(value, str) or value not in choices:
        raise _bad(place, value, ", ".join(map(str, choices)))
    return value


def _number(place: str, value: Any, least: float, greatest: float, whole: bool) -> Any:
    if type(value) not in ((int,) if whole else (int, float)) or not least <= value <= greatest:
        kind = "a whole number" if whole else "a number"
        raise _bad(place, value, f"{kind} from {_plain(least)} to {_plain(greatest)}")
    return value
