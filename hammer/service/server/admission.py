"""A bounded queue in which requests wait, in order of arrival, for one or more workers."""

import asyncio
from collections import deque
from collections.abc import Iterable

from hammer.errors import ServiceError


class AdmissionQueue:
    """Hands out the numbers of free workers.

    The one that was returned last goes first, because its cache is warm.
    """

    def __init__(self, workers: int, bound: int) -> None:
        self._workers = workers
        self._bound = bound
        self._free = list(range(workers))
        self._waiting: deque[tuple[int, asyncio.Future[list[int]]]] = deque()

    @property
    def busy(self) -> int:
        return self._workers - len(self._free)

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    async def take(self, count: int) -> list[int]:
        if not self._waiting and count <= len(self._free):
            return [self._free.pop() for _ in range(count)]
        if len(self._waiting) >= self._bound:
            message = f"the server is busy, and its queue of {self._bound} is full"
            raise ServiceError("RESOURCE_EXHAUSTED", message)
        admitted: asyncio.Future[list[int]] = asyncio.get_running_loop().create_future()
        self._waiting.append((count, admitted))
        try:
            return await asyncio.shield(admitted)
        except asyncio.CancelledError:
            if not admitted.done():
                self._waiting.remove((count, admitted))
            # Even with nothing to give back, those behind may now fit.
            self.give_back(admitted.result() if admitted.done() else ())
            raise

    def give_back(self, numbers: Iterable[int]) -> None:
        self._free.extend(reversed(list(numbers)))
        while self._waiting and self._waiting[0][0] <= len(self._free):
            count, admitted = self._waiting.popleft()
            admitted.set_result([self._free.pop() for _ in range(count)])
