"""Keeps a checked copy of the default model, so that a damaged or half-copied one harms no request.

Workers read a model's parts only as they need them, so a check of the original would not last.
"""

import asyncio
import contextlib
import logging
import shutil
import tempfile
import weakref
from pathlib import Path

from hammer.errors import InputError
from hammer.guidance.bundle import HINTS, Bundle, load_bundle, shipped_names
from hammer.guidance.premise_ranker import has_ranker, load_ranker
from hammer.guidance.registry import ModelRegistry
from hammer.guidance.watchlists.loading import library_of
from hammer.search.plan import Plan
from hammer.search.request import Request
from hammer.service.server import log


class ModelCopy:
    """Its files last as long as it does, so a request holds the one that it began with."""

    def __init__(self, original: Path, name: str) -> None:
        """Raises `InputError` or `OSError` unless the model can be used."""
        self.folder = Path(tempfile.mkdtemp(prefix="hammer-model-"), name)
        weakref.finalize(self, shutil.rmtree, self.folder.parent, ignore_errors=True)
        self.folder.mkdir()
        for file in _files(load_bundle(original).folder):
            shutil.copyfile(file, self.folder / file.name)
        check_model(Bundle(self.folder, name))


class DefaultModel:
    def __init__(self, models: ModelRegistry) -> None:
        self._name = models.default or ""
        own = self._name and self._name not in shipped_names()
        self._original = models.folder / self._name if own and models.folder else None
        self._copy: ModelCopy | None = None
        self._copy_state: object = None
        self._tried: object = None  # The state of the original when it was last copied.
        self._copying: asyncio.Task[None] | None = None

    async def latest(self, patience: float | None = None) -> ModelCopy | None:
        """Returns the last good model, after waiting some seconds for a newer one's check."""
        if self._original is None:
            return None
        # The system may clear old temporary files.
        if self._copy and _state(self._copy.folder) != self._copy_state:
            self._copy = self._tried = None
        if not self._copying and (state := _state(self._original)) != self._tried:
            self._tried = state
            self._copying = asyncio.create_task(self._take_up(self._original))
        if self._copying:
            await asyncio.wait([self._copying], timeout=patience)
        return self._copy

    async def _take_up(self, original: Path) -> None:
        try:
            self._copy = await asyncio.to_thread(ModelCopy, original, self._name)
            self._copy_state = _state(self._copy.folder)
            log.event("model_loaded", model=self._name)
        except (InputError, OSError) as error:
            log.event("model_not_loaded", logging.WARNING, model=self._name, cause=str(error))
        finally:
            self._copying = None


def check_model(bundle: Bundle) -> None:
    _ = bundle.parts(), bundle.model, bundle.symbols
    if has_ranker(bundle):
        load_ranker(bundle)
    if bundle.has_part(HINTS):
        library_of(bundle)
    Plan(Request(model=bundle))


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_file())


def _state(model: Path) -> object:
    """Returns a value that changes whenever the model's files do. It is None if there are none."""
    if not model.exists():
        return None
    with contextlib.suppress(InputError, OSError):
        statuses = [(file, file.stat()) for file in _files(load_bundle(model).folder)]
        return [(file, each.st_size, each.st_ctime_ns) for file, each in statuses]
    return "unreadable"
