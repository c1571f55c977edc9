"""The scheduler alone, with a clock that the test turns and processes that only take notes."""

import asyncio
import functools
import random
from dataclasses import dataclass

import pytest

from hammer.errors import ServiceError
from hammer.service.server.scheduler import Scheduler
from hammer.service.server.settings import MB, ServerSettings

STEP = 0.025


def in_a_loop(test):
    @functools.wraps(test)
    def run(**fixtures):
        async def main():
            test(**fixtures)

        asyncio.run(main())

    return run


@dataclass
class Process:
    megabytes: int = 0
    paused: bool = False
    seconds: float = 0.0
    cores: int = 0

    def pause(self):
        self.paused = True

    def resume(self):
        self.paused = False

    def allow(self, cores):
        self.cores = cores

    def held(self):
        return self.megabytes * MB


class Machine:
    def __init__(self, **settings):
        self.now = 0.0
        self.scheduler = Scheduler(ServerSettings(**settings), lambda: self.now)
        self.processes = {}

    def enter(self, cores=1, most_cores=0, megabytes=0):
        ticket = self.scheduler.enter(cores, most_cores)
        self.processes[ticket] = Process(megabytes, cores=ticket.granted)
        self.run(0)
        return ticket

    def leave(self, ticket):
        self.scheduler.leave(ticket)
        assert not self.processes.pop(ticket).paused

    def run(self, seconds):
        for step in [0, *[STEP] * round(seconds / STEP)]:
            self.now += step
            for ticket, process in self.processes.items():
                if ticket.admitted.is_set():
                    ticket.process = process
                    process.seconds += step * (not process.paused)
            self.scheduler.share()

    def had(self, ticket):
        return self.processes[ticket].seconds


@pytest.mark.parametrize("delay", [0, 0.5, 30])
@in_a_loop
def test_an_eighth_request_soon_gets_its_50_ms(delay):
    machine = Machine(workers=2)
    for _ in range(7):
        machine.enter()
    machine.run(delay)
    easy = machine.enter()
    machine.run(0.5)
    assert machine.had(easy) >= 0.05


@in_a_loop
def test_racing_requests_get_equal_shares_and_no_worker_idles():
    machine = Machine(workers=2)
    tickets = [machine.enter() for _ in range(8)]
    machine.run(20)
    assert [machine.had(each) for each in tickets] == pytest.approx([5] * 8, abs=0.2)
    assert sum(map(machine.had, tickets)) == pytest.approx(40)
    assert machine.had(tickets[0]) + tickets[0].paused_seconds == pytest.approx(20)


@in_a_loop
def test_a_newcomer_does_not_starve_a_long_request():
    machine = Machine(workers=1)
    long = machine.enter()
    machine.run(60)
    machine.enter()
    machine.run(11)
    assert machine.had(long) == pytest.approx(65, abs=0.2)


@in_a_loop
def test_without_room_to_pause_requests_run_in_order_of_arrival():
    machine = Machine(workers=2, queue=2, max_paused=0)
    first, wide, narrow = machine.enter(), machine.enter(2), machine.enter()
    machine.run(5)
    assert (machine.scheduler.busy, machine.scheduler.waiting) == (1, 2)
    with pytest.raises(ServiceError, match="queue of 2 is full"):
        machine.enter()
    machine.leave(first)
    assert (wide.running, narrow.running) == (True, False)


@in_a_loop
def test_a_request_too_large_to_pause_leaves_the_other_worker_shared():
    machine = Machine(workers=2, max_paused=500)
    large, small = machine.enter(megabytes=600), machine.enter()
    machine.run(10)
    new = machine.enter()
    machine.run(0.5)
    assert list(map(machine.had, (large, small, new))) == pytest.approx([10.5, 10, 0.5])


@in_a_loop
def test_idle_workers_are_shared_among_borrowers_and_given_back():
    machine = Machine(workers=4)
    first = machine.enter(most_cores=9)
    borrowed = machine.processes[first]
    assert borrowed.cores == first.most_cores == 4
    second = machine.enter(most_cores=9)
    assert (borrowed.cores, second.granted) == (2, 2)
    wide = machine.enter(2)
    assert (borrowed.cores, second.granted, wide.running) == (1, 1, True)
    machine.leave(wide)
    machine.leave(second)
    assert borrowed.cores == 4


@in_a_loop
def test_no_mixture_exceeds_the_workers_or_the_memory():
    draw, machine = random.Random(0), Machine(workers=3, queue=99, max_paused=700)
    for _ in range(400):
        if len(machine.processes) > draw.randrange(20):
            machine.leave(draw.choice(list(machine.processes)))
        else:
            machine.enter(draw.choice((1, 1, 2, 3)), draw.randrange(4), draw.randrange(100, 400))
        machine.run(draw.random() / 4)
        assert sum(ticket.granted for ticket in machine.processes if ticket.running) <= 3
        assert sum(each.megabytes for each in machine.processes.values() if each.paused) <= 700
        assert machine.scheduler.busy or not machine.processes
