"""The keywords of a client's `prove`. They are the fields of `ProveRequest`."""

from collections.abc import Sequence
from typing import TypedDict

from hammer.errors import InputError
from hammer.search.request import Request
from hammer.strategies import catalog
from hammer.strategies.strategy import Guidance, Schedule, Strategy
from hammer.strategies.strategy_file import schedule_text


class ProveOptions(TypedDict, total=False):
    conjecture: str
    premises: Sequence[str]
    library: str
    library_premises: Sequence[str] | None  # None uses them all.
    time_limit: float
    memory_limit: int
    cores: int
    given_limit: int
    strategy: str
    strategy_text: str
    guidance: Guidance | None
    model: str
    minimize: bool


def options_of(request: Request) -> ProveOptions:
    """The same request for a server, which reads no files: a strategy file goes as its text."""
    if request.watchlists or request.watch or request.work_limit:
        raise InputError("a server takes neither watchlists, their settings nor a work limit")
    options = ProveOptions(
        time_limit=request.time_limit,
        memory_limit=request.memory_limit,
        cores=request.cores,
        given_limit=request.given_limit,
        guidance=request.guidance,
        minimize=request.minimize,
    )
    if request.model is not None:
        options["model"] = request.model if isinstance(request.model, str) else request.model.name
    match request.strategy:
        case str(name) if catalog.is_shipped(name):
            options["strategy"] = name
        case str(file):
            options["strategy_text"] = schedule_text(catalog.load_schedule(file))
        case Strategy() as strategy:
            options["strategy_text"] = schedule_text(Schedule.of(strategy))
        case Schedule() as schedule:
            options["strategy_text"] = schedule_text(schedule)
    return options
