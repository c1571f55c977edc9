"""Threads with stacks large enough for the engine, which recurses on the depth of terms."""

import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

STACK_BYTES = 256 * 2**20
RELEASE_SECONDS = 0.05

T = TypeVar("T")

_stack_size_lock = threading.Lock()  # The size is a setting of the whole process.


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
