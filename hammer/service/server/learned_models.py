"""The models that the daemon has adopted: unpacked from its state, for the workers to read."""

import asyncio
import logging
import shutil
import weakref

from hammer.errors import InputError
from hammer.guidance.bundle import load_bundle
from hammer.learning.messages import Trained
from hammer.search.learned import load_learned
from hammer.service.server import log
from hammer.service.server.default_model import check_model
from hammer.service.server.temporary_folders import clear_temporary_folders, temporary_folder
from hammer.store.learned_models import StoredModel, Training
from hammer.store.state import State, StateFull


class ModelFolder:
    """Its files last as long as it does, so a request holds those that it began with."""

    def __init__(self, state: State, model: StoredModel) -> None:
        """Raises `InputError` unless it can be used, as after an upgrade it may not."""
        self.path = temporary_folder(state) / model.name
        weakref.finalize(self, shutil.rmtree, self.path.parent, ignore_errors=True)
        state.models.extract(model.number, self.path)
        for name in {
            x for piece in load_learned(self.path).schedule for x in piece.strategy.models
        }:
            check_model(load_bundle(name))
        self._files = list(self.path.rglob("*"))

    def is_whole(self) -> bool:
        return all(file.exists() for file in self._files)  # The system may clear old ones.


class LearnedModels:
    def __init__(self, state: State) -> None:
        self.in_use: list[StoredModel] = []
        self.last_training: tuple[Training, int | None] | None = None
        self._state = state
        self._folders: dict[int, ModelFolder] = {}
        clear_temporary_folders(state)
        self._reload()

    async def folders(self) -> dict[int, ModelFolder]:
        """By their numbers, the latest first."""
        if not all(folder.is_whole() for folder in self._folders.values()):
            await self.reload()
        return self._folders

    async def reload(self) -> None:
        await asyncio.to_thread(self._reload)

    def add(self, trained: Trained) -> tuple[Training, int | None]:
        """Returns it as it is stored, with the number of any model. It waits for the disk."""
        try:
            self._state.add_training(*trained)
        except StateFull as error:
            verdict = f"{trained.training.verdict}. But {error}: raise --max-state"
            training = trained.training._replace(verdict=verdict)
            self._state.add_training(training, trained.keys, b"", None)
        self._reload()
        assert self.last_training
        return self.last_training

    def chosen(self, name: str) -> StoredModel:
        """Returns the model of this name, or for none the latest."""
        for model in self.in_use:
            if name in ("", model.name):
                return model
        names = ", ".join(model.name for model in self.in_use)
        if not names:
            raise InputError("no learned model is in use")
        raise InputError(f"no learned model {name!r:.200} is in use, only {names}")

    async def remove(self, model: StoredModel) -> None:
        def remove_and_reload() -> None:
            with self._state.transaction():
                self._state.models.remove(model.number)
            self._reload()

        await asyncio.to_thread(remove_and_reload)

    def _reload(self) -> None:
        with self._state.transaction():
            in_use, folders = self._state.models.in_use(), {}
            for model in in_use:
                old = self._folders.get(model.number)
                try:
                    whole = old if old and old.is_whole() else ModelFolder(self._state, model)
                    folders[model.number] = whole
                except InputError as error:
                    log.event(
                        "model_not_loaded", logging.WARNING, model=model.name, cause=str(error)
                    )
            self._folders, self.in_use = folders, in_use
            self.last_training = self._state.models.last_training()
