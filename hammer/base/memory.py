"""Measures how far a request has made this process grow.

Resident memory covers every phase and every library alike. It cannot tell one thread from another,
so work that overlaps in one process shares the sum of its allowances.
"""

import os
import sys
import threading
from pathlib import Path
from typing import ClassVar, Self


def resident_bytes() -> int:
    if sys.platform == "linux":  # To import psutil would add a tenth to the start-up time.
        return int(Path("/proc/self/statm").read_bytes().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    import psutil

    return int(psutil.Process().memory_info().rss)


class Allowance:
    """The bytes by which the process may grow within a `with` block."""

    _open: ClassVar[set["Allowance"]] = set()
    _lock = threading.Lock()

    def __init__(self, size: int) -> None:
        self._size = self._shared_size = size
        self._start = self.peak = 0

    def __enter__(self) -> Self:
        self._start = resident_bytes()
        with self._lock:
            self._open.add(self)
            total = sum(each._size for each in self._open)
            for each in self._open:
                # It never falls, as freed memory need not go back to the system.
                each._shared_size = max(each._shared_size, total)
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._open.remove(self)

    def is_exceeded(self) -> bool:
        resident = resident_bytes()
        self._start = min(self._start, resident)  # An earlier attempt may still be freeing memory.
        self.peak = max(self.peak, resident - self._start)
        return self.peak > self._shared_size
