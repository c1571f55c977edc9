"""Lark's own parser for the grammar. It explains what the native parser refused."""

from functools import cache
from pathlib import Path

from lark import Lark, UnexpectedInput

from hammer import _prover
from hammer.errors import TptpSyntaxError
from hammer.reading.source import Source
from hammer.reading.syntax_mends import Mistake, foreign_sign, mend

_TOKEN_WORDS = {
    "LOWER_WORD": "a name",
    "SINGLE_QUOTED": "a name",
    "DOLLAR_WORD": "a name",
    "UPPER_WORD": "a variable",
    "DISTINCT_OBJECT": "a distinct object",
    "INTEGER": "a number",
    "RATIONAL": "a number",
    "REAL": "a number",
}
# Legal, but of logics that we refuse: suggesting them would not help.
_UNSUPPORTED = {"tpi", "==", "<<", "{", "?*"}
_LONE_CARRIAGE_RETURN = (
    "text follows a lone carriage return in a % comment, and viewers disagree on whether it is "
    "part of the comment: end lines with LF or CRLF"
)
_LONGEST_QUOTED = 60
_LONGEST_EXPLAINED = 1 << 20  # Bytes. Lark reads about half of that in a second.


@cache
def lark_parser() -> Lark:
    # The build installs the grammar beside the extension, which an editable install keeps apart.
    grammar = Path(_prover.__file__).with_name("tptp.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", maybe_placeholders=False)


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
        expected, tokens = _expected_after(source.data[statement:offset].decode(), control)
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


def _expected_after(prefix: str, control: _prover.Control) -> tuple[list[str], list[str]]:
    """What may follow the start of a statement, in words, and the tokens that it has.

    Nothing is expected once the control stops: the error is worth more than a timeout.
    """
    if control.stopped:
        return [], []
    lark = lark_parser()
    parser = lark.parse_interactive(prefix)
    seen: list[str] = []
    try:
        for token in parser.iter_parse():
            if control.stopped:
                return [], seen
            seen.append(str(token))
    except UnexpectedInput:
        return [], seen
    words = set()
    for name in parser.accepts() - {"$END"}:
        pattern = lark.get_terminal(name).pattern
        if name in _TOKEN_WORDS:
            words.add(_TOKEN_WORDS[name])
        elif pattern.type == "str" and pattern.value not in _UNSUPPORTED:
            words.add(f"'{pattern.value}'")
    return sorted(words, key=lambda word: (word.startswith("'"), word)), seen
