"""The evaluation of "ProofWatch Meets ENIGMA", with our strategies.

    python benchmarks/proofwatch.py PROBLEMS --out DIR [--test OTHER_PROBLEMS]

Each strategy runs on PROBLEMS in abstract time, and `hammer train` makes a bundle of each method
from that strategy's proofs. Methods are counted by the union of their strategies, on PROBLEMS as in
the paper, or on the test set. A command resumes a run, or extends it by strategies or limits.
The default limits are the paper's, with a million units of work for a second.
"""

import argparse
import contextlib
import math
import statistics
import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure

from hammer.base.result import Status
from hammer.cli.main import main as hammer
from hammer.runs.journal import Journal
from hammer.runs.open_pool import open_pool
from hammer.runs.pool import Failure, Pool
from hammer.runs.problems import find_problems
from hammer.search.prove import prove
from hammer.search.request import Request
from hammer.strategies.catalog import load_schedule
from hammer.strategies.strategy import WORK_PER_SECOND, Schedule, Strategy
from hammer.strategies.strategy_file import schedule_text
from hammer.training.run import History

BASELINE = "Baseline"
ABSTRACT = "abstract time"
LEGEND_COLUMNS = 4
FEW_GROUPS = 4  # Only then do the bars have room for their values.


class Method(NamedTuple):
    bundle: str
    watch: tuple[str, ...] = ()


# The flags of `hammer train` for each bundle. The first lends its proofs to those that need no
# proof states.
BUNDLES = {
    "enigmawatch": "--method enigmawatch",
    "linearwatch": "--method enigmawatch --set learner=linear",
    "otherswatch": "--method enigmawatch --watch leave_one_out=true",
    "proofwatch": "--method proofwatch",
    "linear": "--method linear",
    "enigma": "--method enigma",
}
METHODS = {
    "ProofWatch": Method("proofwatch", ("mode=static",)),
    "Linear ENIGMA": Method("linear"),
    "Linear ENIGMAWatch": Method("linearwatch"),
    "ENIGMA": Method("enigma"),
    "ENIGMAWatch": Method("enigmawatch"),
    "ENIGMAWatch, leave-one-out": Method("otherswatch"),
}
# These run only on problems learned from, where the baseline has a proof to compare with.
VARIANTS = {
    "ProofWatch, dynamic": Method("proofwatch", ("mode=dynamic",)),
    "ProofWatch, spare queues": Method("proofwatch", ("steering=spare",)),
    "ProofWatch, all proofs": Method("proofwatch", ("neighbours=0",)),
    "ProofWatch, leave-one-out": Method("proofwatch", ("leave_one_out=true",)),
    "ENIGMAWatch, vector only": Method("enigmawatch", ("mode=observe",)),
}


class Limit(NamedTuple):
    work: int
    given: int = 0

    def request(self, strategy: Strategy, model: str | None, watch: Sequence[str]) -> Request:
        return Request(
            self.seconds,
            work_limit=self.work,
            given_limit=self.given,
            strategy=strategy,
            model=model,
            watch=watch,
        )

    @property
    def seconds(self) -> float:
        """So generous that the counts decide, even on a loaded machine."""
        return 30 + 10 * self.work / WORK_PER_SECOND


class Run(NamedTuple):
    method: str
    strategy: str
    problem: str
    status: str
    work: int
    processed: int

    def within(self, limit: Limit) -> bool:
        return self.work <= limit.work and self.processed <= (limit.given or math.inf)

    def proves(self, limit: Limit) -> bool:
        return Status(self.status).proved and self.within(limit)

    def settles(self, limit: Limit) -> bool:
        """Searches repeat, so a longer one tells how a shorter one ends."""
        reached = self.work >= limit.work or self.processed >= (limit.given or math.inf)
        return reached or self.status != Status.RESOURCE_OUT


def attempt(job: tuple[Path, Request]) -> tuple[str, int, int]:
    result = prove(*job)
    return result.status.value, result.statistics.work, result.statistics.processed


