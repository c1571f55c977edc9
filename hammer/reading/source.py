"""A text with its name, as clean UTF-8, and the way from a byte offset to a place people can find."""

from pathlib import Path
from typing import NamedTuple

from hammer.errors import InputError, Location

SIZE_LIMIT = 256 << 20
_CONTEXT = 60  # Characters quoted on each side of a fault: real lines reach 700 KB.


class Source(NamedTuple):
    name: str
    data: bytes
    path: Path | None = None

    @classmethod
    def of(cls, name: str, text: str | bytes, path: Path | None = None) -> "Source":
        """Bytes that are not UTF-8 become U+FFFD, which the reader allows in comments alone."""
        name = name.encode(errors="replace").decode()
        data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
        if len(data) > SIZE_LIMIT:
            raise InputError(f"{name} is over the limit of {SIZE_LIMIT >> 20} MB")
        return cls(name, data.decode("utf-8-sig", "replace").encode(), path)

    @classmethod
    def load(cls, path: Path, name: str | None = None) -> "Source":
        name = name or str(path)
        data = bytearray()
        try:
            # By pieces, since a pipe or a device has no size and may have no end.
            with path.open("rb") as file:
                if path.stat().st_size > SIZE_LIMIT:
                    raise InputError(f"{name} is over the limit of {SIZE_LIMIT >> 20} MB")
                while len(data) <= SIZE_LIMIT and (piece := file.read(1 << 20)):
                    data += piece
        except OSError as error:
            raise InputError(f"cannot read {name}: {error.strerror}") from None
        return cls.of(name, bytes(data), path)

    def locate(self, offset: int) -> Location:
        start = self.data.rfind(b"\n", 0, offset) + 1
        before = self.data[start:offset].decode()
        rest = self.data[offset : offset + 4 * _CONTEXT + 4].decode(errors="ignore")
        after = rest.partition("\n")[0].rstrip()
        left = before if len(before) <= _CONTEXT else "..." + before[-_CONTEXT:]
        right = after if len(after) <= _CONTEXT else after[:_CONTEXT] + "..."
        shown = "".join(sign if sign.isprintable() else " " for sign in left + right)
        excerpt = f"  {shown}\n  {' ' * len(left)}^"
        return Location(self.name, self.data.count(b"\n", 0, offset) + 1, len(before) + 1, excerpt)
