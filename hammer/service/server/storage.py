"""Where the daemon keeps its answers: in a proof store, in a state, in both or nowhere."""

import asyncio
import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from hammer.base.result import Result, Status
from hammer.errors import InputError
from hammer.service.server.learned_models import LearnedModels
from hammer.service.server.learning import Learning
from hammer.service.server.libraries import Library
from hammer.service.server.metrics import Metrics
from hammer.service.server.settings import MB, ServerSettings
from hammer.service.server.state_writer import StateWriter
from hammer.service.server.store_writer import StoreWriter
from hammer.service.workers.messages import ProveJob
from hammer.store.state import State, goal_hash


@dataclass
class Storage:
    store_writer: StoreWriter | None = None
    state: State | None = None
    state_writer: StateWriter | None = None
    models: LearnedModels | None = None
    learning: Learning | None = None
    epoch: int = 0  # It moves on when the state is emptied.

    @classmethod
    @contextlib.contextmanager
    def opened(cls, settings: ServerSettings, metrics: Metrics) -> Iterator[Self]:
        storage = cls()
        with contextlib.ExitStack() as closing:
            if settings.store:
                storage.store_writer = StoreWriter(settings.store, metrics)
                closing.callback(storage.store_writer.close)
            if settings.state:
                storage.state = State(settings.state, settings.max_state * MB)
                closing.callback(storage.state.close)
                storage.state_writer = StateWriter(storage.state, metrics)
                closing.callback(storage.state_writer.close)
                storage.models = LearnedModels(storage.state)
                if settings.learn:
                    storage.learning = Learning(settings, storage.state, storage.models)
            yield storage

    async def remembered(self, job: ProveJob) -> Result | None:
        """A request that says how to search gets a search."""
        asked, state = job.request, self.state
        if not (self.learning and state and state.remembered_goals) or asked.afresh:
            return None
        if job.strategy_text or asked.strategy or asked.model or asked.guidance:
            return None
        goal = goal_hash(job.goal)
        if asked.given_limit or asked.minimize or goal not in state.remembered_goals:
            return None
        with contextlib.suppress(InputError):  # Another program may have the file locked.
            return await asyncio.to_thread(state.remembered, goal)
        return None

    def submit(
        self,
        job: ProveJob,
        library: Library | None,
        result: Result,
        with_includes: str | None,
        epoch: int,
    ) -> None:
        """`epoch` is that of the request's arrival. An earlier request stays out of the state."""
        if self.store_writer and result.proved:
            self.store_writer.submit(job, library, result, with_includes)
        # A problem whose search has not begun may not even be TPTP.
        was_tried = result.checked or (
            result.statistics.slices and result.status is not Status.USER
        )
        if self.state_writer and was_tried and epoch == self.epoch:
            self.state_writer.submit(job, library, result, with_includes)
