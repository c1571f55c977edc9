"""One `hammer bench` command: it runs the solvers, and writes their rows and the plot."""

import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from hammer.bench.run import ERROR, FORMAT, KIND, Bench
from hammer.bench.solvers import Solver
from hammer.bench.summary import summary, write_plot, write_rows
from hammer.errors import InputError
from hammer.runs.journal import Journal
from hammer.runs.open_pool import open_pool

JOURNAL = "journal.jsonl"
ROWS = "results.tsv"
PLOT_SUFFIXES = (".svg", ".png", ".pdf")


@dataclass(frozen=True)
class BenchCommand:
    """Each field but the first two is the flag of that name."""

    solvers: Mapping[str, Solver]  # By label.
    problems: Sequence[Path]
    union: bool
    out: Path | None
    plot: Path | None
    jobs: int
    ray: str | None


def compare(command: BenchCommand, report: Callable[[str], None]) -> bool:
    """Returns False if some run failed through an error of Hammer's own."""
    if command.plot and command.plot.suffix not in PLOT_SUFFIXES:
        raise InputError(f"--plot takes a file that ends in {', '.join(PLOT_SUFFIXES)}")
    bench = Bench(command.solvers, command.problems)
    with (
        tempfile.TemporaryDirectory() as scratch,
        Journal(Path(command.out or scratch, JOURNAL), KIND, FORMAT) as journal,
        open_pool(command.jobs, command.ray) as pool,
    ):
        runs = bench.run(journal, pool, command.union, lambda x: tqdm.write(x, file=sys.stderr))
        for _ in tqdm(runs, total=len(bench.problems) * len(bench.rows), unit="run", disable=None):
            pass
    report(summary(bench, command.union))
    if command.out:
        write_rows(bench, command.out / ROWS)
    if command.plot:
        command.plot.parent.mkdir(parents=True, exist_ok=True)
        write_plot(bench, command.plot)
    return all(row.status != ERROR for rows in bench.rows.values() for row in rows.values())
