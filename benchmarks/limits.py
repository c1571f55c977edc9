"""Whether the limits hold on the problems of shapes.py: `python benchmarks/limits.py [SHAPE ...]`.

Each shape runs as a whole `hammer prove` at its size and at ten times that, which shows how time,
memory and the proof grow. The larger one then runs with time limits that strike at a quarter, a
half and three quarters of its run, and with a small memory limit. The exit code is 1 if an answer
is wrong or late, or a process passes its margin. It needs a quiet machine, for about four minutes.
"""

import argparse
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from shapes import SHAPES, Shape

from hammer.runs.journal import Journal

TIME_LIMIT = 5.0
MEMORY_LIMIT = 900
SMALL_MEMORY_LIMIT = 100
MOST_LATENESS = 0.3
MEMORY_MARGIN = 100  # Megabytes, as docs/reference/answers.md states.
ADDRESS_SPACE = 4 << 30  # It protects the machine if a limit fails.
UNDECIDED = ("Timeout", "MemoryOut", "ResourceOut", "GaveUp")


class Run(NamedTuple):
    status: str
    seconds: float
    megabytes: float  # The peak of the whole process.
    output: int  # Bytes.
    time_limit: float
    memory_limit: int


def prove(problem: Path, time_limit: float = TIME_LIMIT, memory_limit: int = MEMORY_LIMIT) -> Run:
    flags = [f"--time-limit={time_limit}", f"--memory-limit={memory_limit}"]
    with tempfile.TemporaryFile() as output:
        started = time.monotonic()
        process = subprocess.Popen(
            [sys.executable, "-m", "hammer", "prove", str(problem), *flags],
            stdout=output,
            stderr=subprocess.DEVNULL,
        )
        _, wait_status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - started
        process.returncode = os.waitstatus_to_exitcode(wait_status)
        size = output.seek(0, os.SEEK_END)
        output.seek(0)
        found = re.search(rb"SZS status (\w+)", output.readline())
    status = found[1].decode() if found else f"exit code {process.returncode}"
    return Run(status, seconds, usage.ru_maxrss / 1024, size, time_limit, memory_limit)


def written(folder: Path, pieces: Iterable[str]) -> Path:
    # Piece by piece, as a child starts with its parent's peak of memory.
    with (folder / "shape.p").open("w", encoding="utf-8") as file:
        file.writelines(pieces)
    return folder / "shape.p"


def measure(folder: Path, shape: Shape, scale: float, growth_only: bool) -> list[Run]:
    size = round(shape.size * scale)
    small = prove(written(folder, shape.write(size)))
    problem = written(folder, shape.write(10 * size))
    runs = [small, large := prove(problem)]
    if not growth_only:
        runs += [prove(problem, round(large.seconds * part, 2)) for part in (0.25, 0.5, 0.75)]
        if large.megabytes > SMALL_MEMORY_LIMIT:
            runs.append(prove(problem, memory_limit=SMALL_MEMORY_LIMIT))
    return runs


def report(name: str, runs: list[Run]) -> bool:
    """Prints the shape's row, and returns whether it kept to the limits."""
    small, large = runs[:2]
    late = max(0, *(run.seconds - run.time_limit for run in runs))
    over = max(0, *(run.megabytes - run.memory_limit for run in runs))
    wrong = {run.status for run in runs} - {SHAPES[name].answer, *UNDECIDED}
    faults = [*wrong, *["late"] * (late > MOST_LATENESS), *["over"] * (over > MEMORY_MARGIN)]
    cells = [
        name,
        " / ".join(dict.fromkeys((small.status, large.status))),
        f"{small.seconds:.2f} / {large.seconds:.2f}",
        f"{small.megabytes:.0f} / {large.megabytes:.0f}",
        f"{small.output / 1000:.0f} / {large.output / 1000:.0f}",
        f"{late:.2f}",
        f"{over:.0f}",
        ", ".join(faults),
    ]
    print(f"| {' | '.join(cells)} |", flush=True)
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=", ".join(SHAPES))
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies every size")
    parser.add_argument("--growth-only", action="store_true", help="run each size just once")
    parser.add_argument("--journal", type=Path, help="keeps the runs, and resumes from them")
    arguments = parser.parse_args()
    if unknown := set(arguments.shapes) - set(SHAPES):
        parser.error(f"there is no shape {min(unknown)}")
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
    print("| Shape | Answer | Seconds | MB | Output in KB | Seconds late | MB over | Faults |")
    print("|---" * 8 + "|")
    passed = True
    with (
        tempfile.TemporaryDirectory() as folder,
        Journal(arguments.journal or Path(folder, "journal"), "limits benchmark", 1) as journal,
    ):
        for name in arguments.shapes or SHAPES:
            key = [name, arguments.scale, arguments.growth_only]
            runs = [Run(*row) for x in journal.records if x["key"] == key for row in x["runs"]]
            if not runs:
                runs = measure(Path(folder), SHAPES[name], arguments.scale, arguments.growth_only)
                journal.append({"key": key, "runs": runs})
            passed &= report(name, runs)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
