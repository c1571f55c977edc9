"""The cost of starting searches: `python benchmarks/clausifying.py [--sample N] FILE|FOLDER ...`.

For each argument it prints CPU milliseconds, the median over problems and the greatest:

    first slice   from the file to a search on all premises that has picked a clause
    clauses       selecting and clausifying, as the mean of 40 further slices of several widths
    search        building each of their searches, up to the first pick

With `--overrun` it gives how long after its time limit `prove` answers, by the clock, with limits
that fall within reading and clausifying.
"""

import argparse
import math
import statistics
import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from hammer import _prover
from hammer.base.request_options import DEFAULT_MEMORY_LIMIT
from hammer.base.sat import SatSolver
from hammer.base.threads import on_large_stack
from hammer.reading import read_file
from hammer.runs.problems import find_problems, sample
from hammer.search.prove import prove
from hammer.search.request import Request
from hammer.strategies.catalog import load_strategy
from hammer.strategies.strategy import Strategy, Value

SLICES = 40
SELECTIONS: list[dict[str, Value]] = [
    {"sine_tolerance": t, "sine_depth": d} for t in (1, 1.5, 3) for d in (2, 4, 0)
]
SELECTIONS += [{"premise_limit": 32}, {"premise_limit": 128}, {"premise_limit": 512}, {}]
FORMS: list[dict[str, Value]] = [{}, {"naming_threshold": 8}, {"unfold_definitions": True}]
CONTROL = _prover.Control(math.inf)
BASE = load_strategy("base")


def start(clausifier: _prover.Clausifier, changes: dict[str, Value]) -> tuple[float, float]:
    options = Strategy("", BASE.queues, {**BASE.options, **changes}).native()
    began = time.process_time()
    clauses = clausifier.clauses(options, CONTROL)
    made = time.process_time()
    search = _prover.Search(clauses, options, SatSolver(CONTROL), "none", None, None)
    search.run(CONTROL, 0, 1, DEFAULT_MEMORY_LIMIT << 20)
    return made - began, time.process_time() - made


def costs(path: Path) -> dict[str, float]:
    began = time.process_time()
    clausifier = _prover.Clausifier(read_file(path))
    start(clausifier, {"sine_tolerance": 0, "premise_limit": 0})
    first = time.process_time() - began
    slices = islice(zip(cycle(SELECTIONS), cycle(FORMS)), SLICES)
    parts = zip(*(start(clausifier, selection | form) for selection, form in slices), strict=True)
    clauses, search = map(statistics.mean, parts)
    return {"first slice": first, "clauses": clauses, "search": search}


def overrun(path: Path) -> dict[str, float]:
    """The limit doubles until a search has begun."""
    worst, limit = 0.0, 0.005
    while True:
        began = time.monotonic()
        result = prove(path, Request(limit, strategy=BASE))
        worst = max(worst, time.monotonic() - began - limit)
        if result.statistics.processed or result.status != "Timeout":
            return {"overrun": worst}
        limit *= 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="+", type=Path)
    parser.add_argument("--sample", type=int, default=20)
    parser.add_argument("--overrun", dest="measure", action="store_const", const=overrun)
    arguments = parser.parse_args()
    for source in arguments.problems:
        paths = sample(find_problems([source]), arguments.sample)
        rows = [on_large_stack(partial(arguments.measure or costs, path)) for path in paths]
        print(source.name)
        for name in rows[0]:
            values = [1000 * row[name] for row in rows]
            print(f"  {name:12}{statistics.median(values):8.1f}{max(values):8.1f}")


if __name__ == "__main__":
    main()
