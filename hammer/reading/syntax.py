"""Explains what the native parser refused. It finds what was expected by trying each token."""

from hammer import _prover
from hammer.checker.logic import Invalid
from hammer.checker.reader.tokens import Tokens
from hammer.errors import TptpSyntaxError
from hammer.reading.source import Source
from hammer.reading.syntax_mends import Mistake, foreign_sign, mend

_EXAMPLES = {
    "a": "a name",
    "'a'": "a name",
    "$a": "a name",
    "A": "a variable",
    '"a"': "a distinct object",
    "1": "a number",
}
# Those of logics that we refuse are left out, since suggesting them would not help.
_SIGNS = "( ) [ ] , . : ~ & | => <= <=> <~> ~| ~& ! ? = != * > - ^ @ !> @+ @- := -->"
_KEYWORDS = "cnf fof include tcf tff thf"
_LONE_CARRIAGE_RETURN = (
    "text follows a lone carriage return in a % comment, and viewers disagree on whether it is "
    "part of the comment: end lines with LF or CRLF"
)
_LONGEST_QUOTED = 60
_ALWAYS_EXPLAINED = 4096  # Bytes, which take too little time to count.
_LONGEST_EXPLAINED = 1 << 20  # Bytes. They are parsed again for each token that is tried.


def explain(
    source: Source, statement: int, offset: int, control: _prover.Control
) -> TptpSyntaxError:
    """The error for the token at `offset`, in the statement that starts at `statement`."""
    found = _prover.token_at(source.data, offset)
    ended = offset == len(source.data)
    location = source.locate(len(source.data.rstrip()) if ended else offset)
    before = source.data[max(offset - 4, 0) : offset].decode(errors="ignore")
    after = source.data[offset : offset + 12].decode(errors="ignore")
    if ended:
        line = source.locate(statement).line
        message = f"unexpected end of the text in the formula that starts on line {line}"
    elif found:
        message = f"unexpected '{found[:_LONGEST_QUOTED]}'"
    elif source.data.startswith(b"%", offset):
        return TptpSyntaxError(
            _LONE_CARRIAGE_RETURN, source.locate(source.data.index(b"\r", offset))
        )
    else:
        cause = foreign_sign(before, after) or _why_no_token(source.data[offset : offset + 4])
        return TptpSyntaxError(cause, location)
    if offset - statement <= _LONGEST_EXPLAINED:
        expected, tokens = _expected_after(source.data[statement:offset], control)
        advice = mend(Mistake(tokens, found, expected, before, after)) if expected else ""
        if len(expected) == 1 or (expected and not advice):
            *others, last = expected
            message += "; expected " + (f"{', '.join(others)} or {last}" if others else last)
        if advice:
            message += f". {advice}"
    return TptpSyntaxError(message, location)


def _why_no_token(start: bytes) -> str:
    if start.startswith(b"/*"):
        return "this comment is never closed"
    if start.startswith(b"''"):
        return "a quoted name cannot be empty"
    sign = start.decode(errors="ignore")[0]
    if sign in "'\"":
        return (
            f"this {sign} is not closed on its line, or the text in it has a tab, a control "
            f"character or an escape other than \\{sign} and \\\\"
        )
    if sign == "\ufffd":
        return "unexpected bytes that are not UTF-8"
    shown = f"'{sign}'" if sign.isprintable() else f"U+{ord(sign):04X}"
    hint = " (a name that has it needs single quotes)" if sign.isalpha() or sign == "_" else ""
    return f"unexpected character {shown}{hint}"


def _expected_after(prefix: bytes, control: _prover.Control) -> tuple[list[str], list[str]]:
    """What may follow the start of a statement, in words, and the tokens that it has.

    Nothing is expected after a long one once the control stops: the error is worth more than a
    timeout.
    """

    def poll() -> None:
        if control.stopped and len(prefix) > _ALWAYS_EXPLAINED:
            raise _prover.Interrupted

    def fits(token: str) -> bool:
        try:
            _prover.syntax_items(prefix + b" " + token.encode(), control)
        except _prover.ReadingError as error:
            return bool(error.args[2] > len(prefix) + 1)
        return True

    literals = (_SIGNS if prefix else _KEYWORDS).split()
    try:
        words = {word for example, word in _EXAMPLES.items() if fits(example)}
        signs = {f"'{each}'" for each in literals if fits(each)}
        return sorted(words) + sorted(signs), list(Tokens(prefix, 0, poll))
    except (_prover.Interrupted, Invalid):
        return [], []
