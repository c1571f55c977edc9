"""What a run learns from: problem files, what a daemon has kept, and the wins in a tuner's log."""

import contextlib
import hashlib
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice
from pathlib import Path
from typing import Self

from hammer.errors import InputError
from hammer.runs.problems import draw, find_problems, name_hash
from hammer.runs.tuning_log import read_wins
from hammer.search.request import Request
from hammer.store.proofs import is_store, read_store
from hammer.store.state import is_state, read_state
from hammer.strategies.catalog import shipped_schedule
from hammer.training.run import History, digest

STORED = "problems"  # Inside a run's folder.
REPLAY_SECONDS = 60.0  # A win is limited by its work. This only ends a replay that went astray.
REPLAY_SLACK = 3  # Another version of hammer may count the same search's work differently.
_BY_THEOREM = " by theorem"


@dataclass(frozen=True)
class ProblemFile:
    path: Path

    @cached_property
    def identity(self) -> str:
        return digest(self.path.name, hashlib.sha256(self.path.read_bytes()).hexdigest())


@dataclass(frozen=True)
class Replay:
    problem: ProblemFile
    request: Request


@dataclass(frozen=True)
class Holdout:
    """A file's name decides, so a theorem is on the same side in every set, encoding and run."""

    share: float = 0.1
    fold: tuple[int, int] | None = None  # In place of the share: the K-th of N parts.
    by_theorem: bool = True  # Or else each file name is drawn by itself.

    def __contains__(self, file_name: str) -> bool:
        if self.fold:
            return int(draw(file_name, "fold", self.by_theorem) * self.fold[1]) + 1 == self.fold[0]
        return draw(file_name, "holdout", self.by_theorem) < self.share

    def __str__(self) -> str:
        part = "fold {}/{}".format(*self.fold) if self.fold else f"{self.share:g}"
        return part + _BY_THEOREM * self.by_theorem

    def as_begun(self, run: History) -> Self:
        """Returns it with the way of drawing that the run began with, if it has begun."""
        return replace(self, by_theorem=run.fixed.get("holdout", str(self)).endswith(_BY_THEOREM))


def warn(message: str) -> None:
    print(f"hammer: {message}", file=sys.stderr)


def gather(paths: Sequence[Path], run: Path) -> tuple[list[Path], list[Replay]]:
    """Returns the problem files, and replays of the proofs in stores and states.

    The problems of those are written to files in the run's folder.
    """
    kept = [path for path in paths if _is_a_daemons(path)]
    files = find_problems(path for path in paths if path not in kept)
    replays = []
    for key, problem, strategy, model in (each for path in kept for each in _kept_problems(path)):
        file = (run / STORED / f"{key}.p").absolute()
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(problem.encode())
        files.append(file)
        if strategy is not None:
            with contextlib.suppress(InputError):  # Its strategy was the client's own.
                schedule = shipped_schedule(strategy)
                request = Request(strategy=schedule, guidance=None if model else "none")
                replays.append(Replay(ProblemFile(file), request))
    return files, replays


def tuner_wins(log: Path, per_problem: int) -> Iterator[Replay]:
    """Yields the quickest `per_problem` proofs of each problem in a tuning log, or all for 0.

    Only saturation leaves examples, so the wins of other engines are passed over.
    """
    saturations = (win for win in read_wins(log) if win.strategy["engine"] == "saturation")
    for path, wins in groupby(saturations, key=lambda win: win.problem):
        for problem in readable([path]):
            for win in islice(wins, per_problem or None):
                work = REPLAY_SLACK * (win.work + 1000)
                yield Replay(
                    problem, Request(REPLAY_SECONDS, strategy=win.strategy, work_limit=work)
                )


def shuffled(paths: Iterable[Path]) -> list[Path]:
    """Sorts as `--sample` does, so that what an interrupted run has done is a fair sample too."""
    return sorted(paths, key=lambda path: name_hash(path, "sample"))


def readable(paths: Iterable[Path]) -> list[ProblemFile]:
    """Returns the files that can be read, with a warning for each other.

    Copies of a file count once.
    """
    problems = {}
    for problem in map(ProblemFile, paths):
        try:
            problems[problem.identity] = problem
        except OSError as error:
            warn(f"skipping {problem.path}: {error.strerror}")
    return list(problems.values())


def _is_a_daemons(path: Path) -> bool:
    try:
        return is_store(path) or is_state(path)
    except OSError:
        return False


def _kept_problems(path: Path) -> Iterator[tuple[str, str, str | None, str]]:
    """Yields each problem's key and text, and the strategy and model of any proof."""
    if not is_state(path):
        yield from ((x.key, x.problem, x.strategy, x.model) for x in read_store(path))
        return
    for each in read_state(path):
        if each.result.proved:
            yield each.key, each.problem, each.result.strategy, each.result.model
        elif not each.result.checked:  # One with a countermodel can never be proved.
            yield each.key, each.problem, None, ""
