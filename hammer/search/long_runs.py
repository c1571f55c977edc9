"""The long runs of one portfolio: searches that pause after a slice, and go on in the next.

With several cores, those numbered 1, 3 and 5 each stay with one long run. So half of the cores do,
however many a daemon takes back, and core 0 always follows the schedule.
"""

from dataclasses import dataclass

from hammer.search.engines.interface import Engine
from hammer.strategies.strategy import Schedule, Slice

MOST_CORES = 3
TURN_WORK = 100_000  # A core that stays with a run can be taken back after this much.


@dataclass(repr=False, eq=False)
class LongRun:
    """Hold the portfolio's lock to claim or release it."""

    turn: Slice
    places: list[int]  # Of its slices in the schedule.
    memory_limit: int
    engine: Engine | None = None
    memory: int = 0  # As of its last pause.
    free: bool = True

    def claim(self) -> bool:
        """Returns False if another core is running it, or it has ended."""
        claimed, self.free = self.free, False
        return claimed

    def release(self, goes_on: bool) -> None:
        self.free, self.engine = goes_on, self.engine if goes_on else None
        self.memory = self.engine.counts().memory if self.engine else 0


class LongRuns:
    def __init__(self, schedule: Schedule, cores: int, memory: int) -> None:
        """`memory` is one core's share. Runs without a core get half of what the others have."""
        places: dict[str, list[int]] = {name: [] for name in schedule.long_runs}
        for place, piece in enumerate(schedule):
            if piece.strategy.name in places and piece.strategy["engine"] == "saturation":
                places[piece.strategy.name].append(place)
        found = list(filter(None, places.values()))
        own = min(cores // 2, MOST_CORES, len(found))
        self._memory, self._sharing_cores = memory, cores - own
        shared = memory * self._sharing_cores // 2 // max(1, len(found) - own)
        runs = [
            LongRun(
                Slice(schedule.slices[each[0]].strategy, TURN_WORK),
                each,
                memory if number < own else min(memory, shared),
            )
            for number, each in enumerate(found)
        ]
        self._by_core = {2 * number + 1: run for number, run in enumerate(runs[:own])}
        self._by_place = {place: run for run in runs for place in run.places}
        self._without_core = runs[own:]

    def of_core(self, core: int) -> LongRun | None:
        return self._by_core.get(core)

    def at(self, place: int) -> LongRun | None:
        return self._by_place.get(place)

    def memory_for_a_slice(self) -> int:
        """Returns a core's share, less its part of what the paused runs hold."""
        held = sum(run.memory for run in self._without_core) // self._sharing_cores
        return max(self._memory - held, self._memory // 2)
