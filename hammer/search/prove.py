"""The one `prove`, which takes text through formulas, clauses and search to a checked proof.

The work runs on a thread with a large stack. The caller's thread only watches the clock, the
memory and the hooks, so the limits hold even if a phase is slow to notice that it should stop.
"""

import functools
import importlib
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from hammer import _prover
from hammer.base.memory import Allowance
from hammer.base.result import Progress, Result, Status
from hammer.base.sat import SatSolver
from hammer.base.threads import Task, on_large_stack, postpone_full_collections, release_later
from hammer.guidance.bundle import load_bundle
from hammer.guidance.premise_ranker import has_ranker, load_ranker
from hammer.reading import Problem, read_file, restrict
from hammer.reading.slips import Slips
from hammer.search.defaults import shipped_rules
from hammer.search.engines.judge import Decision
from hammer.search.engines.saturation import RefutedSearch
from hammer.search.plan import COUNTERMODELS, FINDER, Plan
from hammer.search.portfolio import LiveStatistics, Portfolio
from hammer.search.prepared_problem import PreparedProblem
from hammer.search.reasons import Circumstances, reason
from hammer.search.request import Hooks, Refutation, Request
from hammer.strategies.catalog import shipped_schedule
from hammer.strategies.strategy import Schedule

# A file, a problem already read, or a function that reads one within the time limit.
Source: TypeAlias = Path | Problem | Callable[[_prover.Control], Problem]

POLL_SECONDS = 0.01
# Reading gets this long under any time limit, so that bad input is an error and not a timeout.
LEAST_READING_SECONDS = 0.2
PROGRESS_SECONDS = 0.1
GRACE_SECONDS = 0.05  # How long stopped work may take to report its counts.
LARGE_ATTEMPT_BYTES = 32 << 20
# No full garbage collection may start if it could still be running when the answer is due.
COLLECTION_SECONDS_PER_BYTE = 4e-9
ANSWERING_SECONDS = 0.3
# Models and libraries are loaded on first use, and a search knows only its own share of the memory.
SPARE_BYTES = 24 << 20
# Each try to do without a premise gets this much work, or as much as the first proof took.
MINIMIZE_WORK = 300_000
AFTER_SATURATION_WORK = 200_000


def prove(source: Source, request: Request | None = None, hooks: Hooks | None = None) -> Result:
    """Raises `InputError` for bad input, and `HammerError` if the checker rejects our proof."""
    hooks = hooks or Hooks()
    attempt = _Attempt(source, request or Request())
    try:
        with attempt.memory:
            result = attempt.supervise(hooks)
    finally:
        attempt.stop()
    if hooks.on_refutation and result.proved and (decision := attempt.decision):
        _report_refutation(decision, result, hooks.on_refutation)
    if max(result.statistics.memory, attempt.memory.peak) > LARGE_ATTEMPT_BYTES:
        release_later(attempt)
    return result


def _report_refutation(
    decision: Decision, result: Result, report: Callable[[Refutation], None]
) -> None:
    """Training learns from given clauses, so only a saturation's proof is reported."""
    found, proof = decision.evidence, decision.certificate
    if proof and proof.derivation and isinstance(found, RefutedSearch):
        refutation = Refutation(
            found.problem, found.clauses, found.search, proof.core, proof.derivation, result
        )
        on_large_stack(lambda: report(refutation))


@functools.cache
def warm_up() -> None:
    """Loads what a default `prove` would load on first use."""
    SatSolver(_prover.Control(1)).solve([[1]])
    shipped_schedule(COUNTERMODELS)
    importlib.import_module("hammer.search.engines.instantiation")
    for module in ("first_order", "typed", "certify"):
        importlib.import_module(f"hammer.countermodels.{module}")
    for rule in shipped_rules():
        schedules = map(shipped_schedule, filter(None, (rule.schedule, rule.guided_turns)))
        named = {name for each in schedules for piece in each for name in piece.strategy.models}
        for bundle in map(load_bundle, filter(None, named | {rule.model})):
            _ = bundle.model, bundle.symbols
            if has_ranker(bundle):
                load_ranker(bundle)


