"""What a model finder returns, and how it shares out its time."""

from collections.abc import Generator, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from hammer.checker.models.evaluation import Table
from hammer.checker.numbers import Number
from hammer.checker.typed.terms import Term, Type

T = TypeVar("T")
# A search that can be paused. It yields the work of a step, just before or after that step, and
# takes the same steps wherever it is paused.
Steps: TypeAlias = Generator[int, None, T]

MOST_ENTRIES = 30_000  # In all tables. More would take seconds to print and to check.


class Structure(NamedTuple):
    sizes: dict[Type, int]
    tables: dict[Term, Table]  # One with a numeric argument has only the entries that matter.
    definitions: Sequence[str] = ()  # Equations in TPTP, each of which uses only earlier ones.
    new_types: Sequence[Type] = ()  # Those that the problem does not declare.
    # Numbers at which what is said of all numbers fails, each with its type.
    witnesses: Sequence[tuple[Type, Number]] = ()
