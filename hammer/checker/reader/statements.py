"""Splits a text into its statements, in any TPTP language, without parsing a formula.

A statement runs to the bracket that closes its first one, and the full stop after that. Brackets
in quotes and comments do not count. Between statements there may be only blanks and comments.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from hammer.checker.logic import Invalid
from hammer.checker.reader.tokens import Poll, Tokens, is_number, scan, spelling

# How nearly every statement starts. To take each heading token by token would triple the time.
_USUAL_HEADING = re.compile(rb"([a-z]{3})\(([a-z]\w*|'[ -&(-[^-~]+'), *([a-z_]+),")
# Text in which no quote, comment or statement starts. The bound keeps polls frequent.
_PLAIN = re.compile(rb"""[^'"%/.]{0,65536}""")
_OPENING = ord("(")
_ALL_BUT_BRACKETS = bytes(range(256)).translate(None, b"()")


class Statement(NamedTuple):
    """`LANGUAGE(NAME, ROLE, ...).` An include has the language `include`, its file for a name,
    and no role."""

    language: str
    name: str
    role: str  # With its subrole, if it has one: `axiom-local`.
    data: bytes  # The whole text, of which the next three are offsets.
    start: int
    body: int  # What follows the heading: the formula, or the selection of an include.
    end: int

    def tokens(self, poll: Poll) -> Tokens:
        """From the body to the full stop."""
        return Tokens(self.data[self.body : self.end], 0, poll)


class Text:
    """The bytes of a file or a premise. `included` has the texts of its includes, by file name."""

    __slots__ = ("_statements", "data", "included")

    def __init__(self, data: bytes, included: Mapping[str, "Text"]) -> None:
        self.data, self.included = data, included
        self._statements: list[Statement] | None = None

    def statements(self, poll: Poll) -> list[Statement]:
        if self._statements is None:
            self._statements = split(self.data, poll)
        return self._statements


def split(data: bytes, poll: Poll) -> list[Statement]:
    """Raises `Invalid` unless it can account for all of the text."""
    statements = []
    offset = 0
    try:
        while offset < len(data):
            if usual := _USUAL_HEADING.match(data, offset):
                language, name, role = usual[1].decode(), usual[2].decode(), usual[3].decode()
                name = spelling(name) if name[0] == "'" else name
                body = usual.end()
            else:
                token, end = scan(data, offset)
                if token is None:
                    poll()
                    offset = end
                    continue
                language, name, role, body = _heading(Tokens(data, offset, poll))
            end = _end_of_statement(data, body, poll)
            statements.append(Statement(language, name, role, data, offset, body, end))
            offset = end + data.startswith(b"\n", end)
    except Invalid as error:
        line = data.count(b"\n", 0, offset) + 1
        raise Invalid(f"line {line}: {error}") from None
    return statements


def statement_name(tokens: Tokens) -> str:
    """Takes a word or an integer."""
    integer = is_number(tokens.ahead) and tokens.ahead.lstrip("+-").isdigit()
    return tokens.take() if integer else tokens.word()


def _heading(tokens: Tokens) -> tuple[str, str, str, int]:
    """The language, the name, the role, and the offset of what follows them."""
    language = _bare_word(tokens, "a statement")
    tokens.expect("(")
    if language == "include":
        return language, tokens.word(), "", tokens.offset
    name = statement_name(tokens)
    tokens.expect(",")
    role = _bare_word(tokens, "a role")
    if tokens.accept("-"):
        role += "-" + tokens.word()
    else:
        tokens.expect(",")
    return language, name, role, tokens.offset


def _bare_word(tokens: Tokens, wanted: str) -> str:
    if not tokens.ahead[:1].islower():
        raise tokens.unexpected(wanted)
    return tokens.take()


def _end_of_statement(data: bytes, offset: int, poll: Poll) -> int:
    """The offset after the full stop, from an offset inside the statement's outer brackets."""
    depth = 1
    while True:
        poll()
        plain = _PLAIN.match(data, offset)
        assert plain is not None  # It may be empty.
        for bracket in plain[0].translate(None, _ALL_BUT_BRACKETS):
            if depth == 0:
                raise Invalid("the statement lacks its full stop")
            depth += 1 if bracket == _OPENING else -1
        offset = plain.end()
        if depth == 0:
            break
        if offset == len(data):
            raise Invalid("the statement is never closed")
        if data[offset] in b"'\"%/.":
            _, offset = scan(data, offset)
    if not data.startswith(b").", offset - 1):
        tokens = Tokens(data, data.rindex(b")", 0, offset) + 1, poll)
        if tokens.ahead != ".":
            raise Invalid("the statement lacks its full stop")
        offset = tokens.offset
    return offset + 1
