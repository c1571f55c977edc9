"""The folder of a training run: a journal of all that was done, a shard per proof, and the models.

A shard is written before the journal's line that names it, and its name follows from the attempt.
So after a kill, an attempt either counts once or is made again.
"""

import hashlib
import json
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from hammer import _prover
from hammer.errors import InputError
from hammer.guidance.bundle import MANIFEST, RUN_MODELS, models_of_run
from hammer.runs.journal import Journal, Record, read_journal

KIND = "hammer train journal"
FORMAT = 1
JOURNAL = "journal.jsonl"
SHARDS = "shards"

# Beside the guidances none, solo and coop:
REPLAY = "replay"  # A proof found elsewhere, found again.
WATCH = "watch"  # ENIGMAWatch's second run, which records the proof state.
SHIPPED, TRAINED = "shipped", "trained"  # The two sides of the verdict. They leave no shards.


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:20]


class Stage(NamedTuple):
    series: str  # The strategy and its limits.
    loop: int  # The model that guides; 0 for none.
    mode: str


class Attempt(NamedTuple):
    series: str
    loop: int
    mode: str
    problem: str  # A digest of the file's name and content, so a file may move.
    file: str
    folder: str  # The name of the folder that holds the file.
    status: str
    proved: bool
    seconds: float
    work: int
    generated: int
    processed: int
    has_shard: bool = True  # If it is proved. Only saturation leaves examples to learn from.

    @property
    def stage(self) -> Stage:
        return Stage(self.series, self.loop, self.mode)


@dataclass(frozen=True)
class Proof:
    attempt: Attempt
    shard: Path

    def order(self) -> tuple[str, int, str]:
        """Sorts proofs by problem, and then quickest first."""
        return self.attempt.problem, self.attempt.work, self.shard.name


def by_problem(proofs: Iterable[Proof]) -> list[list[Proof]]:
    groups = groupby(sorted(proofs, key=Proof.order), key=lambda proof: proof.attempt.problem)
    return [list(group) for _, group in groups]


def shards_of(problems: Iterable[Iterable[Proof]]) -> list[list[Path]]:
    return [[proof.shard for proof in proofs] for proofs in problems]


class History:
    """What a run's journal says."""

    def __init__(self, folder: Path, records: Iterable[Record]) -> None:
        self.folder = folder
        self.fixed: dict[str, Any] = {}
        self.commands: list[str] = []
        self.labels: dict[str, str] = {}  # Of the series.
        self.attempts: dict[tuple[Stage, str], Attempt] = {}
        self.fits: dict[int, Record] = {}
        self._shards: dict[Attempt, Path] = {}  # A fit asks for each many times.
        for line, record in enumerate(records, 2):
            try:
                self._take(record)
            except (KeyError, TypeError):
                raise InputError(f"{folder / JOURNAL}: line {line} is damaged") from None
        # A proof whose shard was deleted has to be found again.
        present = set((folder / SHARDS).glob("*"))
        for key, attempt in list(self.attempts.items()):
            if attempt.proved and attempt.has_shard and self.shard_of(attempt) not in present:
                del self.attempts[key]

    @staticmethod
    def read(folder: Path) -> "History":
        if not (folder / JOURNAL).is_file():
            raise InputError(f"{folder} is not a folder of `hammer train`: it has no {JOURNAL}")
        return History(folder, read_journal(folder / JOURNAL, KIND, FORMAT))

    def model_folder(self, number: int) -> Path:
        return self.folder / RUN_MODELS / str(number)

    def shard_of(self, attempt: Attempt) -> Path:
        if attempt not in self._shards:
            name = f"{digest(*attempt.stage, attempt.problem)}.zip"
            self._shards[attempt] = self.folder / SHARDS / name
        return self._shards[attempt]

    def proofs(self) -> list[Proof]:
        attempts = (each for each in self.attempts.values() if each.proved and each.has_shard)
        return [Proof(each, self.shard_of(each)) for each in attempts]

    def require(self, wanted: Mapping[str, object]) -> None:
        if self.fixed.get("features", _prover.FEATURES_VERSION) != _prover.FEATURES_VERSION:
            raise InputError(f"{self.folder} has the examples of another version: start a new run")
        for name, value in wanted.items():
            if self.fixed.get(name, value) != value:
                raise InputError(
                    f"the run in {self.folder} has {name} {self.fixed[name]}, not {value}: "
                    "give the same again, or start a new run"
                )

    def _take(self, record: Record) -> None:
        if "command" in record:
            self.fixed = {"view": "plain", **record["fixed"]}
            if record["command"] not in self.commands:
                self.commands.append(record["command"])
        elif "label" in record:
            self.labels[record["series"]] = record["label"]
        elif "model" in record:
            self.fits[record["model"]] = record
        else:
            attempt = Attempt(**record)
            self.attempts[attempt.stage, attempt.problem] = attempt


class Run(History):
    """A history that this process alone adds to, until `journal` is closed."""

    def __init__(self, folder: Path, journal: Journal) -> None:
        super().__init__(folder, journal.records)
        self._journal = journal
        for left_by_a_kill in folder.glob(".fit-*"):
            shutil.rmtree(left_by_a_kill)

    @property
    def latest(self) -> int:
        return max(models_of_run(self.folder), default=0)

    def add(self, record: Record) -> None:
        self._journal.append(record)
        self._take(record)

    def add_attempt(self, attempt: Attempt, shard: bytes | None) -> None:
        if shard is not None:
            (self.folder / SHARDS).mkdir(exist_ok=True)
            self.shard_of(attempt).write_bytes(shard)
        self.add(attempt._replace(has_shard=shard is not None)._asdict())


def open_journal(folder: Path) -> Journal:
    taken = folder.is_file() or (folder / RUN_MODELS).exists() or (folder / MANIFEST).exists()
    if taken and not (folder / JOURNAL).exists():
        raise InputError(f"{folder} exists and is not a folder of `hammer train`")
    return Journal(folder / JOURNAL, KIND, FORMAT)
