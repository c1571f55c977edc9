"""Counts how many of Z3's refutations of ground clauses become checked proofs.

    python benchmarks/ground_refutations.py why3-tfa-dev tptp-tfa-dev [--work 400000]

It runs one strategy of instantiation, with a limit on its work, so the counts always repeat.
"""

import argparse
import contextlib
import math
from collections import Counter
from functools import partial
from pathlib import Path

from hammer import _prover
from hammer.base.threads import on_large_stack
from hammer.errors import InputError
from hammer.reading import read_file
from hammer.search.engines.instantiation import Instantiation
from hammer.search.engines.interface import Limits
from hammer.search.engines.judge import judge
from hammer.search.prepared_problem import PreparedProblem
from hammer.strategies.catalog import load_strategy
from hammer.strategies.strategy import Strategy


def attempt(path: Path, strategy: Strategy, work: int) -> str:
    problem, control = read_file(path), _prover.Control(math.inf)
    engine = Instantiation(PreparedProblem(problem), strategy, None, control)
    evidence = engine.run(Limits(work)).evidence
    if evidence and judge(problem, evidence, control).result.proved:
        return "checked" if engine.ground_refuted else "checked without Z3"
    return "lost" if engine.ground_refuted else "open"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--strategy", default="instantiation:match")
    parser.add_argument("--work", type=int, default=400_000)
    arguments = parser.parse_args()
    strategy = load_strategy(arguments.strategy)
    for folder in arguments.folders:
        counts: Counter[str] = Counter()
        for path in sorted(folder.glob("*.p")):
            outcome = "unreadable"
            with contextlib.suppress(InputError):
                outcome = on_large_stack(partial(attempt, path, strategy, arguments.work))
            counts[outcome] += 1
            if outcome == "lost":
                print(f"no proof was made of Z3's refutation of {path}")
        print(f"{folder.name}: {', '.join(f'{n} {outcome}' for outcome, n in counts.items())}")


if __name__ == "__main__":
    main()
