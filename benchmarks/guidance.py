"""What a model costs a search: `python benchmarks/guidance.py MODEL PROBLEMS... [--sample N]`.

Runs a strategy alone and in cooperation with the model, for the same work, on the problems that
both leave open. Rates are generated clauses a CPU second, as geometric means over the problems.
"""

import argparse
import math
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from hammer import _prover
from hammer.base.threads import on_large_stack
from hammer.cli.arguments import add_problem_arguments, positive_int, problems_of
from hammer.guidance.bundle import Bundle, load_bundle
from hammer.reading import read_file
from hammer.search.engines.dispatch import start_engine
from hammer.search.engines.interface import Limits, Outcome
from hammer.search.prepared_problem import PreparedProblem
from hammer.strategies.catalog import load_strategy
from hammer.strategies.strategy import Strategy


class Pace(NamedTuple):
    rate: float
    nanoseconds_per_work: float


def mean_paces(
    problems: Iterable[Path], strategy: Strategy, bundles: Sequence[Bundle | None], work: int
) -> tuple[int, list[Pace]]:
    """How many problems all the searches left open, and each search's pace on those."""

    def measure() -> list[list[Pace]]:
        rows = []
        for problem in problems:
            prepared = PreparedProblem(read_file(problem))
            paces = [pace for each in bundles if (pace := _pace(prepared, strategy, each, work))]
            if len(paces) == len(bundles):
                rows.append(paces)
        return rows

    rows = on_large_stack(measure)
    if not rows:
        sys.exit("no problem was left open by every search")
    columns = zip(*rows, strict=True)
    return len(rows), [Pace(*map(geometric_mean, zip(*each, strict=True))) for each in columns]


def _pace(
    prepared: PreparedProblem, strategy: Strategy, bundle: Bundle | None, work: int
) -> Pace | None:
    control = _prover.Control(math.inf)
    strategy = replace(strategy, guidance="coop" if bundle else "none")
    engine = start_engine(prepared, strategy, bundle, control)
    started = time.thread_time()
    outcome = engine.run(Limits(work)).outcome
    seconds, counts = time.thread_time() - started, engine.counts()
    if outcome is not Outcome.WORK_LIMIT or not counts.generated:
        return None
    return Pace(counts.generated / seconds, 1e9 * seconds / counts.work)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    add_problem_arguments(parser)
    parser.add_argument("--strategy", default="mzr02", help="(default: mzr02)")
    parser.add_argument("--work", type=positive_int, default=1_000_000, help="(default: 1000000)")
    parser.add_argument("--focus", type=float, help="the option model_focus, for a first phase")
    arguments = parser.parse_args()
    started = time.process_time()
    bundle = load_bundle(arguments.model)
    if bundle.model is None:
        sys.exit(f"{arguments.model} does not score clauses")
    bundle.known_share([])
    print(f"Loading the model and its symbols: {1000 * (time.process_time() - started):.1f} ms")
    strategy = load_strategy(arguments.strategy)
    if arguments.focus is not None:
        strategy = replace(strategy, options={**strategy.options, "model_focus": arguments.focus})
    count, paces = mean_paces(problems_of(arguments), strategy, [None, bundle], arguments.work)
    for name, pace in zip(("Unguided", "Guided"), paces, strict=True):
        print(f"{name}: {pace.rate:,.0f} clauses/s, {pace.nanoseconds_per_work:.0f} ns a work unit")
    print(f"Guided over unguided, on {count} open problems: {paces[1].rate / paces[0].rate:.2f}")


if __name__ == "__main__":
    main()
