"""Runs the slices of a schedule on one problem until one of them decides it.

Each core is a lane that takes the next slice. Slices end by work, so on one core the same input
gives the same proof; the clock only ends the whole race.
"""

import threading
import time
from dataclasses import dataclass, replace
from functools import partial

from hammer import _prover
from hammer.base.result import Result, Statistics, Status
from hammer.base.threads import Task
from hammer.errors import HammerError
from hammer.proofs.certify import ProofRejected, ProofTooLarge, certify
from hammer.search.plan import Plan, rounds
from hammer.search.prepared_problem import PreparedProblem, Started
from hammer.search.request import Refutation, Request
from hammer.strategies.strategy import Schedule, Slice, Strategy

CONTRADICTORY = "the premises are contradictory: the proof does not use the conjecture"
EMPTY = "the problem has no formulas"


class Tally:
    """What a request has spent, over all its races. Any thread may read or add."""

    def __init__(self) -> None:
        self.statistics = Statistics()
        self.phase = "reading"
        self.strategy = ""
        self._lock = threading.Lock()

    def add(self, memory: int = 0, **amounts: float) -> None:
        with self._lock:
            old = vars(self.statistics)
            sums = {name: old[name] + amount for name, amount in amounts.items()}
            self.statistics = Statistics(**{**old, **sums, "memory": max(old["memory"], memory)})


@dataclass
class _Lane:
    """One core, and what is left of its share of the limits. None is no limit."""

    given: int | None
    work: int | None
    last: Started | None = None  # It stays, as freeing it must not delay the answer.

    def watchlists(self) -> tuple[tuple[str, int, int], ...]:
        return self.last.watch.progress(self.last.search) if self.last and self.last.watch else ()

    @property
    def spent(self) -> bool:
        return any(left is not None and left <= 0 for left in (self.given, self.work))


