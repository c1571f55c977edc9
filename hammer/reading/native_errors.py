"""From the native reader's error, which has only a byte offset, to an error for people."""

import contextlib
from collections.abc import Iterable
from itertools import chain

from hammer._prover import Control, Interrupted, ReadingError
from hammer.errors import InappropriateError, InputError
from hammer.reading.source import Passage, Source


def input_error(
    source: Source,
    error: ReadingError,
    control: Control,
    before: Iterable[Passage],
    after: Iterable[Passage],
) -> InputError:
    """`before` and `after` are the problem's other texts."""
    kind, message, offset, statement, name = error.args
    if kind == "syntax":
        from hammer.reading.syntax import explain  # Good input needs none of this.

        return explain(source, statement, offset, control)
    if name:
        from hammer.reading.name_errors import Surroundings, explain_name

        # Where the next statement starts is not known, so the whole text counts as following.
        texts = Surroundings(
            [*before, Passage(source, 0, offset)], chain([Passage.whole(source)], after)
        )
        with contextlib.suppress(Interrupted):  # The error is worth more than a timeout.
            message = explain_name(kind, message, name, offset, texts, control)
    error_type = InappropriateError if kind == "unsupported" else InputError
    return error_type(message, source.locate(offset))
