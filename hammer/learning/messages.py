"""What a daemon and its learner say to each other. The learner speaks, and the daemon answers.

Only the daemon opens the state: a learner that was paused with a lock on it would stop all writing.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from hammer.base.result import Result
from hammer.store.learned_models import Training


class Orders(NamedTuple):
    """The daemon's first message."""

    scratch: Path  # An empty folder, which the learner removes when the daemon has gone.
    most_bytes: int  # Of the problems that it holds there.
    jobs: int
    most_seconds: float  # Of one attempt.
    memory_limit: int  # Likewise.


class ListProblems(NamedTuple):
    """The answer is a `ProblemRow` for each, the latest first."""

    most: int


class FetchProblem(NamedTuple):
    """The answer is its text, or None if it has been forgotten."""

    key: str


class ListModels(NamedTuple):
    """The answer has the folder of each model in use, by its number, the latest first."""


class AwaitProblems(NamedTuple):
    """It is answered once a problem has been stored since the last list."""


class Activity(NamedTuple):
    text: str


class Proved(NamedTuple):
    key: str
    result: Result


class Retried(NamedTuple):
    key: str
    time_limit: float


class Trained(NamedTuple):
    """The answer is the number of the model, or None if it is not adopted."""

    training: Training
    keys: Sequence[str]  # The problems of that library.
    archive: bytes = b""  # A zip file of the candidate's folder, if it has passed the gate.
    replaces: int | None = None  # The number of a model.


class Trouble(NamedTuple):
    text: str


Question: TypeAlias = ListProblems | FetchProblem | ListModels | AwaitProblems
Message: TypeAlias = Question | Activity | Proved | Retried | Trained | Trouble
