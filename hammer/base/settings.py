"""Settings as the fields of a dataclass, each with its help and range, changed by `NAME=VALUE`."""

import dataclasses
import math
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from hammer.errors import UsageError

_Value = TypeVar("_Value")

Fields = dict[str, Mapping[str, Any]]


def setting(
    default: _Value,
    help_text: str,
    *,
    choices: Iterable[str] = (),
    within: tuple[float, float] = (0, 1e9),
    recorded: bool = False,
) -> _Value:
    about = {"help": help_text, "choices": tuple(choices), "within": within, "recorded": recorded}
    return dataclasses.field(default=default, metadata=about)


def describe(settings: type[Any]) -> Fields:
    """Returns the default, help and range of each field that was declared with `setting`."""
    return {
        field.name: {**field.metadata, "default": field.default}
        for field in dataclasses.fields(settings)
        if field.metadata
    }


def parse_assignments(assignments: Iterable[str], fields: Fields) -> dict[str, Any]:
    return dict(_parse(assignment, fields) for assignment in assignments)


def _parse(assignment: str, fields: Fields) -> tuple[str, Any]:
    name, equals, text = assignment.partition("=")
    if not equals or name not in fields:
        raise UsageError(f"'{assignment}' is not NAME=VALUE with a name of: {', '.join(fields)}")
    field = fields[name]
    kind = type(field["default"])
    if kind in (int, float):
        least, greatest = field["within"]
        try:
            number = kind(text)
        except ValueError:
            number = math.nan
        if not least <= number <= greatest:
            noun = "a whole number" if kind is int else "a number"
            raise UsageError(f"{name} takes {noun} from {least:g} to {greatest:g}, not '{text}'")
        return name, number
    choices = ("true", "false") if kind is bool else field["choices"]
    words = text.split(",") if kind is tuple else [text]
    for word in words:
        if word not in choices:
            raise UsageError(f"{name} takes {', '.join(choices)}, not '{word}'")
    if kind is tuple:
        return name, tuple(word for word in choices if word in words)
    return name, (text == "true" if kind is bool else text)
