"""Adds up what a text would include, while it reads each file only once.

Files that each include the next one twice reach a limit only after thousands of readings.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hammer.checker.logic import Invalid
from hammer.checker.reader.statements import split
from hammer.errors import InputError
from hammer.reading.includes import Includes
from hammer.reading.names import unquote
from hammer.reading.source import SIZE_LIMIT, Source

INCLUDE_DEPTH_LIMIT = 64
INCLUDE_COUNT_LIMIT = 10_000


class Totals(NamedTuple):
    includes: int
    size: int  # Bytes, with the text's own.

    @property
    def refusal(self) -> str:
        """Which limit is passed, if any is."""
        if self.includes > INCLUDE_COUNT_LIMIT:
            return f"the problem has more than {INCLUDE_COUNT_LIMIT:,} includes"
        if self.size > SIZE_LIMIT:
            return f"with its includes the problem is over {SIZE_LIMIT >> 20} MB"
        return ""


def include_totals(outermost: Source, includes: Includes, poll: Callable[[], None]) -> Totals:
    """A lower bound. It stops at a limit, and leaves any other error for the reader to report."""
    known: dict[Path, Totals] = {}

    def totals(source: Source, depth: int) -> Totals:
        found = Totals(0, len(source.data))
        with suppress(Invalid, InputError):
            for statement in split(source.data, poll) if depth < INCLUDE_DEPTH_LIMIT else ():
                if statement.language != "include" or found.refusal:
                    continue
                poll()
                path = includes.find(unquote(statement.name), source.path)
                if path not in known:
                    known[path] = Totals(0, 0)  # For a file that includes itself.
                    known[path] = totals(Source.load(path), depth + 1)
                found = Totals(
                    found.includes + 1 + known[path].includes, found.size + known[path].size
                )
        return found

    return totals(outermost, 0)
