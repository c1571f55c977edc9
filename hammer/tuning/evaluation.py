"""Runs one trial of the tuner, on a worker that caches the problems it has read and clausified."""

import functools
import time
from collections import OrderedDict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from hammer import _prover
from hammer.base.request_options import DEFAULT_MEMORY_LIMIT
from hammer.base.threads import on_large_stack
from hammer.errors import InputError
from hammer.guidance.bundle import load_bundle
from hammer.proofs.certify import ProofTooLarge
from hammer.reading import read_file
from hammer.runs.pool import Shipped
from hammer.search.engines.dispatch import start_engine
from hammer.search.engines.interface import Limits, Refuted
from hammer.search.engines.judge import judge
from hammer.search.prepared_problem import PreparedProblem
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


class Measurement(NamedTuple):
    """The fields are those of `Run`. An "unreadable" problem has its error as the message."""

    outcome: str
    work: int = 0
    setup: int = 0
    search: int = 0
    message: str = ""


class _ProblemCache:
    """Keeps the problems that were used most recently."""

    def __init__(self) -> None:
        self._problems: OrderedDict[Path, PreparedProblem] = OrderedDict()
        self._formulas = 0

    def get(self, path: Path) -> PreparedProblem:
        if path not in self._problems:
            while self._formulas > KEPT_FORMULAS:
                self._formulas -= len(self._problems.popitem(last=False)[1].problem)
            self._problems[path] = PreparedProblem(read_file(path))
            self._formulas += len(self._problems[path].problem)
        self._problems.move_to_end(path)
        return self._problems[path]


_cache = _ProblemCache()
_bundle = functools.cache(load_bundle)


def run_trial(trial: Trial) -> Measurement:
    return on_large_stack(lambda: _run(trial))


def _run(trial: Trial) -> Measurement:
    try:
        prepared = _cache.get(trial.problem.path())
    except InputError as error:
        return Measurement("unreadable", message=str(error))
    bundle = _bundle(trial.model.path()) if trial.model else None
    if bundle:
        _ = bundle.model  # Loading it is no part of this strategy's cost.
    control = _prover.Control(PATIENCE_SECONDS + PATIENCE_FACTOR * trial.work / WORK_PER_SECOND)
    selector = str(trial.selector.path()) if trial.selector else None
    strategy = replace(trial.strategy, selector=selector)
    started = _microseconds()
    try:
        prepared.ranking(strategy, bundle, control)  # All slices of a schedule share it.
        started = _microseconds()
        engine = start_engine(prepared, strategy, bundle, control)
        ready = _microseconds()
        outcome, evidence = engine.run(Limits(trial.work, memory=DEFAULT_MEMORY_LIMIT << 20))
        searched = _microseconds()
        label = outcome.value
        if evidence and (trial.check or not isinstance(evidence, Refuted)):
            proved = judge(prepared.problem, evidence, control).result.proved
            label = label if proved else "disproved"
    except (_prover.Interrupted, MemoryError, ProofTooLarge):
        return Measurement("stopped", setup=_microseconds() - started)
    finally:
        prepared.model_searches.clear()  # The next trial of the finder must start afresh.
    return Measurement(label, engine.counts().work, ready - started, searched - ready)


def _microseconds() -> int:
    return time.thread_time_ns() // 1000
