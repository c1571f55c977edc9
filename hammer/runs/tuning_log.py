"""The tuner's log, which holds every strategy tried and every run. All else is computed from it.

Searches are counted in work, so a proof can be found again exactly, as `hammer train` does.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hammer.errors import InputError
from hammer.runs.journal import Journal, Record, read_journal
from hammer.runs.moved_files import MovedFiles
from hammer.strategies.strategy import Strategy
from hammer.strategies.strategy_file import parse_strategy, strategy_table

KIND = "hammer tune log"
FORMAT = 1
_FILES = ("problem", "model", "selector")  # The fields of a run that hold paths.


class Run(NamedTuple):
    strategy: int  # Its number in the log.
    problem: str  # An absolute path.
    outcome: str  # An engine's `Outcome`, or "disproved", or "failed".
    work: int
    setup: int  # CPU microseconds before the search: selecting, clausifying, building.
    search: int  # CPU microseconds of the search.
    model: str | None = None  # The folder that stood in for the strategy's own model.
    selector: str | None = None  # The same for its selector.

    @property
    def won(self) -> bool:
        return self.outcome == "refuted"


class Win(NamedTuple):
    problem: Path
    strategy: Strategy  # With the models that the run used.
    work: int


class Log(Journal):
    def __init__(
        self, path: Path, problems: Iterable[Path] = (), models: Mapping[str, str] | None = None
    ) -> None:
        """`problems` are today's. `models` has today's names for models' folders."""
        super().__init__(path, KIND, FORMAT)
        moved, names = MovedFiles(path, problems), models or {}

        def model_name(recorded: str) -> str:
            return names.get(found := moved.find(recorded), found)

        try:
            self.strategies, self.runs = _parse(path, self.records, moved, model_name)
        except InputError:
            self.close()
            raise
        self._numbers = {_identity(each): n for n, each in enumerate(self.strategies)}

    def knows(self, strategy: Strategy) -> bool:
        return _identity(strategy) in self._numbers

    def number(self, strategy: Strategy) -> int:
        """Returns the strategy's number, and adds it to the log if it is new."""
        identity = _identity(strategy)
        if identity not in self._numbers:
            number = self._numbers[identity] = len(self.strategies)
            self.strategies.append(replace(strategy, name=f"s{number}"))
            self.append({"strategy": number, "table": strategy_table(strategy)})
        return self._numbers[identity]

    def add(self, run: Run) -> None:
        self.runs.append(run)
        self.append(run._asdict())


def read_wins(path: Path) -> list[Win]:
    """Returns the runs that found a proof, sorted by problem and then quickest first."""
    moved = MovedFiles(path)
    strategies, runs = _parse(path, read_journal(path, KIND, FORMAT), moved, moved.find)
    return [
        Win(
            Path(run.problem),
            replace(strategies[run.strategy], model=run.model, selector=run.selector),
            run.work,
        )
        for run in sorted(runs, key=lambda run: (run.problem, run.work))
        if run.won
    ]


def _identity(strategy: Strategy) -> str:
    return json.dumps(strategy_table(strategy))


def _parse(
    path: Path, records: Iterable[Record], moved: MovedFiles, model_name: Callable[[str], str]
) -> tuple[list[Strategy], list[Run]]:
    strategies: list[Strategy] = []
    runs = []
    for line, record in enumerate(records, 2):
        if "table" in record:
            strategy = parse_strategy(record["table"], f"{path}: line {line}")
            strategy = strategy.relocated({name: model_name(name) for name in strategy.models})
            strategies.append(replace(strategy, name=f"s{len(strategies)}"))
        elif _is_run(record) and 0 <= record["strategy"] < len(strategies):
            files: Record = {key: moved.find(record[key]) for key in _FILES if record.get(key)}
            runs.append(Run(**record | files))
        else:
            raise InputError(f"{path}: line {line} is damaged")
    return strategies, runs


def _is_run(record: Record) -> bool:
    kinds = Run.__annotations__
    return record.keys() <= kinds.keys() and all(isinstance(record.get(k), kinds[k]) for k in kinds)
