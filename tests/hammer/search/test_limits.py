"""The limits of a request hold in every phase. benchmarks/limits.py measures how closely."""

import gc
import mmap
import threading
import time

import pytest

from hammer.base.memory import Allowance
from hammer.base.result import Status
from hammer.errors import InputError, TptpSyntaxError
from hammer.reading import Problem, read_text
from hammer.search import portfolio
from hammer.search import prove as proving
from hammer.search.defaults import default_schedule
from hammer.search.prove import prove
from hammer.search.request import Request

MEGABYTE = 1 << 20
EASY = "fof(a, axiom, p). fof(g, conjecture, p)."


def touched(megabytes):
    """New pages. The allocator might reuse some that are resident already."""
    pages = mmap.mmap(-1, megabytes * MEGABYTE)
    for offset in range(0, len(pages), mmap.PAGESIZE):
        pages[offset] = 1
    return pages


@pytest.mark.parametrize(
    ("module", "phase", "reason"),
    [
        (proving, "read_file", "reading the problem"),
        (portfolio, "start_engine", "the search"),
        (portfolio, "judge", "the check"),
    ],
)
def test_the_memory_limit_ends_any_phase(tmp_path, monkeypatch, module, phase, reason):
    (tmp_path / "easy.p").write_text(EASY)
    original, answered, freed = getattr(module, phase), threading.Event(), threading.Event()

    def greedy(*arguments):
        with touched(150):
            answered.wait(60)
        freed.set()
        return original(*arguments)

    monkeypatch.setattr(module, phase, greedy)
    try:
        result = prove(tmp_path / "easy.p", Request(time_limit=60, memory_limit=20))
    finally:
        answered.set()
    assert freed.wait(60)  # Or the next test would grow into these pages' place.
    assert result.status is Status.MEMORY_OUT
    assert result.reason.startswith(reason)


def test_what_the_process_held_before_does_not_count(endless):
    with touched(100):
        result = prove(endless, Request(time_limit=0.1, memory_limit=40, strategy="complete"))
    assert result.status is Status.TIMEOUT


def test_no_full_collection_can_delay_a_large_attempt(monkeypatch):
    monkeypatch.setattr(proving, "COLLECTION_SECONDS_PER_BYTE", 1)  # The deadline is always near.
    before, seen = gc.get_threshold(), []

    def large(control):
        with touched(60):
            while gc.get_threshold() == before and not control.stopped:
                time.sleep(0.005)
        seen.append(gc.get_threshold())
        return read_text(EASY)

    timers = []
    monkeypatch.setattr(threading.Timer, "start", lambda timer: timers.append(timer))
    try:
        assert prove(large, Request(time_limit=60)).proved
    finally:
        for timer in timers:
            timer.function(*timer.args)
    assert seen[0][:2] == before[:2] and seen[0][2] > 10**9
    assert (len(timers), gc.get_threshold()) == (1, before)


def test_overlapping_work_shares_its_allowances():
    with Allowance(20 * MEGABYTE) as small:
        with Allowance(1000 * MEGABYTE):
            pages = touched(60)
        with pages:
            assert not small.is_exceeded()
    assert small.peak > 20 * MEGABYTE


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("fof(a,axiom,", TptpSyntaxError),
        ("fof(a,axiom,p(a) & p).", InputError),
        ("include('absent.ax').", InputError),
    ],
)
def test_bad_input_is_an_error_even_if_the_time_is_up(monkeypatch, text, error):
    monkeypatch.setattr(proving, "LEAST_READING_SECONDS", 60)  # However busy the machine is.

    def slow_to_start(control):
        time.sleep(2 * proving.GRACE_SECONDS)
        return read_text(text, control)

    with pytest.raises(error, match="problem:1:"):
        prove(slow_to_start, Request(time_limit=1e-6))


def test_the_time_for_reading_is_not_spent_on_a_search():
    result = prove(lambda control: read_text(EASY, control), Request(time_limit=1e-6))
    assert (result.status, result.statistics.processed) == (Status.TIMEOUT, 0)


def test_a_huge_signature_is_not_copied_to_choose_a_schedule(monkeypatch):
    problem = read_text("".join(f"fof(a, axiom, p{i}(c{i}))." for i in range(30_000)))
    for method in ("signature", "symbol_names"):
        monkeypatch.setattr(Problem, method, None)
    assert default_schedule(problem, models=True).name == "unguided-large"


def test_a_long_text_is_decoded_by_pieces_without_breaking_a_letter():
    name = "'" + "é€" * 40_000 + "'"
    assert read_text(f"\ufefffof({name}, axiom, p).".encode()).names() == [name]
