"""Captures training problems: the goals of Why3's examples in FOF, as Why3 sends them to E.

    python benchmarks/capture_why3.py why3-fof-train --like why3-tf1-train --unlike why3*-dev

It takes the examples that one set of Why3's tasks names, less those that a test set names, and a
fixed sample of each one's goals. Files are named EXAMPLE__GOAL.p. A run takes seconds, and always
writes the same files. It needs Debian's why3 and why3-examples.
"""

import argparse
import re
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

from hammer.runs.problems import find_problems, sample

EXAMPLES = Path("/usr/share/doc/why3-examples/examples")


def examples_in(tasks: Iterable[Path]) -> set[str]:
    """Why3 names a task EXAMPLE-MODULE-GOAL.p."""
    return {task.name.partition("-")[0] for task in tasks}


def problem_name(task: Path) -> str:
    """Folds are drawn by what precedes a file name's first `__`, so no part may hold that."""
    example, _, goal = task.stem.partition("-")
    return "__".join(re.sub(r"[-_]+", "_", part).strip("_") for part in (example, goal)) + ".p"


def capture(source: Path, most: int, out: Path) -> int:
    with tempfile.TemporaryDirectory() as folder:
        command = ["why3", "prove", "-a", "split_vc", "-D", "eprover", "-o", folder, str(source)]
        subprocess.run(command, check=True)
        # Splitting leaves equal tasks, and some with nothing to prove.
        tasks = {task.read_bytes(): task for task in sorted(Path(folder).iterdir())}
        real = [task for text, task in tasks.items() if b"conjecture, $true)" not in text]
        chosen = sample(real, most)
        for task in chosen:
            problem = out / problem_name(task)
            problem.with_suffix(".partial").write_bytes(task.read_bytes())
            problem.with_suffix(".partial").replace(problem)
    return len(chosen)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder for the problems")
    parser.add_argument("--like", type=Path, required=True, help="a set that names the examples")
    parser.add_argument("--unlike", type=Path, nargs="+", required=True, help="the test sets")
    parser.add_argument("--per-example", type=int, default=15, help="the most goals of one")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    wanted = examples_in(find_problems([arguments.like]))
    for example in sorted(wanted - examples_in(find_problems(arguments.unlike))):
        count = capture(EXAMPLES / f"{example}.mlw", arguments.per_example, arguments.out)
        print(f"{example}: {count}", flush=True)


if __name__ == "__main__":
    main()
