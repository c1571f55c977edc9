"""The count of work that ends a slice. A unit is about a microsecond."""

from hammer import _prover

_WORK_PER_POLL = 2000


class OutOfWork(Exception):
    pass


class Work:
    def __init__(self, control: _prover.Control) -> None:
        self._control = control
        self.done = 0
        self.limit = 0  # With 0, there is none.
        self._next_poll = 0

    def spend(self, amount: int) -> None:
        """Raises `OutOfWork` or `_prover.Interrupted`."""
        self.done += amount
        if self.done >= self._next_poll:
            self._next_poll = self.done + _WORK_PER_POLL
            if self._control.stopped:
                raise _prover.Interrupted
            if 0 < self.limit <= self.done:
                raise OutOfWork
