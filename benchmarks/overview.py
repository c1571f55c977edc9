"""Makes the README's table and plot: Hammer against its peers, in each library and logic.

    python benchmarks/overview.py RESULTS PEERS --plot overview.png

RESULTS is the results.tsv of `hammer bench` on the *-dev sets, with a config named `default`. PEERS
is a folder of files SET.PROVER.tsv, with the columns `problem`, `status` and `seconds`.
"""

import argparse
import csv
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure

from hammer.bench.solvers import PROVED
from hammer.runs.plot import draw_solved

LIMIT = 5
HAMMER = "Hammer"
PEERS = {"Vampire 5.1": "vampire5.1-casc", "Z3 5.5": "z3"}
COLOURS = dict(zip((HAMMER, *PEERS), ("tab:blue", "tab:orange", "tab:green"), strict=True))
PLOT_COLUMNS = 3
GROUPS = {
    ("Mizar (MPTP2078)", "first-order, the needed premises"): ["bushy"],
    ("Mizar (MPTP2078)", "first-order, about 2,000 premises"): ["chainy"],
    ("Mizar40", "first-order"): ["mizar40"],
    ("Coq, Why3 and Isabelle", "first-order"): ["coq", "why3", "isabelle"],
    ("HOL4", "first-order"): ["hol4-tff"],
    ("TPTP", "first-order"): ["tptp-fof"],
    ("Isabelle", "polymorphic or higher-order"): ["isabelle-tf1", "isabelle-th0", "isabelle-th1"],
    ("HOL4 and HOL Light", "polymorphic or higher-order"): ["hol4-tf1", "hol4-th1", "hollight-th1"],
    ("Metamath", "higher-order"): ["metamath-th0"],
    ("TPTP", "higher-order"): ["tptp-th0"],
    ("Why3", "arithmetic"): ["why3-tfa"],
    ("Isabelle and TPTP", "arithmetic"): ["isabelle-tfa", "tptp-tfa"],
}

Times = list[float]  # For each problem, the seconds to its proof, or infinity.


class Group(NamedTuple):
    library: str
    logic: str
    problems: int
    proofs: Mapping[str, Times]  # By prover, and only those within the limit.


def rows_of(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def seconds_to_proof(row: Mapping[str, str], prefix: str = "") -> float:
    return float(row[f"{prefix}seconds"]) if row[f"{prefix}status"] in PROVED else math.inf


def groups(results: Path, peers: Path) -> Iterable[Group]:
    ours: dict[str, Times] = defaultdict(list)
    for row in rows_of(results):
        ours[Path(row["problem"]).parent.name].append(seconds_to_proof(row, "default "))
    for (library, logic), stems in GROUPS.items():
        sets = [f"{stem}-dev" for stem in stems]
        if missing := [name for name in sets if name not in ours]:
            raise SystemExit(f"{results} has no problem of {', '.join(missing)}")
        times = {HAMMER: [seconds for name in sets for seconds in ours[name]]}
        for peer, suffix in PEERS.items():
            files = [peers / f"{name}.{suffix}.tsv" for name in sets]
            if all(map(Path.is_file, files)):
                times[peer] = [seconds_to_proof(row) for file in files for row in rows_of(file)]
        proofs = {prover: [x for x in each if x <= LIMIT] for prover, each in times.items()}
        yield Group(library, logic, len(times[HAMMER]), proofs)


def table(rows: Iterable[Group]) -> str:
    lines = [["Library", "Logic", "Problems", *COLOURS]]
    for library, logic, problems, proofs in rows:
        counts = {prover: len(each) for prover, each in proofs.items()}
        most = max(counts.values())
        cells = {prover: f"**{n}**" if n == most else str(n) for prover, n in counts.items()}
        lines.append([library, logic, str(problems), *(cells.get(x, "") for x in COLOURS)])
    head, *body = (f"| {' | '.join(line)} |" for line in lines)
    return "\n".join([head, "|---" * len(lines[0]) + "|", *body])


def plot(rows: Sequence[Group], path: Path) -> None:
    figure = Figure(figsize=(10, 9), layout="constrained")
    panels = figure.subplots(math.ceil(len(rows) / PLOT_COLUMNS), PLOT_COLUMNS)
    for axes, group in zip(panels.flat, rows, strict=False):
        axes.set_prop_cycle(color=[COLOURS[prover] for prover in group.proofs])
        draw_solved(axes, group.proofs, LIMIT)
        axes.set_title(f"{group.library}\n{group.logic}", fontsize="medium")
        axes.set(ylim=(0, group.problems), ylabel="proved")
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("results", type=Path)
    parser.add_argument("peers", type=Path)
    parser.add_argument("--plot", type=Path, required=True)
    arguments = parser.parse_args()
    rows = list(groups(arguments.results, arguments.peers))
    print(table(rows))
    plot(rows, arguments.plot)


if __name__ == "__main__":
    main()
