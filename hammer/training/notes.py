"""A note is what one extra of a method keeps of one proof. See methods.py."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Note:
    problem: str  # The file's name without its suffix.
    content: bytes
