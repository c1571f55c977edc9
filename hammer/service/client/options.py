"""The keywords of a client's `prove`, which are the fields of the message `ProveRequest`."""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict

from hammer.base.request_options import REQUEST_OPTIONS, Guidance
from hammer.errors import InputError
from hammer.guidance.bundle import Bundle
from hammer.search.request import Request
from hammer.strategies import catalog
from hammer.strategies.strategy import Schedule, Strategy
from hammer.strategies.strategy_file import schedule_text


class ProveOptions(TypedDict, total=False):
    """This is only for type checkers. A test holds it to the table of request options."""

    conjecture: str
    premises: Sequence[str]
    library: str
    library_premises: Sequence[str] | None  # None uses them all.
    time_limit: float
    memory_limit: int
    cores: int | Literal["auto"]  # "auto" is one core, and `use_idle_workers`.
    use_idle_workers: bool
    given_limit: int
    strategy: str
    strategy_text: str
    guidance: Guidance | None
    model: str
    minimize: bool
    afresh: bool


def options_of(request: Request) -> dict[str, Any]:
    """Returns the keywords that make the same request of a server.

    A server reads no file that a client names, so a strategy file travels as its text.
    """
    options = {}
    for name, option in REQUEST_OPTIONS.items():
        value = getattr(request, name)
        if option.remote:
            options[name] = value
        elif value and value != option.default:
            raise InputError(f"a server does not take {name} ({option.flag})")
    if isinstance(request.model, Bundle):
        options["model"] = request.model.name
    if schedule := _own_schedule(request.strategy):
        options |= {"strategy": None, "strategy_text": schedule_text(schedule)}
    return options


def _own_schedule(choice: str | Strategy | Schedule | None) -> Schedule | None:
    if isinstance(choice, str):
        return None if catalog.is_shipped(choice) else catalog.load_schedule(choice)
    return Schedule.of(choice) if isinstance(choice, Strategy) else choice
