"""From the native reader's refusal, which has only a byte offset, to an error for people."""

from hammer._prover import Control, ReadingError
from hammer.errors import InappropriateError, InputError
from hammer.reading.source import Source


def refusal(source: Source, error: ReadingError, control: Control) -> InputError:
    fault, message, offset, statement = error.args
    if fault == "syntax":
        from hammer.reading.syntax import explain  # Lark is slow to import.

        return explain(source, statement, offset, control)
    kind = InappropriateError if fault == "unsupported" else InputError
    return kind(message, source.locate(offset))
