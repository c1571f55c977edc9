"""What a caller asks of `prove`, and the hooks through which it follows or stops the attempt."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from hammer import _prover
from hammer.base.result import Progress, Result
from hammer.errors import InputError
from hammer.reading import Problem
from hammer.strategies.strategy import GUIDANCES, Guidance, Schedule, Strategy

if TYPE_CHECKING:
    from hammer.guidance.bundle import Bundle

DEFAULT_TIME_LIMIT = 10.0
DEFAULT_MEMORY_LIMIT = 900

_RANGES = {
    "memory_limit": (1, 2**32),
    "cores": (1, 1024),
    "given_limit": (0, 2**62),
    "work_limit": (0, 2**62),
}


@dataclass(frozen=True)
class Request:
    """The flags of `hammer prove`.

    A `str` for `strategy` or `model` is a shipped name or a path, so it may read a file. A caller
    that must not allow that passes the loaded object.
    """

    time_limit: float = DEFAULT_TIME_LIMIT  # Wall-clock seconds, from the call of `prove`.
    memory_limit: int = DEFAULT_MEMORY_LIMIT  # MB, over all cores.
    cores: int = 1
    given_limit: int = 0  # Processed clauses, over all slices. 0 sets no limit.
    work_limit: int = 0  # Units of work, over all slices. 0 sets no limit.
    strategy: str | Strategy | Schedule | None = None
    guidance: Guidance | None = None
    model: str | Bundle | None = None
    watchlists: Sequence[Path] = ()
    minimize: bool = False
    watch: Sequence[str] = ()  # How watchlists steer, as NAME=VALUE.

    def __post_init__(self) -> None:
        if not 0 < self.time_limit < math.inf:
            raise InputError(f"time_limit = {self.time_limit}; allowed: a positive number")
        for name, (least, greatest) in _RANGES.items():
            value = getattr(self, name)
            if not isinstance(value, int) or not least <= value <= greatest:
                allowed = f"a whole number from {least} to {greatest}"
                raise InputError(f"{name} = {value}; allowed: {allowed}")
        if self.guidance not in (None, *GUIDANCES):
            raise InputError(f"guidance = {self.guidance!r}; allowed: {', '.join(GUIDANCES)}")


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
