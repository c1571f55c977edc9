"""Registered libraries. The daemon keeps their text, so that they outlive any worker.

A `Library` never changes: an extension is a new version. A request holds the one that it named.
"""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace

from hammer.errors import InputError, ServiceError
from hammer.service.server.settings import MAX_NAME_LENGTH, MB, ServerSettings


@dataclass(frozen=True)
class Library:
    name: str
    version: int
    base: int | None  # The version that lacks only the last batch.
    batches: tuple[tuple[str, ...], ...]  # The texts of each call that made it.
    bytes: int
    premises: int = 0


class Libraries:
    def __init__(self, settings: ServerSettings) -> None:
        self._settings = settings
        self._by_name: dict[str, Library] = {}
        self._versions = itertools.count()
        self._changing = asyncio.Lock()
        self._changes_pending = 0

    def __iter__(self) -> Iterator[Library]:
        return iter(list(self._by_name.values()))

    def get(self, name: str) -> Library:
        if name not in self._by_name:
            raise ServiceError("NOT_FOUND", f"no library {name!r:.200} is registered")
        return self._by_name[name]

    async def add(
        self,
        name: str,
        texts: tuple[str, ...],
        extend: bool,
        count: Callable[[Library], Awaitable[int]],
    ) -> Library:
        """Registers or extends a library.

        `count` reads the new version, which is kept only if that succeeds.
        """
        if not 1 <= len(name) <= MAX_NAME_LENGTH:
            raise InputError(f"a library's name has from 1 to {MAX_NAME_LENGTH} characters")
        if self._changes_pending > self._settings.queue:
            raise ServiceError("RESOURCE_EXHAUSTED", "too many changes to libraries are waiting")
        self._changes_pending += 1
        try:
            async with self._changing:
                uncounted = self._next_version(name, texts, self.get(name) if extend else None)
                library = replace(uncounted, premises=await count(uncounted))
                if extend:
                    self.get(name)  # It may have been dropped meanwhile.
                self._by_name[name] = library
                return library
        finally:
            self._changes_pending -= 1

    def drop(self, name: str) -> None:
        del self._by_name[self.get(name).name]

    def _next_version(self, name: str, texts: tuple[str, ...], base: Library | None) -> Library:
        size = sum(len(text.encode()) + 1 for text in texts) + (base.bytes if base else 0)
        others = [library for library in self if library.name != name]
        most, megabytes = self._settings.max_libraries, self._settings.max_library_text
        if len(others) >= most:
            raise ServiceError("RESOURCE_EXHAUSTED", f"the limit of {most} libraries is reached")
        if size + sum(library.bytes for library in others) > megabytes * MB:
            message = f"the libraries together would be over the limit of {megabytes} MB"
            raise ServiceError("RESOURCE_EXHAUSTED", message)
        if base is None:
            return Library(name, next(self._versions), None, (texts,), size)
        if not texts:
            return base
        return Library(name, next(self._versions), base.version, (*base.batches, texts), size)
