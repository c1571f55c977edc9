"""Lark's own parser for the grammar. It reads proofs, and explains what the native reader refused."""

from functools import cache
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedInput

from hammer import _prover
from hammer.errors import TptpSyntaxError
from hammer.reading.source import Source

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
_CONNECTIVES = {"&", "|", "=>", "<=", "<=>", "<~>", "~|", "~&"}
# Legal, but of logics that we refuse: suggesting them would not help.
_UNSUPPORTED = {"thf", "tpi", ":=", "==", "-->", "<<", "{", "!>", "?*"}
_LONGEST_EXPLAINED = 1 << 20  # Bytes. Lark reads about half of that in a second.


@cache
def lark_parser() -> Lark:
    # The build installs the grammar beside the extension, which an editable install keeps apart.
    grammar = Path(_prover.__file__).with_name("tptp.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", maybe_placeholders=False)


def parse_tree(source: Source) -> Tree[Token]:
    """The tree of a whole text, with a child for each statement."""
    text = source.data.decode()
    try:
        return lark_parser().parse(text)
    except UnexpectedInput:
        # The native parser refuses the same text, and says which statement is to blame.
        try:
            _prover.syntax_items(source.data)
        except _prover.ReadingError as error:
            _, _, offset, statement = error.args
            raise explain(source, statement, offset, _prover.Control(float("inf"))) from None
        raise


def explain(
    source: Source, statement: int, offset: int, control: _prover.Control
) -> TptpSyntaxError:
    """The error for the token at `offset`, in the statement that starts at `statement`."""
    found = _prover.token_at(source.data, offset)
    location = source.locate(offset if offset < len(source.data) else len(source.data.rstrip()))
    if not found and (reason := _why_no_token(source.data[offset : offset + 4])):
        return TptpSyntaxError(reason, location)
    message = f"unexpected '{_shorten(found)}'" if found else "unexpected end of the text"
    if not found:
        message += f" in the formula that starts on line {source.locate(statement).line}"
    if offset - statement <= _LONGEST_EXPLAINED:
        expected = _expected_after(source.data[statement:offset].decode(), control)
        if expected:
            message += "; expected " + _enumerate(expected)
        if found in _CONNECTIVES and "')'" in expected and _follows_formula(expected):
            message += " (connectives have no precedence: add brackets)"
    return TptpSyntaxError(message, location)
