"""Shows that a change left the search as it was.

    python benchmarks/recorded_runs.py PROBLEMS... > before.jsonl
    python benchmarks/recorded_runs.py PROBLEMS... --against before.jsonl

Runs end by work, so their statuses, counts and proofs are the same on any machine, however busy.
Each problem gets the default schedule, and some of the shipped strategies in turn.
"""

import argparse
import hashlib
import itertools
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from hammer.errors import InputError
from hammer.runs.problems import find_problems, sample
from hammer.search.prove import prove
from hammer.search.request import Request
from hammer.strategies.catalog import shipped_schedule

SCHEDULES = ("base", "complete", "mzr02", "mizar", "mizar-large", "general", "unguided-large")
SCHEDULE_WORK = 200_000
STRATEGY_WORK = 30_000
STRATEGIES_PER_PROBLEM = 3


def record(problem: Path, strategy: str | None, work: int) -> dict[str, object]:
    row: dict[str, object] = {"problem": problem.name, "strategy": strategy}
    try:
        result = prove(problem, Request(time_limit=600, work_limit=work, strategy=strategy))
    except InputError as error:
        return row | {"status": error.status}
    counts = {name: getattr(result.statistics, name) for name in ("generated", "processed", "work")}
    proof = result.proof.replace(str(problem.parent), "")
    digest = hashlib.sha256(proof.encode()).hexdigest()[:16] if proof else ""
    return row | {"status": str(result.status), **counts, "proof": digest}


def runs(problems: Sequence[Path]) -> Iterator[dict[str, object]]:
    names = [piece.strategy.name for name in SCHEDULES for piece in shipped_schedule(name)]
    strategies = itertools.cycle(dict.fromkeys(names))
    for problem in problems:
        yield record(problem, None, SCHEDULE_WORK)
        for strategy in itertools.islice(strategies, STRATEGIES_PER_PROBLEM):
            yield record(problem, strategy, STRATEGY_WORK)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path, nargs="+", help="files, or folders of them")
    parser.add_argument("--sample", type=int, default=12, help="problems from each folder")
    parser.add_argument("--against", type=Path, help="print only what differs from this record")
    arguments = parser.parse_args()
    problems = [
        problem
        for place in arguments.problems
        for problem in sample(find_problems([place]), arguments.sample)
    ]
    if arguments.against is None:
        for row in runs(problems):
            print(json.dumps(row), flush=True)
        return 0
    before = [json.loads(line) for line in arguments.against.read_text().splitlines()]
    changed = [pair for pair in zip(before, runs(problems), strict=True) if pair[0] != pair[1]]
    for old, new in changed:
        print(f"- {json.dumps(old)}\n+ {json.dumps(new)}")
    print(f"{len(changed)} of {len(before)} runs differ")
    return 1 if changed else 0


if __name__ == "__main__":
    sys.exit(main())
