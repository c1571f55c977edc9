"""A request's premises and conjecture are read as one text, but a fault is placed in its part."""

import bisect
import itertools
from collections.abc import Callable, Iterable, Sequence

from hammer.errors import InputError, TptpSyntaxError
from hammer.reading import read_text
from hammer.reading.problems import Problem


def joined(parts: Iterable[str]) -> str:
    return "\n".join(part.removeprefix("\ufeff") for part in parts)


def read_parts(
    premises: Sequence[str], conjecture: str, name: str, read: Callable[[str], Problem]
) -> Problem:
    """`read` calls its text `name`."""
    parts = [*premises, conjecture] if conjecture else premises

    def label(index: int) -> str:
        return f"premises[{index}]" if index < len(premises) else "conjecture"

    try:
        return read(joined(parts))
    except InputError as error:
        if error.location is None or error.location.file != name:
            raise
        lengths = (part.count("\n") + 1 for part in parts)
        first_lines = list(itertools.accumulate(lengths, initial=1))
        index = bisect.bisect_right(first_lines, error.location.line) - 1
        if isinstance(error, TptpSyntaxError) and index > 0:
            # An unfinished formula shows only where the next one starts.
            _require_syntax(parts[index - 1], label(index - 1))
        line = error.location.line - first_lines[index] + 1
        place = error.location._replace(file=label(index), line=line)
        raise type(error)(error.message, place) from None


def _require_syntax(part: str, label: str) -> None:
    try:
        read_text(part, name=label)
    except TptpSyntaxError:
        raise
    except InputError:
        pass  # Alone, it lacks the declarations of the other parts.
