"""The peak memory and CPU time of one fit: `python benchmarks/training_memory.py RUN`.

RUN is a folder of `hammer train`. Its problems are repeated until there are enough examples, so
the rows are real, but a library of that size would have more columns, up to `max_columns`.
"""

import argparse
import math
import resource
import tempfile
from pathlib import Path

from hammer.guidance.training_settings import TrainingSettings
from hammer.training.clauses.dataset import Dataset
from hammer.training.clauses.fitting import fit
from hammer.training.report import fit_summary
from hammer.training.run import History, by_problem, shards_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("--examples", type=int, default=2_000_000)
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    arguments = parser.parse_args()
    settings = TrainingSettings().changed(arguments.set)
    problems = shards_of(by_problem(History.read(arguments.run).proofs()))
    problems *= math.ceil(arguments.examples / len(Dataset(problems, settings)))
    with tempfile.TemporaryDirectory() as scratch:
        print(fit_summary(fit(problems, [], settings, 1, Path(scratch))[1]))
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
