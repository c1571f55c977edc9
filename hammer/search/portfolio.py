"""Runs the slices of a schedule on one problem until one of them decides it.

Each core has a thread that takes the next slice. A slice ends after a fixed amount of work, so on
one core the same input gives the same proof. The clock only ends the whole portfolio.

The slices of a long run go on with one search. Every second core stays with one such run.
"""

import threading
import time
from dataclasses import dataclass, replace
from functools import partial

from hammer import _prover
from hammer.base.result import Result, Statistics, Status
from hammer.base.threads import Task, release_later
from hammer.errors import HammerError
from hammer.proofs.certify import ProofRejected, ProofTooLarge
from hammer.search.engines.dispatch import start_engine
from hammer.search.engines.interface import Counts, Engine, Evidence, Finding, Limits, Outcome
from hammer.search.engines.judge import Decision, judge
from hammer.search.long_runs import LongRun, LongRuns
from hammer.search.plan import Plan, rounds
from hammer.search.prepared_problem import PreparedProblem
from hammer.search.request import Request
from hammer.strategies.strategy import Schedule, Slice, Strategy

# A slice that ends in one of these ways without evidence would only do so again.
_RETIRING = {
    Outcome.SATURATED: Status.GAVE_UP,
    Outcome.GAVE_UP: Status.GAVE_UP,
    Outcome.MEMORY_OUT: Status.MEMORY_OUT,
}
_PARKED_SECONDS = 0.02  # How often a thread without a core looks for one.


class LiveStatistics:
    """What a request has spent so far, over all its portfolios. Any thread may read or add."""

    def __init__(self) -> None:
        self.totals = Statistics()
        self.phase = "reading"
        self.strategy = ""
        self._lock = threading.Lock()

    def add(self, memory: int = 0, **amounts: float) -> None:
        with self._lock:
            old = vars(self.totals)
            sums = {name: old[name] + amount for name, amount in amounts.items()}
            self.totals = Statistics(**{**old, **sums, "memory": max(old["memory"], memory)})


@dataclass(repr=False, eq=False)
class _SearchThread:
    """What is left of one core's share of the limits. None means that there is no limit."""

    given: int | None
    work: int | None
    engine: Engine | None = None  # The last one is kept, as freeing it would delay the answer.

    def watchlist_progress(self) -> tuple[tuple[str, int, int], ...]:
        return self.engine.watchlist_progress() if self.engine else ()

    @property
    def exhausted(self) -> bool:
        return any(left is not None and left <= 0 for left in (self.given, self.work))