class _Attempt:
    def __init__(self, source: Source, request: Request) -> None:
        self._best: Decision | None = None
        self._source, self._request = source, request
        self._started = time.monotonic()
        self._deadline = self._started + request.time_limit
        reading_seconds = max(request.time_limit, LEAST_READING_SECONDS)
        self._reading_deadline = self._started + reading_seconds
        self.memory = Allowance((request.memory_limit << 20) + SPARE_BYTES)
        self._statistics = LiveStatistics()
        self._problem: Problem | None = None
        self._slips: Slips | None = None
        self._portfolio: Portfolio | None = None
        self._stopped = False
        self._control = _prover.Control(reading_seconds)
        self._before_portfolio = self._statistics.totals

    @property
    def decision(self) -> Decision | None:
        """The best answer so far. A later portfolio may be trying to improve on it."""
        return self._best or (self._portfolio.decision if self._portfolio else None)

    def stop(self) -> None:
        self._stopped = True
        self._control.cancel()

    def supervise(self, hooks: Hooks) -> Result:
        try:
            task = Task(self._work)
        except MemoryError:
            return self._stamped(Result(Status.MEMORY_OUT))
        status = self._watch(task, hooks)
        self.stop()
        # Memory may go on growing during a wait.
        if task.wait(POLL_SECONDS if status is Status.MEMORY_OUT else GRACE_SECONDS):
            result = task.result()
        else:
            result = decision.result if (decision := self.decision) else Result(status)
        if result.status is Status.TIMEOUT:  # The work cannot tell why it was stopped.
            result = replace(result, status=status)
        return self._stamped(result)

    def _watch(self, task: Task[Result], hooks: Hooks) -> Status:
        """Returns when the work has ended or must end, with the status of work that is cut off."""
        next_report = self._started + PROGRESS_SECONDS
        while not task.wait(POLL_SECONDS):
            now = time.monotonic()
            if now >= (self._reading_deadline if self._problem is None else self._deadline):
                break
            if self.memory.is_exceeded():
                return Status.MEMORY_OUT
            left, grown = self._deadline - now, self.memory.peak
            if grown > LARGE_ATTEMPT_BYTES and left < grown * COLLECTION_SECONDS_PER_BYTE:
                postpone_full_collections(left + ANSWERING_SECONDS)
            if hooks.cancelled and hooks.cancelled():
                return Status.USER
            if hooks.on_progress and now >= next_report:
                next_report = now + PROGRESS_SECONDS
                hooks.on_progress(self._progress())
        return Status.TIMEOUT

    def _stamped(self, result: Result) -> Result:
        """Adds the statistics, the warnings about the input, and the reason for a failure."""
        seconds = time.monotonic() - self._started
        result = replace(result, statistics=replace(self._statistics.totals, seconds=seconds))
        slips = self._slips.warnings(result.proved) if self._slips else ()
        checking = self._statistics.phase == "checking"
        why = reason(result, Circumstances(self._request, self._problem, checking))
        return replace(result, warnings=slips + result.warnings, reason=why)

    def _progress(self) -> Progress:
        live, before, control = self._statistics, self._before_portfolio, self._control
        return Progress(
            live.phase,
            time.monotonic() - self._started,
            live.strategy,
            live.totals.slices,
            before.generated + control.generated,
            before.processed + control.processed,
        )

    def _work(self) -> Result:
        try:
            plan = Plan(self._request)
            problem = self._problem = self._read()
            self._slips = Slips(problem, self._control)
            if remembered := self._recall(problem):
                return remembered
            self._statistics.phase = "searching"
            schedule = plan.schedule(problem)
            result = self._run(problem, plan, schedule, self._request)
            if result.proved and self._request.minimize:
                self._statistics.phase = "minimizing"
                result = self._minimize(problem, plan, schedule, result)
            elif self.decision and not result.checked and plan.seeks_countermodels:
                result = self._with_model(problem, plan, self.decision)
        except _prover.Interrupted:
            return Result(Status.TIMEOUT)
        except MemoryError:
            return self._best.result if self._best else Result(Status.MEMORY_OUT)
        return result

    def _read(self) -> Problem:
        source, started = self._source, time.monotonic()
        try:
            if isinstance(source, Path):
                return read_file(source, self._control)
            return source if isinstance(source, Problem) else source(self._control)
        finally:
            self._statistics.add(read_seconds=time.monotonic() - started)

    def _recall(self, problem: Problem) -> Result | None:
        if not (earlier := self._request.remembered):
            return None
        from hammer.search.remembered import recalled

        self._statistics.phase, started = "checking", time.monotonic()
        try:
            return recalled(problem, earlier, self._control)
        finally:
            self._statistics.add(check_seconds=time.monotonic() - started)

    def _run(self, problem: Problem, plan: Plan, schedule: Schedule, request: Request) -> Result:
        self._before_portfolio = self._statistics.totals
        control = self._control = _prover.Control(self._deadline - time.monotonic())
        if self._stopped:
            control.cancel()
        memory = (request.memory_limit << 20) // request.cores
        prepared = PreparedProblem(problem, request.watchlists, request.watch, memory)
        self._portfolio = Portfolio(prepared, plan, schedule, request, control, self._statistics)
        result = self._portfolio.run()
        if result.proved:
            self._best = self._portfolio.decision
        return result

    def _with_model(self, problem: Problem, plan: Plan, saturation: Decision) -> Result:
        """A small finite model says more than a saturation does, and it can be checked."""
        self._best = saturation
        request = replace(self._request, cores=1, work_limit=AFTER_SATURATION_WORK)
        result = self._run(problem, plan, shipped_schedule(FINDER), request)
        return result if result.checked else saturation.result

    def _minimize(self, problem: Problem, plan: Plan, schedule: Schedule, best: Result) -> Result:
        """Tries to prove the goal from the used premises alone, leaving out each one in turn."""
        goals = [problem.formula(index)[0] for index in problem.conjectures()]
        work = max(MINIMIZE_WORK, self._statistics.totals.work)
        request = replace(self._request, work_limit=work)
        for premise in best.used_premises:
            if self._stopped or time.monotonic() >= self._deadline:
                break
            if premise in best.used_premises and premise not in goals:
                others = [name for name in best.used_premises if name != premise]
                result = self._run(restrict(problem, others + goals), plan, schedule, request)
                best = result if result.proved else best
        return best
