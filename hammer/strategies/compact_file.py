"""Writes a schedule for people to read: what its strategies share, then how each one differs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import tomli_w

from hammer.strategies.strategy import OPTIONS, Schedule, Strategy
from hammer.strategies.strategy_file import (
    MODEL_KEYS,
    SHARED_FORMAT,
    TIERED_FORMAT,
    has_tiers,
    implied_guidance,
    schedule_table,
    schedule_text,
    strategy_keys,
)

_LINE_LENGTH = 100
_NO_MODELS = dict.fromkeys(MODEL_KEYS, False)
_DEFAULTS = {name: option.default for name, option in OPTIONS.items()}


def compact_text(schedule: Schedule) -> str:
    """Returns a file that `parse_schedule` reads, in the oldest format that can hold it."""
    if schedule.endless:
        return schedule_text(schedule)
    table = schedule_table(schedule)
    entries: dict[str, dict[str, Any]] = table["strategies"]
    models = _commonest(list(entries.values()), _NO_MODELS)
    options = _commonest([entry["options"] for entry in entries.values()], _DEFAULTS)
    shared = {**models, **({"options": options} if options else {})}
    head = {"format": TIERED_FORMAT if has_tiers(table) else SHARED_FORMAT if shared else 1}
    head |= {key: table[key] for key in ("long_runs",) if key in table}
    sections = [tomli_w.dumps(head), _list("slices", table["slices"])]
    if shared:
        sections.append(tomli_w.dumps({"shared": shared}))
    keys = strategy_keys(schedule)
    strategies = {keys[piece.strategy.name]: piece.strategy for piece in schedule}
    for key, entry in entries.items():
        own = _guidance(strategies[key]) | _differences(entry, models, _NO_MODELS)
        text = tomli_w.dumps({"strategies": {key: own}}) + _list("queues", entry["queues"])
        if changed := _differences(entry["options"], options, _DEFAULTS):
            text += f"options = {_inline(changed)}\n"
        sections.append(text)
    return "\n".join(sections)


def _commonest(tables: Sequence[Mapping[str, Any]], defaults: Mapping[str, Any]) -> dict[str, Any]:
    """Returns each key's most frequent value, where sharing it makes the file shorter."""
    shared = {}
    for key, default in defaults.items():
        counts = Counter(table.get(key, default) for table in tables)
        [(value, count)] = counts.most_common(1)
        if count > counts[default] + 1:
            shared[key] = value
    return shared


def _differences(
    table: Mapping[str, Any], shared: Mapping[str, Any], defaults: Mapping[str, Any]
) -> dict[str, Any]:
    values = {key: table.get(key, default) for key, default in defaults.items()}
    return {key: value for key, value in values.items() if value != shared.get(key, defaults[key])}


def _guidance(strategy: Strategy) -> dict[str, Any]:
    implied = strategy.guidance == implied_guidance(strategy.model)
    return {} if implied else {"guidance": strategy.guidance}


def _list(key: str, tables: Sequence[Mapping[str, Any]]) -> str:
    items = [_inline(table) for table in tables]
    line = f"{key} = [{', '.join(items)}]"
    if len(line) <= _LINE_LENGTH:
        return f"{line}\n"
    return f"{key} = [\n" + "".join(f"  {item},\n" for item in items) + "]\n"


def _inline(table: Mapping[str, Any]) -> str:
    """tomli_w writes an inline table only inside a list, and only a short one."""
    pairs = (tomli_w.dumps({key: value}).removesuffix("\n") for key, value in table.items())
    return f"{{ {', '.join(pairs)} }}"
