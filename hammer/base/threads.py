"""Threads with stacks large enough for the engine, which recurses on the depth of terms."""

import gc
import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

STACK_BYTES = 256 * 2**20
RELEASE_SECONDS = 0.1
_NEVER = 2**31 - 1

T = TypeVar("T")

_stack_size_lock = threading.Lock()  # The size is a setting of the whole process.
_thresholds_lock = threading.Lock()  # So are those of the garbage collector.


def start_thread(function: Callable[[], object]) -> threading.Thread:
    # Not a daemon: the interpreter must not shut down under native code.
    thread = threading.Thread(target=function, daemon=False)
    with _stack_size_lock:
        previous = threading.stack_size(STACK_BYTES)
        try:
            thread.start()
        except RuntimeError as error:
            raise MemoryError("no room for a thread's stack") from error
        finally:
            threading.stack_size(previous)
    return thread


class Task(Generic[T]):
    """Runs a function on a thread with a large stack.

    This is quicker to import than `concurrent.futures`.
    """

    def __init__(self, function: Callable[[], T]) -> None:
        self._value: T
        self._error: BaseException | None = None
        self._done = threading.Event()
        start_thread(lambda: self._run(function))

    def wait(self, seconds: float | None = None) -> bool:
        return self._done.wait(seconds)

    def result(self) -> T:
        self.wait()
        if self._error:
            raise self._error
        return self._value

    def _run(self, function: Callable[[], T]) -> None:
        try:
            self._value = function()
        except BaseException as error:
            self._error = error
        self._done.set()


def on_large_stack(function: Callable[[], T]) -> T:
    return Task(function).result()


def release_later(large: object) -> None:
    """Keeps an object until the answer is out, as freeing it takes time and holds the GIL."""
    threading.Thread(target=lambda _: time.sleep(RELEASE_SECONDS), args=(large,)).start()


def postpone_full_collections(seconds: float) -> None:
    """A full garbage collection holds the GIL for as long as it takes to visit every object."""
    with _thresholds_lock:
        young, middle, full = gc.get_threshold()
        if full != _NEVER:
            timer = threading.Timer(seconds, gc.set_threshold, (young, middle, full))
            timer.daemon = True
            gc.set_threshold(young, middle, _NEVER)
            timer.start()
