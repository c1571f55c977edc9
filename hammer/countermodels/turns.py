"""Runs one search over many turns, from any thread."""

import math
import threading

from hammer import _prover
from hammer.countermodels.structure import Steps, Structure


class SharedSearch:
    """A turn that comes while another runs lengthens that one, so no work is done twice."""

    def __init__(self, steps: Steps[Structure | None]) -> None:
        self.ended = False
        self.model: Structure | None = None
        self._steps = steps
        self._credit = 0.0  # The work of all turns, less that of all steps.
        self._running = False
        self._lock = threading.Lock()

    def advance(self, work: int, control: _prover.Control) -> int:
        """Takes a turn of this much work, or without limit for 0. Returns the work of its steps."""
        with self._lock:
            self._credit += work or math.inf
            if self._running:
                return 0
            self._running = True
        spent = step = 0
        while True:
            with self._lock:
                self._credit -= step
                if self._credit < 0 or self.ended or control.stopped:
                    self._running = False
                    return spent
            step = self._step()
            spent += step

    def _step(self) -> int:
        try:
            return next(self._steps)
        except StopIteration as end:
            self.model = end.value
        except MemoryError:
            pass  # The model would be too large for the finder, which so gives up.
        self.ended = True
        return 0
