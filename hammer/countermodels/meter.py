"""Counts the work of Python code that cannot pause, and runs it in steps all the same."""

from collections.abc import Callable

from hammer import _prover
from hammer.countermodels.structure import Steps, T

_FIRST_ALLOWANCE = 5_000
_BYTES_PER_WORK = 50


class _Overdrawn(Exception):
    pass


class Meter:
    def __init__(self, control: _prover.Control, memory: int) -> None:
        self._control, self._most = control, memory // _BYTES_PER_WORK
        self._left = self._next_poll = 0

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < self._next_poll:
            self._next_poll = max(0, self._left - _FIRST_ALLOWANCE)
            if self._control.stopped:
                raise _prover.Interrupted
            if self._left < 0:
                raise _Overdrawn

    def run(self, action: Callable[[], T]) -> Steps[T]:
        """Tries the action again with twice the work, until it ends.

        Raises `MemoryError` if it takes too long, since what it keeps grows with its work.
        """
        allowance, prepaid = _FIRST_ALLOWANCE, 0
        while True:
            self._left = self._next_poll = allowance
            try:
                result = action()
            except _Overdrawn:
                if allowance > self._most:
                    raise MemoryError from None
                yield 3 * allowance - prepaid
                prepaid = allowance = 2 * allowance
            else:
                yield max(0, allowance - self._left - prepaid)
                return result
