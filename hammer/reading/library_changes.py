"""A library as the list of changes that made it, and the premises that those leave.

The list is all that the daemon keeps, so going back to an earlier point only shortens it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from hammer.checker.logic import Invalid
from hammer.checker.reader.statements import Statement, split
from hammer.errors import InputError
from hammer.reading.names import shown, spell
from hammer.reading.premise_list import read_library
from hammer.reading.problems import Problem
from hammer.reading.source import clean


@dataclass(frozen=True, eq=False)
class Change:
    premises: tuple[str, ...]
    remove: tuple[str, ...] = ()  # Names of earlier formulas or declarations.
    replace: bool = False  # Whether earlier formulas that have the names of `premises` go too.

    @property
    def only_adds(self) -> bool:
        return not (self.remove or self.replace)

    def size(self) -> int:
        return sum(len(text.encode()) + 1 for text in (*self.premises, *self.remove))


def read_changes(changes: Sequence[Change], name: str) -> Problem:
    """Reads a whole library. An error in the last change is placed in that change's premises."""
    *earlier, last = remaining_premises(changes)
    if not earlier:
        return read_library(last, name)
    try:
        base = read_library([text for texts in earlier for text in texts], name)
    except InputError as error:
        place = error.location and error.location._replace(
            file=f"{error.location.file} of the library"
        )
        raise InputError(f"in what remains of the library, {error.message}", place) from None
    return read_library(last, name, base)


def remaining_premises(changes: Sequence[Change]) -> list[tuple[str, ...]]:
    """Returns for each change what the later ones have left of its premises.

    Raises `InputError` if the last change removes a name that is not there.
    """
    *earlier, last = changes
    remaining = [last.premises]
    later, latest = _Removals(), _Removals()
    latest.note(last)
    unmet = set(latest.removed)
    for change in reversed(earlier):
        if later or latest:
            texts = []
            for text in change.premises:
                found = _statements(text)
                kept = [each for each in found if not later.take(each)]
                unmet.difference_update(each.name for each in kept)
                kept = [each for each in kept if not latest.take(each)]
                texts += [text] if len(kept) == len(found) else _text_of(kept)
            remaining.append(tuple(texts))
        else:
            remaining.append(change.premises)
        later.note(change)
    if unmet:
        raise InputError(f"the library has no premise named {shown(min(unmet))}")
    return remaining[::-1]


@dataclass
class _Removals:
    """What some changes take from those before them."""

    removed: set[str] = field(default_factory=set)
    replaced: set[str] = field(default_factory=set)

    def __bool__(self) -> bool:
        return bool(self.removed or self.replaced)

    def note(self, change: Change) -> None:
        self.removed.update(map(_spelled, change.remove))
        for text in change.premises if change.replace else ():
            self.replaced.update(each.name for each in _statements(text) if _is_formula(each))

    def take(self, statement: Statement) -> bool:
        name = statement.name
        return name in self.removed or (name in self.replaced and _is_formula(statement))


def _statements(text: str) -> list[Statement]:
    try:
        return split(clean("a premise", text), lambda: None)
    except Invalid:
        return []  # So the text stays, and the reader says what is wrong with it.


def _is_formula(statement: Statement) -> bool:
    """A declaration is never replaced, since the formulas that use it would come before it."""
    return statement.role.partition("-")[0] != "type"


def _text_of(statements: Sequence[Statement]) -> list[str]:
    """Returns one text, or none if there are no statements."""
    data = b"\n".join(each.data[each.start : each.end] for each in statements)
    return [data.decode()] if data else []


def _spelled(name: str) -> str:
    """A name may be given as plain text, or as TPTP spells it."""
    if re.fullmatch(r"'[a-z][A-Za-z0-9_]*'", name):
        return name[1:-1]
    return name if re.fullmatch(r"'.+'|`[A-Z][A-Za-z0-9_]*", name) else spell(name)
