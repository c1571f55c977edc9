"""What a caller asks of `prove`, and the hooks through which it follows or stops the attempt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hammer import _prover
from hammer.base.request_options import RequestOptions
from hammer.base.result import Progress, Result
from hammer.guidance.bundle import Bundle
from hammer.reading import Problem
from hammer.strategies.strategy import Schedule, Strategy


@dataclass(frozen=True)
class Request(RequestOptions[Strategy | Schedule, Bundle]):
    """A value for each option of `hammer.base.request_options`.

    A `str` for `strategy` or `model` is a shipped name or a path, so `prove` may read a file for
    it. A caller that must not allow that passes the loaded object.
    """


@dataclass(frozen=True)
class Refutation:
    """A search whose proof has been checked, as training needs it."""

    problem: Problem
    clauses: _prover.ClauseSet
    search: _prover.Search
    core: Sequence[int]
    derivation: _prover.Derivation
    result: Result


@dataclass(frozen=True)
class Hooks:
    # Both are called on the caller's thread: `cancelled` every 20 ms, `on_progress` every 100 ms.
    cancelled: Callable[[], bool] | None = None
    on_progress: Callable[[Progress], None] | None = None
    # Called on a thread with a large stack, before `prove` returns and outside the time limit.
    on_refutation: Callable[[Refutation], None] | None = None
