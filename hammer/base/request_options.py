"""The options of a request, each declared once with its type, default, range and help.

The flags, the validation, the gRPC codec, `hammer bench` and the manual all read this table. A test
holds the .proto and the signatures of `hammer.prove` and `Client.prove` to it.
"""

# ruff: noqa: RUF009 (`_option` returns a dataclass field)

import dataclasses
import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar, get_args

from hammer.base.cores import AUTO, MEGABYTES_PER_CORE, affordable_cores, usable_cores
from hammer.errors import InputError

Guidance: TypeAlias = Literal["none", "solo", "coop"]
GUIDANCES: tuple[Guidance, ...] = get_args(Guidance)

DEFAULT_TIME_LIMIT = 10.0
DEFAULT_MEMORY_LIMIT = 900
_HUGE = 2**32  # A bound from here up only keeps a number within the engine's integers.

# The classes of a loaded strategy and a loaded model belong to higher layers, which fill them in.
_Strategy = TypeVar("_Strategy")
_Model = TypeVar("_Model")


class RequestOption(NamedTuple):
    """One row of the table."""

    name: str
    default: Any
    kind: type  # The type of one value. A float must be positive and finite.
    help: str
    metavar: str = ""
    within: tuple[int, int] = (0, 2**62)  # The range of an int.
    choices: tuple[str, ...] = ()
    repeated: bool = False
    automatic: bool = False  # Whether "auto" may stand for a number.
    spelling: str = ""  # The flag, where it is not made from the name.
    public: bool = True  # Whether `hammer prove` and `hammer.prove` take it.
    remote: bool = False  # Whether a server takes it. A server must never open a path given in it.

    @property
    def flag(self) -> str:
        return self.spelling or "--" + self.name.replace("_", "-")

    @property
    def allowed(self) -> str:
        """The values that it takes, in words. It is empty if its type says it all."""
        if self.kind is int:
            least, most = self.within
            span = f", {least} or more" if most >= _HUGE else f" from {least} to {most}"
            return f"a whole number{span}" + f", or {AUTO}" * self.automatic
        return "a positive number" if self.kind is float else ", ".join(self.choices)

    def _allows(self, value: Any) -> bool:
        if self.automatic and value == AUTO:
            return True
        if self.kind is int:
            return isinstance(value, int) and self.within[0] <= value <= self.within[1]
        if self.kind is float:
            return bool(0 < value < math.inf)
        return not self.choices or value == self.default or value in self.choices

    def check(self, value: Any) -> None:
        if self.repeated and isinstance(value, str | os.PathLike):
            raise InputError(f"{self.name} is a list, even if it has one member")
        if not self._allows(value):
            most = self.within[1]
            huge = self.kind is int and isinstance(value, int) and value > most >= _HUGE
            allowed = f"at most {most:,}" if huge else self.allowed
            raise InputError(f"{self.name} = {value!r}; allowed: {allowed}")

    def converted(self, value: Any) -> Any:
        """Checks a Python caller's value, and gives any path in it the type of this option."""
        self.check(value)
        if self.repeated:
            return [self.kind(each) for each in value]
        return os.fspath(value) if self.kind is str and value is not None else value

    def words(self, value: Any) -> list[str]:
        """Returns the words of a command line that give it this value."""
        if value == self.default:
            return []
        if self.kind is bool:
            return [self.flag]
        return [f"{self.flag}={each}" for each in (value if self.repeated else [value])]


def _option(default: Any, kind: type, help_text: str, **columns: Any) -> Any:
    return dataclasses.field(default=default, metadata={"kind": kind, "help": help_text, **columns})


@dataclass(frozen=True)
class RequestOptions(Generic[_Strategy, _Model]):
    """The table. `hammer.search.request.Request` is this class with its two types filled in."""

    time_limit: float = _option(
        DEFAULT_TIME_LIMIT,
        float,
        "Wall-clock seconds for everything: reading, searching and checking.",
        metavar="S",
        remote=True,
    )
    memory_limit: int = _option(
        DEFAULT_MEMORY_LIMIT,
        int,
        "Megabytes for the whole attempt, over all cores.",
        metavar="MB",
        within=(1, 2**32),
        remote=True,
    )
    cores: int = _option(
        1,
        int,
        "How many slices run at a time. With auto, it is every core here, or every idle worker of "
        f"a server, as long as each gets {MEGABYTES_PER_CORE} MB of the memory limit.",
        metavar="N|auto",
        within=(1, 1024),
        automatic=True,
        remote=True,
    )
    given_limit: int = _option(
        0,
        int,
        "Stop after this many given clauses have been processed, over all slices. 0 sets no limit.",
        metavar="N",
        remote=True,
    )
    work_limit: int = _option(
        0,
        int,
        "Stop after this many units of work, of about a microsecond each. 0 sets no limit.",
        metavar="N",
        public=False,
    )
    strategy: str | _Strategy | None = _option(
        None,
        str,
        "A strategy or a schedule. By default, the shipped schedule that fits the problem runs.",
        metavar="NAME|FILE",
        remote=True,
    )
    guidance: Guidance | None = _option(
        None,
        str,
        "What selects given clauses: the strategy alone (none), the model alone (solo) or both "
        "(coop). By default, each strategy decides.",
        choices=GUIDANCES,
        remote=True,
    )
    model: str | _Model | None = _option(
        None,
        str,
        "A shipped model, or a folder from `hammer train`.",
        metavar="NAME|DIR",
        remote=True,
    )
    watchlists: Sequence[Path] = _option(
        (),
        Path,
        "Hints for the search: a proof, a file of clauses, or a folder of them.",
        metavar="PATH",
        repeated=True,
        spelling="--watchlist",
    )
    minimize: bool = _option(
        False, bool, "After the first proof, look for one with fewer premises.", remote=True
    )
    watch: Sequence[str] = _option(
        (),
        str,
        "Change a watchlist setting, such as mode, steering, neighbours or leave_one_out.",
        metavar="NAME=VALUE",
        repeated=True,
    )
    afresh: bool = _option(
        False, bool, "Search even if a daemon remembers a proof.", public=False, remote=True
    )

    def __post_init__(self) -> None:
        for option in REQUEST_OPTIONS.values():
            option.check(getattr(self, option.name))
        if not isinstance(self.cores, int):
            object.__setattr__(self, "cores", affordable_cores(usable_cores(), self.memory_limit))


REQUEST_OPTIONS = {
    field.name: RequestOption(field.name, field.default, **field.metadata)
    for field in dataclasses.fields(RequestOptions)
}
PUBLIC_OPTIONS = [option for option in REQUEST_OPTIONS.values() if option.public]
REMOTE_OPTIONS = [option for option in REQUEST_OPTIONS.values() if option.remote]
