"""Runs solvers on problems. Every row goes into a journal, from which a rerun resumes."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from hammer.bench.solvers import PROVED, Row, Solver
from hammer.errors import InputError
from hammer.runs.journal import Journal
from hammer.runs.moved_files import MovedFiles
from hammer.runs.pool import Failure, Pool, Shipped

KIND = "hammer bench journal"
FORMAT = 1
ERROR = "Error"  # Hammer itself failed. The row is not kept, so a rerun tries again.


@dataclass(frozen=True)
class _Job:
    label: str
    path: Path
    solver: Solver
    problem: Shipped


class Bench:
    def __init__(self, solvers: Mapping[str, Solver], problems: Sequence[Path]) -> None:
        self.solvers, self.problems = solvers, problems
        self.rows: dict[str, dict[Path, Row]] = {label: {} for label in solvers}
        self._keys = {
            label: hashlib.sha256(json.dumps(each.identity()).encode()).hexdigest()[:16]
            for label, each in solvers.items()
        }

    def solved(self, label: str) -> set[Path]:
        return {path for path in self.rows[label] if self._solves(label, path)}

    def run(
        self, journal: Journal, pool: Pool, union: bool, warn: Callable[[str], None]
    ) -> Iterator[None]:
        """Yields once for each solver and problem.

        The solvers run one after another on each problem, so that a change of load affects all
        alike. For a `union`, each solver runs only on the problems that the earlier ones left open.
        """
        self._recall(journal)
        packed = {label: each.packed(pool) for label, each in self.solvers.items()}
        labels = list(packed)
        shipped: dict[Path, Shipped] = {}

        def job(label: str, path: Path) -> _Job:
            if path not in shipped:
                shipped[path] = pool.ship(path)
            return _Job(label, path, packed[label], shipped[path])

        closed: set[Path] = set()
        for group in [[label] for label in labels] if union else [labels]:
            pairs = [(label, path) for path in self.problems for label in group]
            due = [
                (a, path) for a, path in pairs if path not in self.rows[a] and path not in closed
            ]
            yield from [None] * (len(pairs) - len(due))
            for done, answer in pool.run(_run, (job(*pair) for pair in due)):
                if isinstance(answer, Failure):
                    warn(f"{done.label} on {done.path}: {answer.message}")
                    answer = Row(ERROR, 0.0)
                else:
                    place = {"key": self._keys[done.label], "problem": str(done.path)}
                    journal.append({**place, "label": done.label, "row": answer._asdict()})
                self.rows[done.label][done.path] = answer
                yield None
            closed = closed.union(*map(self.solved, group))

    def _solves(self, label: str, path: Path) -> bool:
        row = self.rows[label][path]
        return row.status in PROVED and row.seconds <= self.solvers[label].time_limit

    def _recall(self, journal: Journal) -> None:
        moved = MovedFiles(journal.path, self.problems)
        try:
            kept = {(r["key"], moved.find(r["problem"])): Row(**r["row"]) for r in journal.records}
        except (KeyError, TypeError):
            raise InputError(f"{journal.path} is damaged") from None
        for label, key in self._keys.items():
            for path in self.problems:
                if row := kept.get((key, str(path))):
                    self.rows[label][path] = row


def _run(job: _Job) -> Row:
    try:
        problem = job.problem.path()
    except InputError as error:  # Ray's pool reads a problem to ship it.
        return Row(error.status, 0.0)
    return job.solver.run(problem)
