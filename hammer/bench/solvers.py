"""The solvers that `hammer bench` compares, and how a worker runs each on a problem.

Hammer runs as a whole `hammer prove` process, or warm in the worker. An external solver is a
command line that prints an SZS status. A process that outlives the limit is killed with its
children.
"""

from __future__ import annotations

import contextlib
import json
import math
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Protocol

from hammer.base.request_options import PUBLIC_OPTIONS, REQUEST_OPTIONS
from hammer.errors import HammerError, InputError
from hammer.guidance import bundle as bundles
from hammer.reading import read_file
from hammer.runs.pool import Pool, Shipped
from hammer.search.plan import Plan
from hammer.search.prove import prove, warm_up
from hammer.search.request import Request
from hammer.strategies.catalog import is_shipped, load_schedule
from hammer.strategies.strategy import Schedule
from hammer.strategies.strategy_file import schedule_table, schedule_text

PROVED = ("Theorem", "Unsatisfiable", "ContradictoryAxioms")
DISPROVED = ("CounterSatisfiable", "Satisfiable")
KILL_DELAY = 0.3  # Seconds past the limit, for a prover to report that it ran out of time.
# The options that every key of a journal includes, in their order there. Never add to them.
_FORMAT_1_OPTIONS = (
    *("time_limit", "memory_limit", "cores", "given_limit", "work_limit", "strategy"),
    *("guidance", "model", "watchlists", "minimize", "watch"),
)


class Row(NamedTuple):
    status: str
    seconds: float
    processed: int | None = None
    generated: int | None = None
    strategy: str = ""


class Solver(Protocol):
    @property
    def time_limit(self) -> float: ...

    def identity(self) -> object:
        """Returns what a journal knows it by, as JSON."""

    def packed(self, pool: Pool) -> Solver:
        """Returns a copy that can run on any of the pool's machines."""

    def run(self, problem: Path) -> Row: ...


@dataclass(frozen=True)
class ExternalSolver:
    """A command line, in which {problem} is the file and {limit} the limit in whole seconds."""

    words: Sequence[str]
    time_limit: float

    def identity(self) -> object:
        return [list(self.words), self.time_limit]

    def packed(self, pool: Pool) -> ExternalSolver:
        return self

    def run(self, problem: Path) -> Row:
        words = list(self.words)
        if not any("{problem}" in word for word in words):
            words.append("{problem}")
        limit = str(math.ceil(self.time_limit))
        words = [w.replace("{limit}", limit).replace("{problem}", str(problem)) for w in words]
        finished = _run_process(words, self.time_limit)
        found = re.search(r"SZS status (\w+)", finished.output + finished.errors)
        late = finished.seconds > self.time_limit
        return Row(found[1] if found else "Timeout" if late else "Unknown", finished.seconds)


@dataclass(frozen=True)
class HammerSolver:
    request: Request
    warm: bool
    # Once packed: the user's model folders and hint files, by the names that the request uses.
    shipped: Mapping[str, Shipped] | None = None

    @property
    def time_limit(self) -> float:
        return self.request.time_limit

    def identity(self) -> object:
        """It changes with the content of a strategy or a model, so no stale row is reused."""
        Plan(self.request)  # Refuses a bad name before anything runs.
        schedule = self._schedule()
        manifests = [(bundles.load_bundle(m).folder / bundles.MANIFEST) for m in self._models()]
        contents = [schedule and schedule_table(schedule), *(m.read_text() for m in manifests)]
        return [_described(self.request), self.warm, contents]

    def packed(self, pool: Pool) -> HammerSolver:
        request = self.request
        own = [name for name in self._models() if name not in bundles.shipped_names()]
        shipped = {name: pool.ship(bundles.load_bundle(name).folder) for name in own}
        shipped |= {str(path): pool.ship(path.absolute()) for path in request.watchlists}
        if isinstance(request.strategy, str) and not is_shipped(request.strategy):
            request = replace(request, strategy=self._schedule())
        return HammerSolver(request, self.warm, shipped)

    def run(self, problem: Path) -> Row:
        request = self._unpacked()
        try:
            row = _prove_warm(problem, request) if self.warm else _prove_cold(problem, request)
            if row.status in ("Timeout", "MemoryOut") and not row.processed:
                read_file(problem)  # The limit may have struck before an error was reached.
        except InputError as error:
            return Row(error.status, 0.0)
        return row

    def _schedule(self) -> Schedule | None:
        strategy = self.request.strategy
        return load_schedule(strategy) if isinstance(strategy, str) else None

    def _models(self) -> list[str]:
        model, guided = self.request.model, self.request.guidance != "none"
        strategies = [piece.strategy for piece in self._schedule() or () if guided]
        names = [each.selector for each in strategies]
        names += [each.model for each in strategies if not model]
        return sorted({name for name in (model, *names) if isinstance(name, str)})

    def _unpacked(self) -> Request:
        request = self.request
        places = {name: str(each.path()) for name, each in (self.shipped or {}).items()}
        if isinstance(request.model, str):
            request = replace(request, model=places.get(request.model, request.model))
        if isinstance(schedule := request.strategy, Schedule):
            slices = tuple(replace(s, strategy=s.strategy.relocated(places)) for s in schedule)
            request = replace(request, strategy=replace(schedule, slices=slices))
        return replace(request, watchlists=[Path(places[str(p)]) for p in request.watchlists])


