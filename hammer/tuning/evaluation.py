"""One run of the tuner, on a worker that keeps the problems it has read and clausified."""

import functools
import time
from collections import OrderedDict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from hammer import _prover
from hammer.base.threads import on_large_stack
from hammer.errors import InputError
from hammer.guidance.bundle import load_bundle
from hammer.proofs.certify import ProofTooLarge, certify
from hammer.reading import read_file
from hammer.runs.pool import Shipped
from hammer.search.prepared_problem import PreparedProblem
from hammer.search.request import DEFAULT_MEMORY_LIMIT
from hammer.strategies.strategy import WORK_PER_SECOND, Strategy

KEPT_FORMULAS = 150_000  # At about 3 KB each.
# The clock only ends a run whose work is far slower than it should be.
PATIENCE_SECONDS = 3
PATIENCE_FACTOR = 20


@dataclass(frozen=True)
class Trial:
    strategy: Strategy
    model: Shipped | None
    problem: Shipped
    work: int
    check: bool
    selector: Shipped | None = None


class Outcome(NamedTuple):
    """As in `log.Run`. An "unreadable" problem has its error as the message."""

    outcome: str
    work: int = 0
    setup: int = 0
    search: int = 0
    message: str = ""


class _Shelf:
    """The problems used most recently."""

    def __init__(self) -> None:
        self._benches: OrderedDict[Path, PreparedProblem] = OrderedDict()
        self._formulas = 0

    def bench(self, path: Path) -> PreparedProblem:
        if path not in self._benches:
            while self._formulas > KEPT_FORMULAS:
                self._formulas -= len(self._benches.popitem(last=False)[1].problem)
            self._benches[path] = PreparedProblem(read_file(path))
            self._formulas += len(self._benches[path].problem)
        self._benches.move_to_end(path)
        return self._benches[path]


_shelf = _Shelf()
_bundle = functools.cache(load_bundle)


def run_trial(trial: Trial) -> Outcome:
    return on_large_stack(lambda: _run(trial))


def _run(trial: Trial) -> Outcome:
    try:
        bench = _shelf.bench(trial.problem.path())
    except InputError as error:
        return Outcome("unreadable", message=str(error))
    bundle = _bundle(trial.model.path()) if trial.model else None
    if bundle:
        _ = bundle.model  # Loading it is no part of this strategy's cost.
    control = _prover.Control(PATIENCE_SECONDS + PATIENCE_FACTOR * trial.work / WORK_PER_SECOND)
    selector = str(trial.selector.path()) if trial.selector else None
    strategy = replace(trial.strategy, selector=selector)
    started = _microseconds()
    try:
        bench.ranking(strategy, bundle, control)  # All slices of a schedule share it.
        started = _microseconds()
        clauses, search, _ = bench.start(strategy, bundle, control)
        ready = _microseconds()
        outcome: str = search.run(control, trial.work, 0, DEFAULT_MEMORY_LIMIT << 20)
        searched = _microseconds()
        if outcome == "refuted" and trial.check:
            certify(bench.problem, clauses, search, control)
    except (_prover.Interrupted, ProofTooLarge):
        return Outcome("stopped", setup=_microseconds() - started)
    if outcome == "saturated" and trial.strategy.complete:
        outcome = "disproved"
    return Outcome(outcome, search.statistics()["work"], ready - started, searched - ready)


def _microseconds() -> int:
    return time.thread_time_ns() // 1000
