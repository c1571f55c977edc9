"""From the native reader's error, which has only a byte offset, to an error for people."""

from hammer._prover import Control, ReadingError
from hammer.errors import InappropriateError, InputError
from hammer.reading.source import Source


def input_error(source: Source, error: ReadingError, control: Control) -> InputError:
    kind, message, offset, statement = error.args
    if kind == "syntax":
        from hammer.reading.syntax import explain  # Lark is slow to import.

        return explain(source, statement, offset, control)
    error_type = InappropriateError if kind == "unsupported" else InputError
    return error_type(message, source.locate(offset))
