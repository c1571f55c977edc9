"""Reads shards on several processes, since that takes a large fit as long as its trees do."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from hammer.errors import InputError
from hammer.runs.pool import Failure, Pool

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Readers:
    pool: Pool | None = None  # Of this machine. Without one, this process does the work.

    def map(
        self, function: Callable[[_Item], _Result], items: Sequence[_Item], chunk: int = 1
    ) -> Iterator[_Result]:
        """Yields the results in order. A worker takes `chunk` items at a time."""
        if self.pool is None:
            yield from map(function, items)
            return
        jobs = (
            (start, function, items[start : start + chunk]) for start in range(0, len(items), chunk)
        )
        early: dict[int, list[_Result]] = {}
        due = 0
        for (start, *_), answer in self.pool.run(_apply, jobs):
            if isinstance(answer, Failure):
                raise InputError(answer.message)
            early[start] = answer
            while due in early:
                yield from early.pop(due)
                due += chunk


def _apply(job: tuple[int, Callable[[Any], Any], Sequence[Any]]) -> list[Any]:
    _, function, items = job
    return list(map(function, items))