def _prove_warm(problem: Path, request: Request) -> Row:
    warm_up()
    result = prove(problem, request)
    spent = result.statistics
    return Row(str(result.status), spent.seconds, spent.processed, spent.generated, result.strategy)


def _prove_cold(problem: Path, request: Request) -> Row:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".toml") as file:
        name = file.name
        if isinstance(schedule := request.strategy, Schedule):
            file.write(schedule_text(schedule))
            file.flush()
            name, request = schedule.name, replace(request, strategy=file.name)
        # -P: the current folder may hold something else called hammer.
        words = [sys.executable, "-P", "-m", "hammer", "prove", "--json", str(problem)]
        finished = _run_process(words + _flags(request), request.time_limit)
    try:
        answer = json.loads(finished.output)
    except ValueError:
        if finished.seconds > request.time_limit:
            return Row("Timeout", finished.seconds)
        raise HammerError(finished.errors.strip() or f"exit code {finished.code}") from None
    spent = answer.get("statistics", {})
    return Row(
        answer["status"].removeprefix("STATUS").title().replace("_", ""),
        finished.seconds,
        spent.get("processed"),
        spent.get("generated"),
        answer.get("strategy", "").replace(file.name, name),
    )


def _flags(request: Request) -> list[str]:
    return [word for o in PUBLIC_OPTIONS for word in o.words(getattr(request, o.name))]


def _described(request: Request) -> str:
    """Returns the request as the keys of a journal hash it.

    A newer option counts only where it is set, so that older journals still resume.
    """
    values = {name: getattr(request, name) for name in (*_FORMAT_1_OPTIONS, *REQUEST_OPTIONS)}
    parts = (
        f"{name}={value!r}"
        for name, value in values.items()
        if name in _FORMAT_1_OPTIONS or value != REQUEST_OPTIONS[name].default
    )
    return f"Request({', '.join(parts)})"


class _FinishedProcess(NamedTuple):
    code: int
    output: str
    errors: str
    seconds: float


def _run_process(words: Sequence[str], limit: float) -> _FinishedProcess:
    # Files, not pipes: a child's own children could keep a pipe open.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.monotonic()
        process = subprocess.Popen(
            words, stdin=subprocess.DEVNULL, stdout=output, stderr=errors, start_new_session=True
        )

        def kill() -> None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)

        timer = threading.Timer(min(limit + KILL_DELAY, threading.TIMEOUT_MAX), kill)
        previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        try:
            timer.start()
            code = process.wait()
            seconds = time.monotonic() - started
        finally:
            timer.cancel()
            kill()
            signal.signal(signal.SIGTERM, previous)
        output.seek(0)
        errors.seek(0)
        texts = [file.read().decode(errors="replace") for file in (output, errors)]
    return _FinishedProcess(code, texts[0], texts[1], seconds)
