"""CPU time from a file to its clauses: `python benchmarks/clausifying.py FILE|FOLDER ...`.

Prints the median problem and the slowest. No premise is left out.
"""

import argparse
import math
import time
from pathlib import Path

from hammer import _prover
from hammer.evaluation.problems import find_problems
from hammer.reading import read_file
from hammer.search.strategy import Queue, Strategy

OPTIONS = Strategy("all", (Queue("fifo"),), {"unfold_definitions": True}).native()


def measure(path: Path) -> tuple[float, str]:
    start = time.process_time()
    problem = read_file(path)
    read = time.process_time()
    clauses = _prover.Clausifier(problem).clauses(OPTIONS, _prover.Control(math.inf))
    end = time.process_time()
    return end - start, (
        f"{path.name}: {len(problem)} formulas read in {read - start:.3f} s, "
        f"{len(clauses)} clauses made in {end - read:.3f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="+", type=Path)
    rows = sorted(map(measure, find_problems(parser.parse_args().problems)))
    print(f"median   {rows[len(rows) // 2][1]}\nslowest  {rows[-1][1]}")


if __name__ == "__main__":
    main()
