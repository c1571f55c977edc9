"""What a worker does for each kind of request."""

import concurrent.futures
import contextlib
import os
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from hammer._prover import Control, Interrupted
from hammer.base.memory import Allowance
from hammer.base.result import Progress, Result
from hammer.base.threads import on_large_stack
from hammer.errors import HammerError, InputError
from hammer.guidance.bundle import load_bundle
from hammer.guidance.premise_ranker import has_ranker
from hammer.guidance.registry import ModelRegistry
from hammer.proofs.verify import verify
from hammer.reading import FormulaCache, Includes, Problem, read_text, restrict, self_contained
from hammer.reading.library_changes import read_changes
from hammer.reading.premise_list import joined, read_library, read_parts
from hammer.search.learned import load_learned
from hammer.search.plan import Plan
from hammer.search.prove import prove
from hammer.search.request import Hooks, Request
from hammer.service.workers.messages import CheckJob, CountJob, Job, Load, ProveJob, Setup
from hammer.strategies.catalog import offered_schedule
from hammer.strategies.strategy import Schedule, Slice
from hammer.strategies.strategy_file import parse_schedule

_POLL_SECONDS = 0.02
_UNBOUNDED = 1 << 60

LibraryReading = concurrent.futures.Future[Problem]


def load_library(load: Load, base: LibraryReading | None) -> Problem:
    # It must not count against a request that runs meanwhile, which the daemon still watches.
    with Allowance(_UNBOUNDED):
        if base is None:
            return read_changes(load.changes, load.name)
        return read_library(load.changes[-1].premises, load.name, base.result())


@dataclass
class JobRunner:
    """Runs one job, with what the worker holds for it."""

    setup: Setup
    cache: FormulaCache
    library: LibraryReading | None
    deadline: float
    control: Control
    on_progress: Callable[[Progress], None]
    cores_now: Callable[[], int]

    def run(self, job: Job) -> object:
        match job:
            case ProveJob():
                return self._prove(job)
            case CheckJob():
                return self._check(job)
            case CountJob():
                return self._count(job)

    def _prove(self, job: ProveJob) -> tuple[Result, str | None]:
        """Returns the result, and the problem for the store if its includes had to be filled in."""
        models = replace(self.setup.models, default_copy=job.default_model)
        # A search that fails leaves no time for this afterwards.
        with_includes = self._with_includes(job) if self.setup.storing_all else None
        time_left = max(self.deadline - time.monotonic(), 1e-6)
        request = replace(_confined(job, models), time_limit=time_left, cores_now=self.cores_now)
        hooks = Hooks(lambda: self.control.cancelled, partial(self._report, models))
        try:
            result = prove(partial(self._read, job), request, hooks)
        except InputError:
            _require_usable_models(request)
            raise
        strategy, model = map(models.without_folder, (result.strategy, result.model))
        for folder in request.learned:
            model = model.removeprefix(f"{folder.parent}{os.sep}")
        result = replace(result, strategy=strategy, model=model)
        if with_includes is None and self.setup.storing and result.proved:
            with_includes = self._with_includes(job)
        return result, with_includes

    def _check(self, job: CheckJob) -> tuple[bool, str]:
        problem = read_text(job.problem, self.control, includes=self._includes(), cache=self.cache)
        verdict = on_large_stack(lambda: verify(problem, job.proof, self.control))
        return verdict.valid, "" if verdict.valid else verdict.message

    def _count(self, job: CountJob) -> tuple[int, list[str]]:
        library = self._await_library(self.control)
        assert library is not None
        if not 0 < job.first_new < len(library):
            return len(library), []
        new = _names(library, job.first_new)
        namesakes = _names(restrict(library, new), 0)
        return len(library), list(namesakes - new)

    def _read(self, job: ProveJob, control: Control) -> Problem:
        base = self._await_library(control)
        if base is not None and job.library_premises is not None:
            base = restrict(base, job.library_premises)
        read = partial(read_parts, job.premises, job.conjecture)
        if job.problem:
            read = partial(read_text, job.problem)
        return read(control, name=job.name, includes=self._includes(), base=base, cache=self.cache)

    def _await_library(self, control: Control) -> Problem | None:
        if self.library is None:
            return None
        while not control.stopped:
            with contextlib.suppress(TimeoutError):
                return self.library.result(_POLL_SECONDS)
        raise Interrupted

    def _includes(self) -> Includes | None:
        return Includes.confined(root) if (root := self.setup.include_root) else None

    def _with_includes(self, job: ProveJob) -> str | None:
        if not (self.setup.include_root and job.may_include):
            return None
        text = joined((job.problem, *job.premises, job.conjecture))
        try:
            return self_contained(text, self.control, includes=self._includes())
        except (InputError, Interrupted):
            return ""  # Better not to store the proof than to lose the answer.

    def _report(self, models: ModelRegistry, progress: Progress) -> None:
        strategy = models.without_folder(progress.strategy)
        self.on_progress(replace(progress, strategy=strategy))


def _names(problem: Problem, first: int) -> Counter[str]:
    return Counter(problem.formula(index)[0] for index in range(first, len(problem)))


def _require_usable_models(request: Request) -> None:
    """The request names only what the server offers, so an error here is not the client's."""
    try:
        Plan(request)
    except InputError as error:
        raise HammerError(f"a model cannot be used: {error}") from error


def _confined(job: ProveJob, models: ModelRegistry) -> Request:
    """Looks up the client's strategy and model among those that the server offers.

    `prove` would take an unknown name for a path, and a client must never choose a file to be read.
    """
    request, schedule = job.request, _schedule(job, models)
    unneeded = schedule or request.guidance == "none"
    model = request.model or ("" if unneeded else models.ready_default())
    place = models.locate(str(model)) if model else None
    return replace(request, strategy=schedule, model=place, model_is_default=not request.model)


def _schedule(job: ProveJob, models: ModelRegistry) -> Schedule | None:
    if name := job.request.strategy:
        learned = {each.name: load_learned(each).schedule for each in job.request.learned}
        return offered_schedule(str(name), learned)
    if not job.strategy_text:
        return None
    schedule = parse_schedule(job.strategy_text.removeprefix("\ufeff"), "strategy_text")
    places = {name: models.locate(name) for piece in schedule for name in piece.strategy.models}
    for selector in filter(None, (piece.strategy.selector for piece in schedule)):
        if not has_ranker(load_bundle(places[selector])):
            raise InputError(f"the model {selector} has no premise selector")
    slices = (Slice(piece.strategy.relocated(places), piece.work) for piece in schedule)
    return replace(schedule, slices=tuple(slices))
