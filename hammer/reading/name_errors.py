"""Explains an error whose cause lies elsewhere: a missing or late declaration, or an earlier use.

The native reader keeps no places of names, so the texts are searched again.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hammer import _prover
from hammer.errors import Location
from hammer.reading.names import shown
from hammer.reading.source import Passage


class _Mention(NamedTuple):
    place: Location
    declares: bool


class Surroundings(NamedTuple):
    """What was read before an error, ending with the error's own text, and what was to follow."""

    before: Sequence[Passage]
    after: Iterable[Passage]


def explain_name(
    kind: str, message: str, name: str, offset: int, texts: Surroundings, control: _prover.Control
) -> str:
    """`kind` is an `InputErrorKind` of parsers/parser.hpp. Raises `_prover.Interrupted`."""
    if name[0].isupper():
        return (
            f"{message}. {shown(name)} is free here, so it has the type $i. Bind it, and put "
            "brackets round all that its quantifier should cover"
        )
    if name[0] == "$" or (kind == "default_type" and not (name[0].islower() or name[0] in "'`")):
        return message
    search = _Search(name, offset, texts, control)
    if kind == "clash":
        return _clash(message, name, search)
    if search.first(texts.before, only_declarations=True):
        return message
    if late := search.first(texts.after, only_declarations=True):
        return _too_late(name, late.place)
    if kind == "undeclared":
        return f"{message}. Declare it above its first use"
    return f"{shown(name)} is not declared, so its sorts are all $i: {message}"


def _clash(message: str, name: str, search: "_Search") -> str:
    earlier = search.first(search.texts.before, only_declarations=False)
    if earlier is None:
        return message
    if not earlier.declares and search.is_at_declaration():
        return (
            f"the declaration of {shown(name)} comes too late: its use at {earlier.place} gave it "
            "the default type. Move the declaration above that"
        )
    return f"{message} (it is {'declared' if earlier.declares else 'used'} at {earlier.place})"


def _too_late(name: str, declaration: Location) -> str:
    return (
        f"the declaration of {shown(name)} comes too late, at {declaration}. "
        "Move it above the first use"
    )


class _Search(NamedTuple):
    name: str
    offset: int
    texts: Surroundings
    control: _prover.Control

    def first(self, passages: Iterable[Passage], only_declarations: bool) -> _Mention | None:
        """Leaves out the mention at which the error is."""
        own = self.texts.before[-1].source
        for source, begin, end in passages:
            if self.name.encode() in source.data:
                but = self.offset if source is own else None
                if found := _prover.find_mention(
                    source.data, self.name, begin, end, only_declarations, but, self.control
                ):
                    return _Mention(source.locate(found[0]), found[1])
        return None

    def is_at_declaration(self) -> bool:
        source, begin, end = self.texts.before[-1]
        found = _prover.find_mention(source.data, self.name, begin, end, True, None, self.control)
        return found is not None and found[0] == self.offset
