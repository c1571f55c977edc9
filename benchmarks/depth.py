"""What more time and a second core add to the problems that are proved in 5 s.

    python benchmarks/depth.py SETS... --out DIR [--open 100] [--jobs 2] [flags of hammer prove]

Every problem gets 5 s on one core. A fixed sample of those that stay open then gets 30 s, and 5 s
on two cores, and each gain is scaled from the sample to all open problems. The sample also gets 5 s
on one core again, as a control: it shows how much of a gain is the machine's noise. A problem that
5 s proves is taken to be proved by the other runs too, since their first core does the same work.

It goes on from DIR, so it may be stopped at any time. Use a new DIR for a new build or new shipped
schedules. The first pass costs 5 core-seconds for each open problem, and the rest 45 for each
problem of the sample. To skip that pass, copy the journal of `hammer bench --time-limit 5` with the
same flags to DIR/first.jsonl.
"""

import argparse
import math
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hammer.bench.run import FORMAT, KIND, Bench
from hammer.bench.solvers import DISPROVED, HammerSolver
from hammer.cli.arguments import (
    add_problem_arguments,
    add_request_arguments,
    positive_float,
    positive_int,
    problems_of,
    request_of,
)
from hammer.runs.journal import Journal
from hammer.runs.open_pool import open_pool
from hammer.runs.problems import sample
from hammer.search.request import Request


def attempt(
    request: Request, problems: Sequence[Path], journal: Path, jobs: int
) -> tuple[set[Path], list[Path]]:
    """Returns the problems proved, and those left open."""
    bench = Bench({"hammer": HammerSolver(request, warm=False)}, problems)
    with Journal(journal, KIND, FORMAT) as kept, open_pool(jobs, None) as pool:
        for _ in bench.run(kept, pool, False, lambda text: print(text, file=sys.stderr)):
            pass
    proved, rows = bench.solved("hammer"), bench.rows["hammer"]
    return proved, [p for p in problems if p not in proved and rows[p].status not in DISPROVED]


def scaled(gained: int, tried: int, unproved: int, proved: int) -> str:
    """The error is the standard one of a sample that is drawn without replacement."""
    rate = gained / tried
    error = math.sqrt(rate * (1 - rate) / tried * (unproved - tried) / max(1, unproved - 1))
    scale = unproved / max(1, proved)
    return (
        f"{gained} of {tried} | {rate * unproved:.1f} | {rate * scale:+.1%} ± {error * scale:.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_problem_arguments(parser)
    add_request_arguments(parser)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--open", type=positive_int, default=100, help="the size of the sample")
    parser.add_argument("--long", type=positive_float, default=30, help="the longer time limit")
    parser.add_argument("--jobs", type=positive_int, default=1, help="the cores to use")
    arguments = parser.parse_args()
    short = replace(request_of(arguments), time_limit=arguments.time_limit or 5.0, cores=1)
    problems, out, jobs = problems_of(arguments), arguments.out, arguments.jobs
    proved, unproved = attempt(short, problems, out / "first.jsonl", jobs)
    print(
        f"{len(proved)} of {len(problems)} proved in {short.time_limit:g} s, {len(unproved)} open"
    )
    if not (chosen := sample(unproved, arguments.open)):
        return
    print("\n| Run | Proved in the sample | Scaled to all | Gain |\n|---|---|---|---|")
    for label, request in {
        "Two cores": replace(short, cores=2),
        f"{arguments.long:g} s": replace(short, time_limit=arguments.long),
        "The same again": short,
    }.items():
        gained, _ = attempt(request, chosen, out / "sample.jsonl", max(1, jobs // request.cores))
        figures = scaled(len(gained), len(chosen), len(unproved), len(proved))
        print(f"| {label} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
