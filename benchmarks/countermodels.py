"""Measures what the default schedules' search for countermodels gains, and what it costs.

`gain` runs only the turns that the search gets within the first --work units of the default
schedule, so its counts do not depend on the machine. It checks each model again from its text, and
holds each verdict against the status in the problem's header.

`cost` takes the results.tsv of a default run of `hammer bench` on theorems. It runs the problems
that are open there again, under the same schedule without the turns. Those that are then proved are
what the turns cost.
"""

import argparse
import csv
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from hammer.bench.solvers import DISPROVED, PROVED
from hammer.errors import InputError
from hammer.proofs.verify import verify
from hammer.reading import Problem, read_file
from hammer.runs.journal import Journal, Record
from hammer.runs.problems import find_problems
from hammer.search.defaults import default_schedule
from hammer.search.plan import COUNTERMODELS, Plan, rounds
from hammer.search.prove import prove
from hammer.search.request import Request
from hammer.strategies.compact_file import compact_text
from hammer.strategies.strategy import Schedule

KNOWN_STATUS = re.compile(rb"^% Status *: (\w+)", re.MULTILINE)


def turns_within(problem: Problem, work: int) -> Schedule:
    slices = (piece for _, piece in rounds(Plan(Request()).schedule(problem), 1, set()))
    turns, spent = [], 0
    for piece in slices:
        if (spent := spent + piece.work) > work:
            break
        if piece.strategy.name.startswith(COUNTERMODELS):
            turns.append(piece)
    return Schedule(COUNTERMODELS, tuple(turns))


def attempt(path: Path, work: int) -> Record:
    try:
        problem = read_file(path)
    except InputError as error:
        return {"status": error.status, "checked": False}
    schedule, started = turns_within(problem, work), time.process_time()
    if not schedule.slices:
        return {"status": "NoTurn", "checked": False}
    limit = sum(piece.work for piece in schedule)
    result = prove(problem, Request(strategy=schedule, work_limit=limit, time_limit=30))
    seconds = time.process_time() - started
    if result.interpretation and not (verdict := verify(problem, result.interpretation)).valid:
        sys.exit(f"{path}: the printed model is invalid: {verdict.message}")
    known = (KNOWN_STATUS.findall(path.read_bytes()) or [b""])[0].decode()
    if (result.status.disproved and known in PROVED) or (result.proved and known in DISPROVED):
        sys.exit(f"{path}: {result.status} contradicts the header")
    spent = result.statistics
    return {"status": result.status, "checked": result.checked, "work": spent.work, "cpu": seconds}


def gain(arguments: argparse.Namespace) -> None:
    with Journal(arguments.journal, "countermodel gains", 1) as journal:
        records = {record["problem"]: record for record in journal.records}
        for path in find_problems(arguments.problems):
            if str(path) not in records:
                records[str(path)] = {"problem": str(path), **attempt(path, arguments.work)}
                journal.append(records[str(path)])
    counts = Counter((Path(x).parent.name, y["status"], y["checked"]) for x, y in records.items())
    for (folder, status, checked), count in sorted(counts.items()):
        print(f"{folder}\t{status}{' (checked)' * checked}\t{count}")


def cost(arguments: argparse.Namespace) -> None:
    with arguments.results.open(encoding="utf-8", newline="") as file:
        rows = [
            {key.removeprefix(f"{arguments.config} "): cell for key, cell in row.items()}
            for row in csv.DictReader(file, delimiter="\t")
        ]
    limit, proved, lost = arguments.time_limit, 0, []
    with Journal(arguments.results.with_name("without-turns.jsonl"), "turnless runs", 1) as journal:
        again = {record["problem"]: record["proved"] for record in journal.records}
        for row in rows:
            path = Path(row["problem"])
            if row["status"] in PROVED:
                proved += 1
            elif row["status"] == "Timeout":
                if row["problem"] not in again:
                    again[row["problem"]] = proved_without_turns(path, limit)
                    journal.append({"problem": row["problem"], "proved": again[row["problem"]]})
                lost += [path.name] * again[row["problem"]]
    print(f"{proved} proved with the turns, and {len(lost)} lost to them: {' '.join(lost)}")


def proved_without_turns(path: Path, limit: float) -> bool:
    """A schedule from a file gets no turns."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "default.toml"
        default = default_schedule(read_file(path), models=True)
        file.write_text(compact_text(default), encoding="utf-8")
        flags = ["--strategy", str(file), "--time-limit", str(limit)]
        command = [sys.executable, "-m", "hammer", "prove", str(path), *flags]
        return subprocess.run(command, capture_output=True, check=False).returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    gaining, costing = commands.add_parser("gain"), commands.add_parser("cost")
    gaining.add_argument("problems", nargs="+", type=Path)
    gaining.add_argument("--journal", type=Path, required=True)
    gaining.add_argument("--work", type=int, default=4_500_000)
    gaining.set_defaults(run=gain)
    costing.add_argument("results", type=Path)
    costing.add_argument("--config", default="default", help="the run's label in the results")
    costing.add_argument("--time-limit", type=float, default=5)
    costing.set_defaults(run=cost)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