class Evaluation:
    def __init__(self, arguments: argparse.Namespace, journal: Journal, pool: Pool) -> None:
        self._arguments, self._journal, self._pool = arguments, journal, pool
        distinct = {p.strategy.short_name: p.strategy for p in load_schedule(arguments.schedule)}
        self.strategies = dict(list(distinct.items())[: arguments.strategies])
        self.problems = {p.name: p for p in find_problems([arguments.test or arguments.problems])}
        self.limits = {ABSTRACT: Limit(arguments.abstract, arguments.given)}
        self.limits |= {f"{w / WORK_PER_SECOND:g} s": Limit(w) for w in sorted(arguments.work)}
        self.variants = {} if arguments.test else VARIANTS
        self._check_setup(distinct.values())
        self._runs = {run[:3]: run for run in (Run(**each) for each in journal.records[1:])}

    def _check_setup(self, strategies: Iterable[Strategy]) -> None:
        arguments = self._arguments
        setup = {
            "strategies": [schedule_text(Schedule.of(s)) for s in strategies],
            "problems": [arguments.problems.name, *self.problems],
            "training": [*self.limits[ABSTRACT], *arguments.set, *arguments.watch],
        }
        if not self._journal.records:
            self._journal.append(setup)
        elif self._journal.records[0] != setup:
            sys.exit(f"{arguments.out} has a run with other strategies, problems or training")

    def run(self) -> None:
        abstract = self.limits[ABSTRACT]
        for strategy in self.strategies:
            self._train(strategy)
            self._prove(BASELINE, strategy, self.problems, abstract)
            for method in METHODS | self.variants:
                self._prove(method, strategy, self.proofs(BASELINE, strategy), abstract)
        for limit in reversed(self.limits.values()):
            for method in (BASELINE, *METHODS):
                for strategy in self.strategies:
                    still_open = sorted(self.problems.keys() - self.union(method, limit))
                    self._prove(method, strategy, still_open, limit)

    def union(self, method: str, limit: Limit) -> set[str]:
        return {r.problem for r in self._runs.values() if r.method == method and r.proves(limit)}

    def proofs(self, method: str, strategy: str) -> dict[str, int]:
        """The processed clauses of each proof in abstract time."""
        runs = (self._runs.get((method, strategy, problem)) for problem in self.problems)
        return {r.problem: r.processed for r in runs if r and r.proves(self.limits[ABSTRACT])}

    def _train(self, strategy: str) -> None:
        arguments, limit = self._arguments, self.limits[ABSTRACT]
        folder = arguments.out / strategy
        folder.mkdir(exist_ok=True)
        file = folder / f"{strategy}.toml"
        file.write_text(schedule_text(Schedule.of(self.strategies[strategy])))
        flags = f"--loops 1 --holdout 0 --guidance none --jobs {arguments.jobs}".split()
        flags += f"--work-limit {limit.work} --given-limit {limit.given}".split()
        flags += ["--time-limit", str(limit.seconds), "--strategy", str(file)]
        flags += [f"--set={assignment}" for assignment in arguments.set]
        flags += [f"--watch={assignment}" for assignment in arguments.watch]
        if arguments.test:  # No test problem will find its own proof among the lists.
            flags += ["--watch", "leave_one_out=true"]
        first = folder / "enigmawatch"
        for bundle, own_flags in BUNDLES.items():
            source = arguments.problems if "enigmawatch" in own_flags else f"--also={first}"
            words = ["train", str(source), *own_flags.split(), "--out", str(folder / bundle)]
            with contextlib.redirect_stdout(sys.stderr):
                if not (folder / bundle / "models" / "1").exists() and hammer(words + flags):
                    sys.exit(1)
        for each in () if arguments.test else History.read(first).attempts.values():
            if each.mode == "none" and (BASELINE, strategy, each.file) not in self._runs:
                self._add(
                    Run(BASELINE, strategy, each.file, each.status, each.work, each.processed)
                )

    def _prove(self, method: str, strategy: str, problems: Iterable[str], limit: Limit) -> None:
        bundle, watch = (METHODS | VARIANTS).get(method, Method(""))
        model = str(self._arguments.out / strategy / bundle) if bundle else None
        request = limit.request(self.strategies[strategy], model, watch)
        known = {problem: self._runs.get((method, strategy, problem)) for problem in problems}
        due = [self.problems[p] for p, run in known.items() if not (run and run.settles(limit))]
        started = time.monotonic()
        for (path, _), answer in self._pool.run(attempt, ((path, request) for path in due)):
            if isinstance(answer, Failure):
                sys.exit(f"{method}, {strategy}, {path}: {answer.message}")
            self._add(Run(method, strategy, path.name, *answer))
        if due:
            seconds = time.monotonic() - started
            print(f"{method}, {strategy}: {len(due)} runs in {seconds:.0f} s", file=sys.stderr)

    def _add(self, run: Run) -> None:
        self._journal.append(run._asdict())
        self._runs[run[:3]] = run


class Shortening(NamedTuple):
    """Over the pairs of a strategy and a problem that both the baseline and a method prove."""

    pairs: int
    baseline_mean: float
    mean: float
    mean_ratio: float


