"""The tokens of all TPTP languages. A token is its text, and its first character tells its kind."""

import re
from collections.abc import Callable, Iterator

from hammer.checker.logic import Invalid

Poll = Callable[[], None]

# Viewers disagree on whether a lone carriage return ends a line, so only blanks may follow one.
COMMENT = rb"%[^\r\n]*+[ \t\r\f]*+(?:\n|\Z)|/\*(?s:.*?)\*/"
QUOTED = rb"""'(?:[^\0-\x1f\x7f'\\]++|\\['\\])+'|"(?:[^\0-\x1f\x7f"\\]++|\\["\\])*\""""
_WORD = rb"\${0,2}[a-z]\w*|[A-Z]\w*"
_NUMBER = rb"[+-]?\d+(?:/\d+|(?:\.\d+)?(?:[Ee][+-]?\d+)?)"
_LONG_SIGN = rb"<[=~.]>|-->|@@[+-]|\[\.]|\{\.}|\(\.\)|[<!:=@]=|[=!]>|~[|&]|\?[?*]|!!|<<|@[+-]"
_SHORT_SIGN = rb"[][(){},.:~&|!?=<>*+@^#-]|/(?!\*)"
# Group 1 is absent from blanks and comments.
_TOKEN = re.compile(
    rb"[ \t\r\n\f]+|%b|(%b)"
    % (COMMENT, b"|".join((_WORD, QUOTED, _NUMBER, _LONG_SIGN, _SHORT_SIGN)))
)

END = ""  # Stands for the token after the last one.


def scan(data: bytes, offset: int) -> re.Match[bytes]:
    """The token, comment or run of blanks that starts at the offset."""
    found = _TOKEN.match(data, offset)
    if found is None:
        if data.startswith(b"%", offset):
            raise Invalid("text follows a lone carriage return in a % comment")
        if data.startswith(b"/*", offset):
            raise Invalid("a comment is never closed")
        raise Invalid(f"no token starts at {data[offset : offset + 20]!r}")
    return found


class Tokens:
    """A cursor over the tokens of a text. `ahead` is the next token, and `offset` is its start."""

    def __init__(self, data: bytes, offset: int, poll: Poll) -> None:
        self._data, self._poll = data, poll
        self._end = self.offset = offset
        self._count = 0
        self.ahead = END
        self.take()

    def __iter__(self) -> Iterator[str]:
        return iter(self.take, END)

    def take(self) -> str:
        taken, self.ahead = self.ahead, END
        while self._end < len(self._data):
            self._count += 1
            if not self._count & 1023:
                self._poll()
            found = scan(self._data, self._end)
            self.offset, self._end = found.span()
            if found[1]:
                self.ahead = found[1].decode(errors="replace")
                break
        return taken

    def accept(self, token: str) -> bool:
        """Takes the next token only if it is this one."""
        return self.ahead == token and self.take() == token

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.unexpected(f"'{token}'")

    def word(self) -> str:
        """Takes a name, and gives its one spelling: with quotes only where it needs them."""
        if not is_word(self.ahead):
            raise self.unexpected("a name")
        return spelling(self.take())

    def unexpected(self, wanted: str) -> Invalid:
        found = f"'{self.ahead[:60]}'" if self.ahead else "the end of the text"
        return Invalid(f"expected {wanted}, but found {found}")


def is_word(token: str) -> bool:
    return token[:1].islower() or token[:1] == "'"


def is_variable(token: str) -> bool:
    return token[:1].isupper()


def is_number(token: str) -> bool:
    return token.lstrip("+-")[:1].isdigit()


def spelling(token: str) -> str:
    """`'cat'` and `cat` are one name. Any other token is spelled as it is written."""
    # Bad bytes all decode to this character, which would make different names one.
    if "\ufffd" in token:
        raise Invalid("a name has bytes that are not UTF-8")
    inside = token[1:-1]
    needless = token[0] == "'" and inside.isascii() and inside.isidentifier()
    return inside if needless and inside[0].islower() else token
