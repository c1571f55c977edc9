"""What the daemon and a worker say to each other: pickles, each after its length.

They talk over a socket pair that nobody else holds. Times are of `time.monotonic`, which all the
processes of a machine share.
"""

import pickle
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from hammer.errors import InputError
from hammer.guidance.registry import ModelRegistry
from hammer.reading.library_changes import Change
from hammer.search.request import Request

LENGTH = struct.Struct("!Q")


def framed(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(data)) + data


@dataclass(frozen=True)
class ProveJob:
    """The strategy and the model of the request are a client's words, and not yet looked up."""

    name: str
    problem: str
    conjecture: str
    premises: tuple[str, ...]
    library_premises: tuple[str, ...] | None
    strategy_text: str
    request: Request
    default_model: Path | None = None  # The daemon's checked copy of it.

    @property
    def goal(self) -> str:
        """The text by which a later request for the same goal is recognised."""
        return self.problem or self.conjecture or "\n".join(self.premises)

    @property
    def may_include(self) -> bool:
        return any("include" in text for text in (self.problem, *self.premises, self.conjecture))


@dataclass(frozen=True)
class CheckJob:
    problem: str
    proof: str


@dataclass(frozen=True)
class CountJob:
    """Waits until the library has been read, and counts its premises.

    It also lists the names that the premises from number `first_new` on share with earlier ones.
    """

    first_new: int


Job: TypeAlias = ProveJob | CheckJob | CountJob

# From the daemon.


@dataclass(frozen=True)
class Setup:
    """The daemon's first message, with what the worker may read."""

    include_root: Path | None
    models: ModelRegistry
    storing: bool  # Whether proved problems are kept.
    storing_all: bool  # Whether the others are kept too.


@dataclass(frozen=True)
class Load:
    """Asks for a version of a library to be read. With a `base`, the one change only adds."""

    version: int
    base: int | None
    name: str
    changes: tuple[Change, ...]


@dataclass(frozen=True)
class Forget:
    version: int


@dataclass(frozen=True)
class Run:
    job: Job
    library: int | None
    deadline: float
    cores: int  # How many of the job's cores it may use at first.


@dataclass(frozen=True)
class Allow:
    """Changes how many of its cores the current job may use."""

    cores: int


@dataclass(frozen=True)
class Cancel:
    """Asks for the current job to stop, if there is one."""


# From a worker: its process id, and then for each `Run` one or more `Progress` and one `Done`.


@dataclass(frozen=True)
class Done:
    value: Any = None  # None if the job was stopped or has failed.
    input_error: InputError | None = None
    out_of_memory: bool = False
    failure: str = ""  # The traceback of an error of ours.
    cache_hits: int = 0
    cache_misses: int = 0