def shortening(evaluation: Evaluation, method: str, strategies: Iterable[str]) -> Shortening:
    pairs = []
    for strategy in strategies:
        before, after = evaluation.proofs(BASELINE, strategy), evaluation.proofs(method, strategy)
        pairs += [(before[name], after[name]) for name in before if before[name] and name in after]
    columns = (*zip(*pairs, strict=True), [after / before for before, after in pairs])
    return Shortening(len(pairs), *map(statistics.fmean, columns))


def table(rows: Sequence[Sequence[object]]) -> Iterator[str]:
    for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
        yield f"| {' | '.join(map(str, row))} |\n"


def report(evaluation: Evaluation) -> str:
    limits = evaluation.limits
    counts: list[Sequence[object]] = [["Problems proved", *limits]]
    for method in (BASELINE, *METHODS):
        row = [method]
        for limit in limits.values():
            own, base = evaluation.union(method, limit), evaluation.union(BASELINE, limit)
            row.append(
                f"{len(own)} (+{len(own - base)} −{len(base - own)})"
                if own ^ base
                else str(len(own))
            )
        counts.append(row)
    ratios: list[Sequence[object]] = [
        ["Processed clauses", "Proofs", "Baseline", "Method", "Ratio of means", "Mean ratio"]
    ]
    for method in (BASELINE, *METHODS, *evaluation.variants):
        pairs, before, after, ratio = shortening(evaluation, method, evaluation.strategies)
        ratios.append(
            [method, pairs, round(before), round(after), f"{after / before:.2f}", f"{ratio:.2f}"]
        )
    return "".join([*table(counts), "\n", *table(ratios)])


def plot(evaluation: Evaluation, folder: Path) -> None:
    methods, strategies = (BASELINE, *METHODS), evaluation.strategies
    proved = {m: [len(evaluation.union(m, x)) for x in evaluation.limits.values()] for m in methods}
    rows = {m: [shortening(evaluation, m, [strategy]) for strategy in strategies] for m in methods}
    means = {method: [each.mean for each in row] for method, row in rows.items()}
    ratios = {method: [each.mean_ratio for each in row] for method, row in rows.items()}
    numbers = [str(number) for number in range(1, len(strategies) + 1)]
    bars(folder / "proved.png", "limit", "problems proved", list(evaluation.limits), proved)
    bars(folder / "processed.png", "strategy", "mean processed clauses", numbers, means)
    bars(folder / "ratio.png", "strategy", "mean ratio to the baseline", numbers, ratios)


def bars(
    path: Path, across: str, up: str, groups: Sequence[str], series: Mapping[str, Sequence[float]]
) -> None:
    figure = Figure(figsize=(7.5, 3), layout="constrained")
    axes, width = figure.subplots(), 1 / (len(series) + 1)
    for number, (label, values) in enumerate(series.items()):
        shift = (number - (len(series) - 1) / 2) * width
        drawn = axes.bar(
            [place + shift for place in range(len(groups))], values, width, label=label
        )
        if len(groups) <= FEW_GROUPS:
            axes.bar_label(drawn, fmt="{:.3g}", fontsize=7)
    axes.set(xlabel=across, ylabel=up, xticks=range(len(groups)), xticklabels=groups)
    axes.margins(y=0.1)
    figure.legend(loc="outside upper center", ncols=LEGEND_COLUMNS, frameon=False, fontsize=9)
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("problems", type=Path, help="a folder to learn from")
    add("--test", type=Path, help="a folder to measure on, in its place")
    add("--out", type=Path, required=True)
    add("--schedule", default=str(Path(__file__).with_suffix(".toml")), help="the ensemble")
    add("--strategies", type=int, default=10, help="take the first so many")
    add("--work", type=int, nargs="+", default=[WORK_PER_SECOND, 30 * WORK_PER_SECOND])
    add("--given", type=int, default=40_000, help="processed clauses in abstract time")
    add("--abstract", type=int, default=15 * WORK_PER_SECOND, metavar="WORK")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="for hammer train")
    add("--watch", action="append", default=[], metavar="NAME=VALUE", help="for hammer train")
    add("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    with (
        Journal(arguments.out / "runs.jsonl", "ProofWatch evaluation", 1) as journal,
        open_pool(arguments.jobs) as pool,
    ):
        evaluation = Evaluation(arguments, journal, pool)
        evaluation.run()
    plot(evaluation, arguments.out)
    print(report(evaluation))


if __name__ == "__main__":
    main()