class Portfolio:
    def __init__(
        self,
        prepared: PreparedProblem,
        plan: Plan,
        schedule: Schedule,
        request: Request,
        control: _prover.Control,
        statistics: LiveStatistics,
    ) -> None:
        """The portfolio cancels `control` once it has a decision, to stop the other threads."""
        self.decision: Decision | None = None
        self._prepared, self._plan = prepared, plan
        self._control, self._statistics = control, statistics
        memory = (request.memory_limit << 20) // request.cores
        self._schedule, self._long_runs = schedule, LongRuns(schedule, request.cores, memory)
        self._threads = [
            _SearchThread(
                _share(request.given_limit, request.cores),
                _share(request.work_limit, request.cores),
            )
            for _ in range(request.cores)
        ]
        self._cores_now = request.cores_now
        self._first_ended = threading.Event()
        self._retired: set[int] = set()
        self._slices = rounds(schedule, request.cores, self._retired)
        self._stop_reasons: dict[Status, str] = {}  # Why slices were retired, with any warning.
        self._lock = threading.Lock()

    def run(self) -> Result:
        """Call it on a large stack. The counts go to the live statistics, not into the result."""
        others: list[Task[None]] = []
        try:
            for thread in self._threads[1:]:
                others.append(Task(partial(self._run_slices, thread)))
        except MemoryError:
            pass  # Fewer threads run the same slices.
        try:
            self._run_slices(self._threads[0])
        finally:
            self._first_ended.set()
        for task in others:
            task.result()
        return self.decision.result if self.decision else self._undecided()

    def _undecided(self) -> Result:
        warnings = tuple(filter(None, self._stop_reasons.values()))
        if self._control.stopped:
            status = Status.TIMEOUT
        elif any(thread.exhausted for thread in self._threads):
            status = Status.RESOURCE_OUT
        else:
            reasons = (Status.MEMORY_OUT, Status.RESOURCE_OUT)
            status = next((each for each in reasons if each in self._stop_reasons), Status.GAVE_UP)
        return Result(status, warnings=warnings, watchlists=self._threads[0].watchlist_progress())

    def _run_slices(self, thread: _SearchThread) -> None:
        number = next(n for n, each in enumerate(self._threads) if each is thread)
        while not (self._control.stopped or thread.exhausted):
            parked = number and self._cores_now and number >= self._cores_now()
            if parked and not self._first_ended.is_set():
                self._first_ended.wait(_PARKED_SECONDS)
                continue
            with self._lock:
                upcoming = self._next_slice(number)
            if upcoming is None:
                return
            place, piece, run = upcoming
            goes_on = False
            try:
                goes_on = self._run_slice(thread, place, piece, run)
            except _prover.Interrupted:
                return
            except MemoryError:
                thread.engine = None
                self._retire(place, Status.MEMORY_OUT)
            except ProofTooLarge as error:
                if self._statistics.phase == "checking":
                    self._statistics.phase = "searching"
                self._retire(place, Status.RESOURCE_OUT, str(error))
            except BaseException:
                self._control.cancel()
                raise
            finally:
                if run:
                    self._hand_back(run, goes_on)

    def _next_slice(self, core: int) -> tuple[int, Slice, LongRun | None] | None:
        """Returns a slice with its place, and with the long run that it has claimed, if any."""
        if (own := self._long_runs.of_core(core)) and own.claim():
            return own.places[0], own.turn, own
        for place, piece in self._slices:
            run = self._long_runs.at(place)
            if run and run.claim():
                return place, replace(piece, strategy=run.turn.strategy), run
            # In a later round the slice has a new seed, and so is worth running beside the run.
            if not run or piece is not self._schedule.slices[place]:
                return place, piece, None
        return None

    def _hand_back(self, run: LongRun, goes_on: bool) -> None:
        with self._lock:
            run.release(goes_on)
            if not goes_on:
                self._retired.update(run.places)

    def _run_slice(
        self, thread: _SearchThread, place: int, piece: Slice, run: LongRun | None
    ) -> bool:
        """Returns whether the search could go on."""
        strategy, bundle = self._plan.guide(piece.strategy)
        self._statistics.strategy = strategy.name
        self._statistics.add(slices=int(not (run and run.engine)))
        engine = thread.engine = run.engine if run else None
        before = engine.counts() if engine else Counts()
        if engine is None:
            started = time.monotonic()
            engine = thread.engine = start_engine(self._prepared, strategy, bundle, self._control)
            self._statistics.add(clausify_seconds=time.monotonic() - started)
        if run:
            run.engine = engine
        memory = run.memory_limit if run else self._long_runs.memory_for_a_slice()
        outcome, evidence = self._search(thread, engine, before, piece.work, memory)
        if evidence:
            self._decide(thread, strategy, evidence)
        elif outcome in _RETIRING:
            self._retire(place, _RETIRING[outcome])
        return outcome in (Outcome.WORK_LIMIT, Outcome.GIVEN_LIMIT)

    def _search(
        self, thread: _SearchThread, engine: Engine, before: Counts, work: int, memory: int
    ) -> Finding:
        """An engine's limits and counts are totals, of which `before` is from earlier slices."""
        started = time.monotonic()
        work = min(filter(None, (work, thread.work)), default=0)
        given = before.processed + thread.given if thread.given else 0
        try:
            return engine.run(Limits(work and before.work + work, given, memory))
        finally:
            counts = engine.counts().since(before)
            if thread.given:
                thread.given -= counts.processed
            if thread.work:
                thread.work -= counts.work
            self._statistics.add(**counts._asdict(), search_seconds=time.monotonic() - started)

    def _decide(self, thread: _SearchThread, strategy: Strategy, evidence: Evidence) -> None:
        started = time.monotonic()
        if self._statistics.phase == "searching":
            self._statistics.phase = "checking"
        try:
            decision = judge(self._prepared.problem, evidence, self._control)
        except _prover.Interrupted as interruption:
            release_later(interruption)  # Its frames hold all that the checker has built.
            raise
        except ProofRejected as error:
            raise HammerError(f"{error}\nTo reproduce it: {_flags(strategy)}") from error
        finally:
            self._statistics.add(check_seconds=time.monotonic() - started)
        result = replace(
            decision.result,
            strategy=strategy.name,
            model=strategy.model or "",
            watchlists=thread.watchlist_progress(),
        )
        with self._lock:
            self.decision = self.decision or decision._replace(result=result)
        self._control.cancel()

    def _retire(self, place: int, status: Status, warning: str = "") -> None:
        with self._lock:
            self._retired.add(place)
            self._stop_reasons[status] = warning


def _share(limit: int, cores: int) -> int | None:
    return max(1, limit // cores) if limit else None


def _flags(strategy: Strategy) -> str:
    if strategy.model is None:
        return f"--strategy {strategy.name}{'' if strategy.selector else ' --guidance none'}"
    guidance = "" if strategy.guidance == "none" else f" --guidance {strategy.guidance}"
    return f"--strategy {strategy.name} --model {strategy.model}{guidance}"
