"""Strategies and schedules as TOML, validated against the engine's own tables.

A file holds one strategy, or named strategies and the slices that use them. An error gives the
key, the value and what is allowed.

Format 2 adds one thing to format 1: a schedule's table `shared`, with the models and options that
its strategies have unless they say otherwise. Format 3 adds a slice's `tier` and a schedule's
`long_runs`. This module writes format 1, which every release reads, unless a schedule has those.
`compact_file.py` writes shared settings.
"""

from collections.abc import Collection, Mapping
from typing import Any

import rtoml

from hammer import _prover
from hammer.base.request_options import GUIDANCES, Guidance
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
SHARED_FORMAT = 2
TIERED_FORMAT = 3
MODEL_KEYS = ("model", "selector")
MAX_QUEUES = 64
MAX_PICKS = 1000
MAX_TIERS = 1000
MAX_WORK = 10**15


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """Returns the tables of a versioned file, without its `format` key."""
    try:
        table = rtoml.loads(text)
    except rtoml.TomlParsingError as error:
        raise InputError(f"{name}: not TOML: {error}") from None
    version = table.pop("format", None)
    if type(version) is int and version > TIERED_FORMAT:
        newest = TIERED_FORMAT
        raise InputError(f"{name}: format {version} is newer than this hammer reads ({newest})")
    if version not in (FORMAT, SHARED_FORMAT, TIERED_FORMAT):
        raise InputError(f"{name}: the file must start with `format = {FORMAT}`")
    if "shared" in table and version == FORMAT:
        raise InputError(f"{name}: the table `shared` needs `format = {SHARED_FORMAT}`")
    if has_tiers(table) and version != TIERED_FORMAT:
        raise InputError(f"{name}: `tier` and `long_runs` need `format = {TIERED_FORMAT}`")
    return table


def has_tiers(table: Mapping[str, Any]) -> bool:
    """Whether a file's tables, which need not be valid, have a key of format 3."""
    slices = table.get("slices")
    entries = slices if isinstance(slices, list) else ()
    return "long_runs" in table or any(isinstance(e, dict) and "tier" in e for e in entries)


def parse_schedule(text: str, name: str) -> Schedule:
    """A single strategy becomes a schedule of one endless slice."""
    table = parse_toml(text, name)
    if "slices" not in table and "strategies" not in table:
        return Schedule.of(parse_strategy(table, name))
    _known_keys(name, table, ("slices", "long_runs", "shared", "strategies"))
    shared = _parse_shared(table.get("shared", {}), f"{name}: shared")
    strategies = {
        key: parse_strategy(entry, f"{name}:{key}", shared)
        for key, entry in _table(f"{name}: strategies", table.get("strategies")).items()
    }
    slices, used = [], {}
    for number, entry in enumerate(_list(f"{name}: slices", table.get("slices")), 1):
        place = f"{name}: slice {number}"
        _known_keys(place, _table(place, entry), ("strategy", "work", "tier"))
        key = _choice(f"{place}: strategy", entry.get("strategy"), strategies)
        work = _number(f"{place}: work", entry.get("work"), 1, MAX_WORK, whole=True)
        tier = _number(f"{place}: tier", entry.get("tier", 1), 1, MAX_TIERS, whole=True)
        slices.append(Slice(strategies[key], work, tier))
        used[key] = strategies[key]
    return Schedule(name, tuple(slices), _parse_long_runs(table.get("long_runs", []), used, name))


def _parse_long_runs(value: object, used: Mapping[str, Strategy], name: str) -> tuple[str, ...]:
    place = f"{name}: long_runs"
    if not isinstance(value, list):
        raise _bad(place, value, "a list of the keys of strategies")
    strategies = [used[_choice(place, key, used)] for key in value]
    for strategy in strategies:
        if strategy["engine"] != "saturation":
            raise InputError(f"{place}: {strategy.short_name} is not a strategy of saturation")
    return tuple(dict.fromkeys(strategy.name for strategy in strategies))


