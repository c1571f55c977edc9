"""The tokens of all TPTP languages. A token is its text, and its first character tells its kind."""

import re
from collections.abc import Callable, Iterator

from hammer.checker.logic import Invalid

Poll = Callable[[], None]

# Viewers disagree on whether a lone carriage return ends a line, so only blanks may follow one.
LINE_COMMENT = rb"%[^\r\n]*+[ \t\r\f]*+(?:\n|\Z)"
BLOCK_COMMENT = rb"/\*(?s:.*?)\*/"
QUOTED = rb"""'(?:[^\0-\x1f\x7f'\\]++|\\['\\])+'|"(?:[^\0-\x1f\x7f"\\]++|\\["\\])*\""""
_NUMBER = rb"[+-]?\d+(?:/\d+|(?:\.\d+)?(?:[Ee][+-]?\d+)?)"
# In both patterns, group 1 is a token. The second is compiled on first use, for a quick start.
_BLANK_OR_WORD = re.compile(rb"[ \t\r\n\f]+|%b|(\${0,2}[a-z]\w*|`?[A-Z]\w*)" % LINE_COMMENT)
_BLOCK_OR_LITERAL = rb"%b|(%b|%b)" % (BLOCK_COMMENT, QUOTED, _NUMBER)
_STARTS_BLOCK_OR_LITERAL = b"/'\"+-0123456789"

_FIRST_ORDER_SIGNS = b"( ) [ ] , . : ~ & | => <= <=> <~> ~| ~& ! ? = != * > - /"
_HIGHER_ORDER_SIGNS = b"^ @ !> ?* !! ?? @+ @- @@+ @@- @= + << := == -->"
_NON_CLASSICAL_SIGNS = b"{ } # < [.] <.> {.} (.)"
_SIGNS = frozenset(
    b" ".join((_FIRST_ORDER_SIGNS, _HIGHER_ORDER_SIGNS, _NON_CLASSICAL_SIGNS)).split()
)

END = ""  # Stands for the token after the last one.


def scan(data: bytes, offset: int) -> tuple[bytes | None, int]:
    """The longest token at the offset, or None for blanks or a comment, and where it ends."""
    if data[offset] in _STARTS_BLOCK_OR_LITERAL:
        found = re.compile(_BLOCK_OR_LITERAL).match(data, offset)
    else:
        found = _BLANK_OR_WORD.match(data, offset)
    if found:
        return found[1], found.end()
    sign = data[offset : offset + 3]
    if sign[:1] == b"%":
        raise Invalid("text follows a lone carriage return in a % comment")
    if sign[:2] == b"/*":
        raise Invalid("a comment is never closed")
    while sign:
        if sign in _SIGNS:
            return sign, offset + len(sign)
        sign = sign[:-1]
    raise Invalid(f"no token starts at {data[offset : offset + 20]!r}")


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
            if self._count & 1023 == 1:  # The first too, as short statements may be many.
                self._poll()
            self.offset = self._end
            token, self._end = scan(self._data, self.offset)
            if token:
                self.ahead = token.decode(errors="replace")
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
    return token[:1].islower() or token[:1] in ("'", "`")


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
