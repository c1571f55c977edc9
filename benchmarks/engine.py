"""The engine's speed and memory beside E's, both under the papers' strategy S.

    python benchmarks/engine.py FLAGS_FILE PROBLEMS... [--sample N] [--memory-sample N]

FLAGS_FILE has E's flags for S, one a line. Only problems that both provers leave open count.
Speed is E's CPU time over ours, to the number of non-redundant processed clauses that E reaches in
2 s. Ours runs from opening the file, so it leaves out Python's start. Memory is the peak resident
size of the whole process after 30 s.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

from hammer import _prover
from hammer.base.threads import on_large_stack
from hammer.cli.arguments import add_problem_arguments, positive_int, problems_of
from hammer.reading import read_file
from hammer.search.engines.dispatch import start_engine
from hammer.search.engines.interface import Limits, Outcome
from hammer.search.prepared_problem import PreparedProblem
from hammer.strategies.catalog import load_strategy

STRATEGY = "mzr02"
PATIENCE_SECONDS = 600
STEP_WORK = 20_000


class Pace(NamedTuple):
    seconds: float
    processed: int  # Those that were not redundant.
    generated: int

    @property
    def rate(self) -> float:
        return self.generated / self.seconds


class Run(NamedTuple):
    output: str
    seconds: float
    megabytes: float

    @property
    def open(self) -> bool:
        return bool(re.search("SZS status (ResourceOut|Timeout|MemoryOut)", self.output))

    def count(self, label: str) -> int:
        return int(re.findall(rf"{label} *: (\d+)", self.output)[0])


def run(*command: str | Path) -> Run:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    if "SZS status" not in output:
        sys.exit(f"{command[0]} gave no status for {command[-1]}")
    return Run(output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def run_e(flags: list[str], problem: Path, seconds: int) -> Run:
    limit = f"--soft-cpu-limit={seconds}"
    return run("eprover", *flags, "-s", "--free-numbers", "--print-statistics", limit, problem)


def our_pace(problem: Path, target: Pace) -> Pace | None:
    """None if the search ends before it has both E's count and E's time."""
    return on_large_stack(lambda: _search_to(problem, target))


def _search_to(problem: Path, target: Pace) -> Pace | None:
    strategy, control = load_strategy(STRATEGY), _prover.Control(PATIENCE_SECONDS)
    started = time.process_time()
    engine = start_engine(PreparedProblem(read_file(problem)), strategy, None, control)
    while missing := target.processed - (counts := engine.counts()).processed:
        outcome = engine.run(Limits(given=counts.processed + missing)).outcome
        if outcome is Outcome.STOPPED:
            raise TimeoutError(f"{problem.name}: {missing} clauses short of E's count")
        if outcome is not Outcome.GIVEN_LIMIT:
            return None
    pace = Pace(time.process_time() - started, target.processed, counts.generated)
    while time.process_time() - started < target.seconds:
        if engine.run(Limits(engine.counts().work + STEP_WORK)).outcome is not Outcome.WORK_LIMIT:
            return None
    return pace


def compare_speed(flags: list[str], problems: list[Path], seconds: int) -> list[Path]:
    """Returns the problems that both left open."""
    paces: dict[Path, tuple[Pace, Pace]] = {}
    print(f"{'problem':32} processed   E s  our s   speed  E generated/s  our generated/s")
    # A fresh process for each, as E has. It also keeps this one small: children inherit its peak.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for problem in problems:
            e = run_e(flags, problem, seconds)
            if not e.open:
                continue
            theirs = Pace(e.seconds, e.count("further processing"), e.count("Generated clauses"))
            if theirs.generated and (ours := fresh.submit(our_pace, problem, theirs).result()):
                paces[problem] = theirs, ours
                print(
                    f"{problem.stem:32} {theirs.processed:9} {theirs.seconds:5.2f} "
                    f"{ours.seconds:6.2f} {theirs.seconds / ours.seconds:7.2f} "
                    f"{theirs.rate:14,.0f} {ours.rate:16,.0f}",
                    flush=True,
                )
    if not paces:
        sys.exit("no problem was left open by both")
    speed = geometric_mean(theirs.seconds / ours.seconds for theirs, ours in paces.values())
    e_rate, our_rate = (median(pair[side].rate for pair in paces.values()) for side in (0, 1))
    print(f"{len(paces)} of {len(problems)} open. Speed, geometric mean: {speed:.2f} times E's.")
    print(f"Generated clauses a second, median: E {e_rate:,.0f}, ours {our_rate:,.0f}.")
    return list(paces)


def peaks(flags: list[str], problem: Path, seconds: int) -> tuple[float, float] | None:
    options = (f"--strategy={STRATEGY}", f"--time-limit={seconds}")
    ours = run(sys.executable, "-m", "hammer", "prove", *options, problem)
    if not ours.open or not (e := run_e(flags, problem, seconds)).open:
        return None
    status = ours.output.split()[3]
    print(f"{problem.stem:32} {e.megabytes:6.0f} {ours.megabytes:7.0f}  {status}", flush=True)
    return e.megabytes, ours.megabytes


def compare_memory(flags: list[str], problems: list[Path], seconds: int, size: int) -> None:
    print(f"\n{'problem':32}   E MB  our MB  our status")
    pairs = list(islice(filter(None, (peaks(flags, each, seconds) for each in problems)), size))
    if not pairs:
        sys.exit(f"no problem was left open by both after {seconds} s")
    excess = [ours - theirs for theirs, ours in pairs]
    print(
        f"Peak memory after {seconds} s, ours less E's, on {len(pairs)} problems: "
        f"median {median(excess):+.0f} MB, worst {max(excess):+.0f} MB."
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    flag = parser.add_argument
    flag("flags", type=Path, metavar="FLAGS_FILE")
    add_problem_arguments(parser)
    flag("--seconds", type=positive_int, default=2, help="E's time for speed (default: 2)")
    flag("--memory-seconds", type=positive_int, default=30, help="(default: 30)")
    flag("--memory-sample", type=int, default=3, help="open problems; 0 for none (default: 3)")
    arguments = parser.parse_args()
    flags = arguments.flags.read_text(encoding="utf-8-sig").split()
    left_open = compare_speed(flags, problems_of(arguments), arguments.seconds)
    if arguments.memory_sample > 0:
        compare_memory(flags, left_open, arguments.memory_seconds, arguments.memory_sample)


if __name__ == "__main__":
    main()
