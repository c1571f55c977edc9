"""What a benchmark shows: a table of counts, a row per problem, and a plot."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path
from statistics import geometric_mean

from hammer.bench.run import ERROR, Bench
from hammer.bench.solvers import DISPROVED, PROVED, Row
from hammer.runs.plot import plot_solved


def summary(bench: Bench, union: bool) -> str:
    """Returns the table of counts.

    Gains, losses and the ratio of processed clauses are relative to the first solver.
    """
    first = next(iter(bench.rows))
    baseline, so_far = bench.solved(first), set[Path]()
    columns = ["tried", "adds"] if union else ["solved", "gained", "lost", "processed"]
    table = [["", *columns, "union", "disproved", "errors"]]
    for label, rows in bench.rows.items():
        solved = bench.solved(label)
        cells: list[object]
        if union:
            cells = [len(rows.keys() - so_far), len(solved - so_far)]
        else:
            ratio = _processed_ratio(bench, label, first)
            cells = [len(solved), len(solved - baseline), len(baseline - solved), ratio]
        so_far |= solved
        disproved = sum(row.status in DISPROVED for row in rows.values())
        errors = sum(row.status.endswith(ERROR) for row in rows.values())
        table.append([label, *map(str, [*cells, len(so_far), disproved, errors])])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [
        "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for label, *cells in table
    ]
    disputed = [f"Verdicts disagree on {path}" for path in bench.problems if _disputed(bench, path)]
    return "\n".join([f"{len(bench.problems)} problems", *lines, *disputed])


def write_rows(bench: Bench, path: Path) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        heads = (f"{label} {field}" for label in bench.rows for field in Row._fields)
        file.write(_line(["problem", *heads]))
        for problem in bench.problems:
            cells: list[object] = [problem]
            for rows in bench.rows.values():
                row = rows.get(problem)
                cells += (
                    row._replace(seconds=round(row.seconds, 3)) if row else [""] * len(Row._fields)
                )
            file.write(_line(cells))


def _line(cells: Iterable[object]) -> str:
    """`csv` quotes a carriage return only if its lines end in one, which is then cut off."""
    line = io.StringIO()
    csv.writer(line, delimiter="\t").writerow(cells)
    return line.getvalue().removesuffix("\r\n") + "\n"


def write_plot(bench: Bench, path: Path) -> None:
    times = {
        label: [rows[problem].seconds for problem in bench.solved(label)]
        for label, rows in bench.rows.items()
    }
    plot_solved(times, max(each.time_limit for each in bench.solvers.values()), path)


def _processed_ratio(bench: Bench, label: str, first: str) -> str:
    """Returns the geometric mean over the problems that both solve."""
    both = bench.solved(label) & bench.solved(first)
    pairs = [(bench.rows[label][p].processed, bench.rows[first][p].processed) for p in both]
    ratios = [ours / theirs for ours, theirs in pairs if ours and theirs]
    return f"{geometric_mean(ratios):.2f}x" if ratios else "-"


def _disputed(bench: Bench, problem: Path) -> bool:
    statuses = {rows[problem].status for rows in bench.rows.values() if problem in rows}
    return not statuses.isdisjoint(PROVED) and not statuses.isdisjoint(DISPROVED)