class Portfolio:
    def __init__(
        self,
        bench: PreparedProblem,
        plan: Plan,
        schedule: Schedule,
        request: Request,
        control: _prover.Control,
        tally: Tally,
    ) -> None:
        """The race cancels `control` once it is decided, to stop the other lanes."""
        self.verdict: Result | None = None
        self.refutation: Refutation | None = None
        self._bench, self._plan, self._control, self._tally = bench, plan, control, tally
        self._memory = (request.memory_limit << 20) // request.cores
        self._lanes = [
            _Lane(
                _share(request.given_limit, request.cores),
                _share(request.work_limit, request.cores),
            )
            for _ in range(request.cores)
        ]
        self._retired: set[int] = set()
        self._slices = rounds(schedule, request.cores, self._retired)
        self._setbacks: dict[Status, str] = {}  # Why slices were retired, with any warning.
        self._lock = threading.Lock()

    def run(self) -> Result:
        """Call it on a large stack. The result has no statistics: those are in the tally."""
        others: list[Task[None]] = []
        try:
            for lane in self._lanes[1:]:
                others.append(Task(partial(self._run_lane, lane)))
        except MemoryError:
            pass  # Fewer lanes run the same slices.
        self._run_lane(self._lanes[0])
        for task in others:
            task.result()
        return self.verdict or self._undecided()

    def _undecided(self) -> Result:
        warnings = tuple(filter(None, self._setbacks.values()))
        if self._control.stopped:
            status = Status.TIMEOUT
        elif any(lane.spent for lane in self._lanes):
            status = Status.RESOURCE_OUT
        else:
            reasons = (Status.MEMORY_OUT, Status.RESOURCE_OUT)
            status = next((each for each in reasons if each in self._setbacks), Status.GAVE_UP)
        return Result(status, warnings=warnings, watchlists=self._lanes[0].watchlists())

    def _run_lane(self, lane: _Lane) -> None:
        while not (self._control.stopped or lane.spent):
            with self._lock:
                turn = next(self._slices, None)
            if turn is None:
                return
            place, piece = turn
            try:
                self._run_slice(lane, place, piece)
            except _prover.Interrupted:
                return
            except MemoryError:
                lane.last = None
                self._retire(place, Status.MEMORY_OUT)
            except ProofTooLarge as error:
                self._retire(place, Status.RESOURCE_OUT, str(error))
            except BaseException:
                self._control.cancel()
                raise

    def _run_slice(self, lane: _Lane, place: int, piece: Slice) -> None:
        strategy, bundle = self._plan.guide(piece.strategy)
        self._tally.strategy = strategy.name
        self._tally.add(slices=1)
        lane.last = None
        started = time.monotonic()
        clauses, search, _ = lane.last = self._bench.start(strategy, bundle, self._control)
        outcome = self._search(lane, search, piece.work, started)
        if outcome == "refuted":
            self._certify(lane, strategy, clauses, search)
        elif outcome == "saturated" and strategy.complete:
            warnings = () if len(self._bench.problem) else (EMPTY,)
            result = Result(self._saturation_status(clauses), warnings=warnings)
            self._decide(_credited(result, strategy, lane))
        elif outcome in ("saturated", "gave_up"):
            self._retire(place, Status.GAVE_UP)
        elif outcome == "memory_out":
            self._retire(place, Status.MEMORY_OUT)

    def _search(self, lane: _Lane, search: _prover.Search, work: int, started: float) -> str:
        ready = time.monotonic()
        work = min(filter(None, (work, lane.work)), default=0)
        try:
            return search.run(self._control, work, lane.given or 0, self._memory)
        finally:
            counts = search.statistics()
            if lane.given:
                lane.given -= counts["processed"]
            if lane.work:
                lane.work -= counts["work"]
            self._tally.add(
                **{name: counts[name] for name in ("generated", "processed", "work", "memory")},
                clausify_seconds=ready - started,
                search_seconds=time.monotonic() - ready,
            )

    def _saturation_status(self, clauses: _prover.ClauseSet) -> Status:
        if not clauses.complete:  # Numerals, say. No other strategy can do better.
            return Status.GAVE_UP
        has_goal = self._bench.problem.conjectures()
        return Status.COUNTER_SATISFIABLE if has_goal else Status.SATISFIABLE

    def _certify(
        self, lane: _Lane, strategy: Strategy, clauses: _prover.ClauseSet, search: _prover.Search
    ) -> None:
        problem, tally = self._bench.problem, self._tally
        started = time.monotonic()
        if tally.phase == "searching":
            tally.phase = "checking"
        try:
            proof = certify(problem, clauses, search, self._control)
        except ProofRejected as error:
            raise HammerError(f"{error}\nTo reproduce it: {_flags(strategy)}") from error
        finally:
            tally.add(check_seconds=time.monotonic() - started)
        has_goal = bool(problem.conjectures())
        result = Result(
            Status.THEOREM if has_goal else Status.UNSATISFIABLE,
            proof.text,
            tuple(proof.steps),
            tuple(proof.used_premises),
            tuple(proof.answers),
            warnings=(CONTRADICTORY,) if has_goal and not proof.uses_conjecture else (),
        )
        result = _credited(result, strategy, lane)
        self._decide(
            result, Refutation(problem, clauses, search, proof.core, proof.derivation, result)
        )

    def _decide(self, verdict: Result, refutation: Refutation | None = None) -> None:
        with self._lock:
            if self.verdict is None:
                self.refutation, self.verdict = refutation, verdict
        self._control.cancel()

    def _retire(self, place: int, status: Status, warning: str = "") -> None:
        with self._lock:
            self._retired.add(place)
            self._setbacks[status] = warning


def _share(limit: int, cores: int) -> int | None:
    return max(1, limit // cores) if limit else None


def _credited(result: Result, strategy: Strategy, lane: _Lane) -> Result:
    return replace(
        result, strategy=strategy.name, model=strategy.model or "", watchlists=lane.watchlists()
    )


def _flags(strategy: Strategy) -> str:
    if strategy.model is None:
        return f"--strategy {strategy.name}{'' if strategy.selector else ' --guidance none'}"
    guidance = "" if strategy.guidance == "none" else f" --guidance {strategy.guidance}"
    return f"--strategy {strategy.name} --model {strategy.model}{guidance}"
