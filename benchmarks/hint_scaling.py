"""What many hints cost a search: rate, matches and memory.

    python benchmarks/hint_scaling.py PROBLEMS --library FOLDER... --out DIR

Quick proofs of the library's problems, in the order of the folders, give the hints; a second run
reuses them. The searches are on problems that stay open, with all lists loaded. Rates are in CPU
time. `observe` repeats the search without hints clause for clause, so it shows the cost of matching
alone. Under `static` and `dynamic` the hints also steer, and the search is another one.
"""

import argparse
import math
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from hammer import _prover
from hammer.base.sat import SatSolver
from hammer.base.threads import on_large_stack
from hammer.guidance.watchlists.loading import HintLibrary, LoadedWatchlists
from hammer.guidance.watchlists.settings import WatchlistSettings
from hammer.proofs.propositional import find_core
from hammer.reading import read_file, read_text
from hammer.runs.problems import find_problems
from hammer.strategies.catalog import load_strategy
from hammer.strategies.strategy import Strategy
from hammer.training.sources import shuffled

SIZES = (1_000, 10_000, 100_000)  # Distinct clauses.
# The first keeps all hints apart.
SETTINGS = ("mode=observe any_skolem=false", "mode=observe", "mode=static", "mode=dynamic")
COLUMNS = ("Hints", "Proofs", "MB", "Load, s", "Setting", "Rate", "Share", "Least", "Matches", "µs")
PROOF_WORK = 5_000
HINTS_PER_PROOF = 30  # More than a proof adds, so that no size is overshot by much.
FOREVER = _prover.Control(math.inf)


class Sample(NamedTuple):
    refuted: bool
    rate: float  # Generated clauses a second.
    matches: int  # Summed over the lists.
    pace: float  # Microseconds for a unit of work.


def start(path: Path, strategy: Strategy, watch: LoadedWatchlists | None = None) -> _prover.Search:
    options = (watch.steer(strategy) if watch else strategy).native()
    clauses = _prover.Clausifier(read_file(path)).clauses(options, FOREVER)
    lists = watch.native if watch else None
    return _prover.Search(clauses, options, SatSolver(FOREVER), watchlists=lists)


def proofs(folders: Sequence[Path], strategy: Strategy) -> Iterator[_prover.Hints]:
    for path in (path for folder in folders for path in shuffled(find_problems([folder]))):
        search = start(path, strategy)
        if search.run(FOREVER, PROOF_WORK) == "refuted":
            core = find_core(search.propositional_clauses(), FOREVER)
            yield _prover.Hints.from_examples(path.stem, search.training_examples(core, 0), [])


def collect(folders: Sequence[Path], strategy: Strategy, files: dict[int, Path]) -> None:
    source, hints = proofs(folders, strategy), _prover.Hints.join([])
    for size, file in files.items():
        while (missing := size - hints.distinct_clauses) > 0:
            more = list(islice(source, 1 + missing // HINTS_PER_PROOF))
            if not more:
                raise SystemExit(f"the library gives only {hints.distinct_clauses} hints")
            hints = _prover.Hints.join([hints, *more])
        file.write_bytes(hints.to_bytes())


def index(hints: _prover.Hints, setting: str) -> LoadedWatchlists:
    return HintLibrary(hints, WatchlistSettings()).watch(read_text(""), setting.split(), FOREVER)


def footprint(file: Path) -> tuple[float, float]:
    """The MB and the seconds that loading and indexing take. Call it in a new process."""
    before, started = psutil.Process().memory_info().rss, time.process_time()
    hints = _prover.Hints(file.read_bytes())
    loaded = index(hints, SETTINGS[0])
    seconds, grown = time.process_time() - started, psutil.Process().memory_info().rss - before
    del loaded
    return grown / 2**20, seconds


def sample(
    path: Path, strategy: Strategy, watch: LoadedWatchlists | None, work: int, given: int
) -> Sample:
    search = start(path, strategy, watch)
    started = time.thread_time()
    refuted = search.run(FOREVER, work, given) == "refuted"
    seconds, counts = time.thread_time() - started, search.statistics()
    matches = sum(matched for matched, _ in search.watch_progress())
    return Sample(refuted, counts["generated"] / seconds, matches, 1e6 * seconds / counts["work"])


def open_problems(folder: Path, strategy: Strategy, work: int) -> Iterator[tuple[Path, int]]:
    """Each with the clauses that it processes in that work."""
    for path in shuffled(find_problems([folder])):
        search = start(path, strategy)
        if search.run(FOREVER, work) == "work_limit":
            yield path, search.statistics()["processed"]


def measure(arguments: argparse.Namespace) -> None:
    strategy = load_strategy(arguments.strategy)
    arguments.out.mkdir(parents=True, exist_ok=True)
    files = {size: arguments.out / f"hints-{size}.bin" for size in SIZES}
    if not all(file.exists() for file in files.values()):
        collect(arguments.library, strategy, files)
    found = open_problems(arguments.problems, strategy, arguments.work)
    problems = dict(islice(found, arguments.sample))
    most_work = 3 * arguments.work
    print(f"| {' | '.join(COLUMNS)} |\n{'| --- ' * len(COLUMNS)}|")
    for file in files.values():
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            megabytes, seconds = fresh.submit(footprint, file).result()
        hints = _prover.Hints(file.read_bytes())
        watches = [None, *(index(hints, setting) for setting in SETTINGS)]
        # The searches of one problem follow each other, as the machine's load drifts.
        rows = [
            [sample(path, strategy, watch, most_work, given) for watch in watches]
            for path, given in problems.items()
        ]
        for column, setting in enumerate(SETTINGS, 1):
            still_open = [row for row in rows if not row[column].refuted]
            _, rates, matches, paces = zip(*(row[column] for row in still_open), strict=True)
            shares = [row[column].rate / row[0].rate for row in still_open]
            print(
                f"| {hints.distinct_clauses:,} | {len(hints.names()):,} | {megabytes:.1f} "
                f"| {seconds:.2f} | `{setting}` | {median(rates):,.0f} | {median(shares):.2f} "
                f"| {min(shares):.2f} | {median(matches):,.0f} | {median(paces):.2f} |"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path)
    parser.add_argument("--library", type=Path, nargs="+", required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--strategy", default="complete")
    parser.add_argument("--sample", type=int, default=20, help="open problems to search")
    parser.add_argument("--work", type=int, default=1_000_000, help="of a search without hints")
    arguments = parser.parse_args()
    on_large_stack(lambda: measure(arguments))


if __name__ == "__main__":
    main()
