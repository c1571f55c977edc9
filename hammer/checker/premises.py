"""What the checker must know of a problem. Whoever supplies it is trusted to have read it right."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from hammer.checker.logic import Expr

GOAL_ROLES = ("conjecture", "question")


class Premise(NamedTuple):
    name: str
    role: str
    file: str
    formula: Expr  # Closed.


class Premises(Protocol):
    """Formulas are built on demand, as a proof needs few of a large problem's."""

    def __getitem__(self, index: int) -> Premise: ...

    def named(self, name: str) -> Sequence[int]: ...

    def goals(self) -> Sequence[int]:
        """All the conjectures and questions, in order."""

    def mentions(self, symbol_name: str) -> bool:
        """Whether the name is in the signature of the whole problem."""
