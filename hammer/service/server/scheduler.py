"""Shares the workers' time among the requests, so that an easy one never waits behind hard ones.

The requests that have had the least time run, and the others are paused. This is known as least
attained service. It suits proofs, because the longer a search has run, the longer it is likely to
need. A paused request keeps its process and its memory, so only so much may be paused.
"""

import asyncio
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Protocol

from hammer.errors import ServiceError
from hammer.service.server.settings import MB, ServerSettings

TURN_SECONDS = 0.1  # A request gives way only to one that has had this much less.
# A new request starts only this far behind the others, so that it cannot starve a long one.
HEAD_START_SECONDS = 1.0
LEAST_HELD = 100 * MB  # What a paused request counts as, which bounds the number of processes.
_TICK_SECONDS = 0.025


class Pausable(Protocol):
    def pause(self) -> None: ...
    def resume(self) -> None: ...
    def allow(self, cores: int) -> None: ...
    def held(self) -> int: ...


@dataclass(eq=False)
class Ticket:
    """A request's place in the scheduler."""

    cores: int  # It runs only with this many workers.
    most_cores: int  # It borrows idle workers up to this number.
    service: float  # The workers' seconds that count against it.
    admitted: asyncio.Event = field(default_factory=asyncio.Event)
    process: Pausable | None = None  # It cannot be paused until this is set.
    running: bool = False
    finishing: bool = False
    granted: int = 0  # Its own and its borrowed workers, as its process last heard.
    held: int = 0  # Bytes, when it was last paused.
    paused_seconds: float = 0.0


class Scheduler:
    def __init__(
        self, settings: ServerSettings, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._tickets: list[Ticket] = []  # In order of arrival.
        self._charged_until = clock()
        self._least_service = 0.0  # It never falls.
        self._tick: asyncio.TimerHandle | None = None

    @property
    def busy(self) -> int:
        return min(self._settings.workers, sum(each.granted for each in self._running()))

    @property
    def waiting(self) -> int:
        """The requests that have not begun, or are paused."""
        return len(self._tickets) - len(self._running())

    @property
    def paused(self) -> int:
        return len(self._paused())

    def enter(self, cores: int, most_cores: int = 0) -> Ticket:
        """The request may begin once the ticket is admitted. It must `leave` in any case."""
        idle = self._settings.workers - _cores(self._tickets)
        if cores > idle and self.waiting >= self._settings.queue:
            message = f"the server is busy, and its queue of {self._settings.queue} is full"
            raise ServiceError("RESOURCE_EXHAUSTED", message)
        self._charge()
        start = self._least_service - HEAD_START_SECONDS
        ticket = Ticket(cores, max(cores, min(most_cores, idle)), start)
        self._tickets.append(ticket)
        self.share()
        return ticket

    def let_finish(self, ticket: Ticket) -> None:
        """Has a request that is about to stop run from now on, even if no worker is free."""
        self._charge()
        ticket.finishing = True
        self._run(ticket)

    def leave(self, ticket: Ticket) -> None:
        self.let_finish(ticket)
        self._tickets.remove(ticket)
        self.share()

    def share(self) -> None:
        """Decides who runs now. It calls itself again for as long as some request waits."""
        self._charge()
        free, kept = self._settings.workers - _cores(self._running()), 0
        for ticket in sorted(self._tickets, key=lambda each: each.service):
            if ticket.running:
                continue
            displaced = self._displaced_by(ticket, free - kept)
            if displaced is not None:
                for other in displaced:
                    self._pause(other)
                self._run(ticket)
                free += _cores(displaced) - ticket.cores
            else:
                kept = max(free, 0)  # Or a request for several workers might never get them.
        self._lend(0 if self.waiting else free)
        if self._tick:
            self._tick.cancel()
        loop = asyncio.get_running_loop()
        self._tick = loop.call_later(_TICK_SECONDS, self.share) if self.waiting else None

    def _displaced_by(self, ticket: Ticket, free: int) -> list[Ticket] | None:
        """Returns the requests to pause so that this one can run, or None if it must wait."""
        if ticket.cores <= free:
            return []
        ahead = [each for each in self._running() if each.service >= ticket.service + TURN_SECONDS]
        if not ahead:
            return None
        room = self._settings.max_paused * MB
        room -= sum(each.held for each in self._paused() if each is not ticket)
        displaced: list[Ticket] = []
        for other in sorted(ahead, key=lambda each: -each.service):
            if other.finishing or other.process is None or room < LEAST_HELD:
                continue
            other.held = max(other.process.held(), LEAST_HELD)
            if other.held <= room:
                room -= other.held
                displaced.append(other)
                if ticket.cores <= free + _cores(displaced):
                    return displaced
        return None

    def _lend(self, idle: int) -> None:
        """Deals the idle workers out evenly among the requests that can use them."""
        grants = {ticket: ticket.cores for ticket in self._running()}
        for _ in range(idle):
            if borrowers := [each for each, cores in grants.items() if cores < each.most_cores]:
                grants[min(borrowers, key=grants.__getitem__)] += 1
        for ticket, cores in grants.items():
            if ticket.process and cores != ticket.granted:
                ticket.process.allow(cores)
            ticket.granted = cores

    def _run(self, ticket: Ticket) -> None:
        if ticket.process and not ticket.running:
            ticket.process.resume()
        ticket.running = True
        ticket.admitted.set()

    def _pause(self, ticket: Ticket) -> None:
        assert ticket.process
        ticket.process.pause()
        ticket.running = False

    def _charge(self) -> None:
        now = self._clock()
        elapsed, self._charged_until = now - self._charged_until, now
        for ticket in self._running():
            ticket.service += ticket.cores * elapsed
        for ticket in self._paused():
            ticket.paused_seconds += elapsed
        if self._tickets:
            least = min(each.service for each in self._tickets)
            self._least_service = max(self._least_service, least)

    def _running(self) -> list[Ticket]:
        return [each for each in self._tickets if each.running]

    def _paused(self) -> list[Ticket]:
        return [each for each in self._tickets if each.process and not each.running]


def _cores(tickets: Iterable[Ticket]) -> int:
    return sum(ticket.cores for ticket in tickets)
