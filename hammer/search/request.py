"""What a caller asks of `prove`, and the hooks through which it follows or stops the attempt."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, Self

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

    # How many of `cores` may start a slice now. With it, a daemon takes back workers that it lent.
    cores_now: Callable[[], int] | None = field(default=None, compare=False)
    # A server chose `model`, so it gives way where the problem's logic needs another schedule.
    model_is_default: bool = False
    # Folders of what a daemon has learned. One that fits is mixed into the default schedule.
    learned: Sequence[Path] = ()
    # An earlier answer to this goal. If its proof holds here, there is no search.
    remembered: Result | None = None

    def counted_from(self, started: float) -> Self:
        """Takes the time since `started` off the limit, but leaves at least half of it."""
        left = self.time_limit - (time.monotonic() - started)
        return replace(self, time_limit=max(left, self.time_limit / 2))


class Refutation(NamedTuple):
    """A search whose proof has been checked, as training needs it."""

    problem: Problem
    clauses: _prover.ClauseSet
    search: _prover.Search
    core: Sequence[int]
    derivation: _prover.Derivation
    result: Result


class Hooks(NamedTuple):
    # Both are called on the caller's thread: `cancelled` every 10 ms, `on_progress` every 100 ms.
    cancelled: Callable[[], bool] | None = None
    on_progress: Callable[[Progress], None] | None = None
    # Called on a thread with a large stack, before `prove` returns and outside the time limit.
    on_refutation: Callable[[Refutation], None] | None = None
