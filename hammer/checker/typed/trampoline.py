"""Recursion on a stack of our own, since formulas may be deeper than Python's limit."""

from collections.abc import Generator
from typing import Any, TypeVar

T = TypeVar("T")
# A function of this type calls another by yielding its generator, and is sent the result.
Recursion = Generator[Any, Any, T]


def run(start: Recursion[T]) -> T:
    stack, result = [start], None
    while True:
        try:
            stack.append(stack[-1].send(result))
            result = None
        except StopIteration as returned:
            stack.pop()
            result = returned.value
            if not stack:
                return result  # type: ignore[no-any-return]
