"""Runs the learner of `--learn` whenever there is no request, and keeps what it finds."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Iterator

from hammer.base.request_options import DEFAULT_MEMORY_LIMIT
from hammer.errors import InputError
from hammer.learning import messages
from hammer.service.server import log
from hammer.service.server.learned_models import LearnedModels
from hammer.service.server.learner_process import LearnerProcess
from hammer.service.server.settings import MB, ServerSettings
from hammer.service.server.temporary_folders import temporary_folder
from hammer.store.learned_models import model_name
from hammer.store.state import State

QUIET_SECONDS = 0.5  # Requests come in bursts, so it waits this long after one.
_RESTART_SECONDS = 60.0
_POLL_SECONDS = 1.0


class Learning:
    def __init__(self, settings: ServerSettings, state: State, models: LearnedModels) -> None:
        self._settings, self._state, self._models = settings, state, models
        self._activity = "starting"
        self._process: LearnerProcess | None = None
        self._task: asyncio.Task[None] | None = None
        self._restarting = asyncio.Lock()
        self._requests = 0
        self._paused = False
        self._resuming: asyncio.TimerHandle | None = None
        self._listed = 0  # How many requests had been stored at the learner's last list.

    @property
    def activity(self) -> str:
        return self._activity

    def start(self) -> None:
        self._task = asyncio.create_task(self._keep_running())

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    @contextlib.asynccontextmanager
    async def suspended(self) -> AsyncIterator[None]:
        """Drops the work in progress, which may rest on what is changed within."""
        async with self._restarting:
            try:
                await self.stop()
                yield
            finally:
                self.start()

    @contextlib.contextmanager
    def giving_way(self) -> Iterator[None]:
        self._requests += 1
        if self._resuming:
            self._resuming.cancel()
        if self._process and not self._paused:
            self._process.pause()
        self._paused = True
        try:
            yield
        finally:
            self._requests -= 1
            if not self._requests:
                loop = asyncio.get_running_loop()
                self._resuming = loop.call_later(QUIET_SECONDS, self._resume)

    def _resume(self) -> None:
        self._paused = False
        if self._process:
            self._process.resume()

    async def _keep_running(self) -> None:
        while True:
            try:
                async with LearnerProcess.started(temporary_folder(self._state)) as process:
                    await self._serve(process)
            except (EOFError, OSError, InputError) as error:
                log.event("learner_failed", logging.ERROR, cause=str(error))
            self._activity = "waiting to start again after a failure"
            await asyncio.sleep(_RESTART_SECONDS)

    async def _serve(self, process: LearnerProcess) -> None:
        settings, self._activity = self._settings, "starting"
        room, jobs, seconds = settings.max_state * MB, settings.workers, settings.max_time_limit
        memory = min(DEFAULT_MEMORY_LIMIT, settings.max_memory_limit)
        process.send(messages.Orders(process.scratch, room, jobs, seconds, memory))
        self._process = process
        try:
            if self._paused:
                process.pause()
            while True:
                process.send(await self._answer(await process.receive()))
        finally:
            if self._process is process:  # The next one may have started already.
                self._process = None

    async def _answer(self, message: messages.Message) -> object:
        match message:
            case messages.ListModels():
                return {number: x.path for number, x in (await self._models.folders()).items()}
            case messages.AwaitProblems():
                while self._state.added == self._listed:
                    await asyncio.sleep(_POLL_SECONDS)
            case messages.Activity(text):
                self._activity = text
            case messages.Trouble(text):
                log.event("learner_trouble", logging.WARNING, cause=text)
            case _:
                using = asyncio.create_task(asyncio.to_thread(self._use_state, message))
                try:
                    return await asyncio.shield(using)
                finally:
                    await asyncio.wait([using])  # Or it might write after `Forget`.
        return None

    def _use_state(self, message: messages.Message) -> object:
        state = self._state
        match message:
            case messages.ListProblems(most):
                with state.transaction():
                    self._listed = state.added
                    return state.problems.rows(most)
            case messages.FetchProblem(key):
                with state.transaction():
                    return state.problems.text(key)
            case messages.Proved(key, result):
                state.add_proof(key, result)
            case messages.Retried(key, time_limit):
                state.add_retry(key, time_limit)
            case messages.Trained():
                training, number = self._models.add(message)
                log.event("trained", verdict=training.verdict, model=number and model_name(number))
                return number
        return None
