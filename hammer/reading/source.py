"""A text with its name, as clean UTF-8, and the way from a byte offset to a line and column."""

import codecs
import io
import os
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from hammer.errors import InputError, Location

SIZE_LIMIT = 256 << 20
_PIECE = 1 << 16
_CONTEXT = 60  # Characters quoted on each side of an error: real lines reach 700 KB.


def _check_size(name: str, size: int) -> None:
    if size > SIZE_LIMIT:
        raise InputError(f"{name} is over the limit of {SIZE_LIMIT >> 20} MB")


def clean(name: str, text: str | bytes) -> bytes:
    """Bytes that are not UTF-8 become U+FFFD, which the readers allow in comments alone."""
    data = text.encode("utf-8", "surrogatepass") if isinstance(text, str) else text
    _check_size(name, len(data))
    if not data.isascii():
        # By pieces, since a whole text may take four times its size, and hold up other threads.
        raw = io.BytesIO(data)
        raw.seek(len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0)
        pieces = codecs.iterdecode(iter(partial(raw.read, _PIECE), b""), "utf-8", "replace")
        data = b"".join([piece.encode() for piece in pieces])
    # In the grammar, a comment includes its line feed.
    return data + b"\n" if data.rfind(b"%") > data.rfind(b"\n") else data


class Source(NamedTuple):
    name: str
    data: bytes
    path: Path | None = None
    identity: tuple[int, int] | None = None  # Device and inode: a file has many paths.
    # Entries of a list, which `data` joins by line feeds. The name has `{}` for an entry's number.
    entries: Sequence[bytes] = ()
    first_entry: int = 0

    @classmethod
    def of(cls, name: str, text: str | bytes) -> "Source":
        name = name.encode(errors="replace").decode()
        return cls(name, clean(name, text))

    @classmethod
    def load(cls, path: Path, name: str | None = None) -> "Source":
        name = name or str(path)
        try:
            with path.open("rb") as file:
                status = os.fstat(file.fileno())
                _check_size(name, status.st_size)
                # By pieces, since a pipe or a device has no size and may have no end.
                pieces = iter(partial(file.read, _PIECE), b"")
                data = b"".join(islice(pieces, SIZE_LIMIT // _PIECE + 1))
        except OSError as error:
            raise InputError(f"cannot read {name}: {error.strerror}") from None
        except ValueError as error:
            raise InputError(f"cannot read {name}: {error}") from None
        return cls.of(name, data)._replace(path=path, identity=(status.st_dev, status.st_ino))

    def locate(self, offset: int) -> Location:
        for number, entry in enumerate(self.entries, self.first_entry):
            if offset <= len(entry):
                return Source(self.name.format(number), entry).locate(offset)
            offset -= len(entry) + 1
        start = self.data.rfind(b"\n", 0, offset) + 1
        before = self.data[start:offset].decode()
        rest = self.data[offset : offset + 4 * _CONTEXT + 4].decode(errors="ignore")
        after = rest.partition("\n")[0].rstrip()
        left = before if len(before) <= _CONTEXT else "..." + before[-_CONTEXT:]
        right = after if len(after) <= _CONTEXT else after[:_CONTEXT] + "..."
        shown = "".join(sign if sign.isprintable() else " " for sign in left + right)
        excerpt = f"  {shown}\n  {' ' * len(left)}^"
        return Location(self.name, self.data.count(b"\n", 0, offset) + 1, len(before) + 1, excerpt)


class Passage(NamedTuple):
    """The statements of a text that start within a range of bytes."""

    source: Source
    begin: int
    end: int

    @classmethod
    def whole(cls, source: Source) -> "Passage":
        return cls(source, 0, len(source.data))


class Origins:
    """The texts of a problem, by the native reader's numbers, and what it noted in them.

    One that is made from another shares its texts, of which a library has many.
    """

    def __init__(
        self, runs: Sequence[Sequence[Source]] = (), free_variables: Sequence[tuple[int, int]] = ()
    ) -> None:
        self._runs = runs
        self.count = sum(map(len, runs))
        self.free_variables = free_variables  # A text's number and an offset.

    def followed_by(
        self, sources: Sequence[Source], free_variables: Sequence[tuple[int, int]]
    ) -> "Origins":
        return Origins((*self._runs, sources), (*self.free_variables, *free_variables))

    def sources(self) -> Iterator[Source]:
        return chain.from_iterable(self._runs)

    def source(self, number: int) -> Source:
        return next(islice(self.sources(), number, None))