def parse_strategy(table: object, name: str, shared: Mapping[str, Any] | None = None) -> Strategy:
    """`shared` is the schedule's table of that name, which has been validated."""
    table, shared = _table(name, table), shared or {}
    _known_keys(name, table, ("guidance", *MODEL_KEYS, "options", "queues"))
    options = _parse_options(table, name)
    if inherited := shared.get("options"):
        merged = (inherited | options).items()
        options = {key: value for key, value in merged if value != OPTIONS[key].default}
    has_queues = table.get("queues") or options.get("engine", "saturation") == "saturation"
    queues = _list(f"{name}: queues", table.get("queues")) if has_queues else []
    if len(queues) > MAX_QUEUES:
        raise InputError(f"{name}: {len(queues)} queues; allowed: at most {MAX_QUEUES}")
    model, selector = (_model(name, key, table.get(key, shared.get(key))) for key in MODEL_KEYS)
    if selector is not None and options.get("premise_ranking") != "learned":
        raise InputError(f'{name}: a selector needs the option premise_ranking = "learned"')
    return Strategy(
        name,
        tuple(_queue(f"{name}: queue {n}", queue) for n, queue in enumerate(queues, 1)),
        options,
        _choice(f"{name}: guidance", table.get("guidance", implied_guidance(model)), GUIDANCES),
        model,
        selector,
    )


def implied_guidance(model: str | None) -> Guidance:
    """Returns the guidance of a strategy whose file does not give one."""
    return "none" if model is None else "coop"


def _parse_shared(value: object, place: str) -> dict[str, Any]:
    table = _table(place, value)
    _known_keys(place, table, (*MODEL_KEYS, "options"))
    models = {key: _model(place, key, table.get(key)) for key in MODEL_KEYS}
    return {**models, "options": _parse_options(table, place)}


def _parse_options(table: Mapping[str, Any], place: str) -> dict[str, Any]:
    options = _table(f"{place}: options", table.get("options", {}))
    for key, value in options.items():
        check_option(place, key, value)
    return options


def _model(place: str, key: str, value: object) -> str | None:
    """With `false`, a strategy does without the model that the others share."""
    if value is None or value is False:
        return None
    if not isinstance(value, str):
        raise _bad(f"{place}: {key}", value, "a model's name or folder, or false")
    return value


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
    """Returns what `parse_strategy` reads. Defaults are left out, so equal strategies match."""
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


def strategy_keys(schedule: Schedule) -> dict[str, str]:
    """Returns each strategy's key in a file, by its name.

    That is its short name, unless schedules that have one in common were joined.
    """
    keys = {piece.strategy.name: piece.strategy.short_name for piece in schedule}
    if len(set(keys.values())) == len(keys):
        return keys
    return {name: f"{key}-{number}" for number, (name, key) in enumerate(keys.items())}


def schedule_table(schedule: Schedule) -> dict[str, Any]:
    if schedule.endless:
        return strategy_table(schedule.slices[0].strategy)
    keys = strategy_keys(schedule)
    slices = [
        {"strategy": keys[piece.strategy.name], "work": piece.work}
        | ({"tier": piece.tier} if piece.tier > 1 else {})
        for piece in schedule
    ]
    strategies = {keys[piece.strategy.name]: strategy_table(piece.strategy) for piece in schedule}
    long_runs = [keys[name] for name in schedule.long_runs if name in keys]
    table = {"slices": slices, "strategies": strategies}
    return {"long_runs": long_runs, **table} if long_runs else table


def strategy_text(strategy: Strategy) -> str:
    return schedule_text(Schedule.of(strategy))


def schedule_text(schedule: Schedule) -> str:
    """Training journals hash this text, so it must never change."""
    import tomli_w

    table = schedule_table(schedule)
    return tomli_w.dumps({"format": TIERED_FORMAT if has_tiers(table) else FORMAT, **table})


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
