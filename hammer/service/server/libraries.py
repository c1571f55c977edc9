"""Registered libraries. The daemon keeps their text, so that they outlive any worker.

A `Library` is immutable: each change makes a new one. A request holds the one that it named.

Clients know the states of a library by *revisions*, which are times in microseconds and only grow.
So of two copies of a library, on two servers or in a client, the later one can be told.
"""

import asyncio
import contextlib
import itertools
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from hammer.errors import HammerError, InputError, ServiceError
from hammer.reading.library_changes import Change
from hammer.service.server.settings import MAX_NAME_LENGTH, MB, ServerSettings
from hammer.store.state import State, StateFull, StoredLibrary

_VERSIONS = itertools.count()


@dataclass(frozen=True)
class Library:
    name: str
    changes: tuple[Change, ...]
    revisions: tuple[int, ...]  # One for each change.
    bytes: int  # Of all the changes, so with the premises that later ones removed.
    premises: int = 0
    version: int = field(default_factory=_VERSIONS.__next__)  # What the workers know it by.
    base: int | None = None  # A version to which only the premises of the last change were added.

    @classmethod
    def of(
        cls, name: str, changes: tuple[Change, ...], revisions: tuple[int, ...], premises: int = 0
    ) -> "Library":
        return cls(name, changes, revisions, sum(map(Change.size, changes)), premises)

    @property
    def revision(self) -> int:
        return self.revisions[-1]


class ClientCopy(NamedTuple):
    """What a client says of a library: how late it must be, and perhaps all that it holds."""

    revision: int = 0
    library: Library | None = None


# Has a worker read a library, and returns its number of premises.
Count: TypeAlias = Callable[[Library], Awaitable[int]]


class Libraries:
    """With a state, a change is on the disk before any request sees it."""

    def __init__(self, settings: ServerSettings, state: State | None) -> None:
        self._settings = settings
        self._state = state
        stored = state.libraries() if state else ()
        self._by_name = {library.name: Library.of(*library) for library in stored}
        self._saving = asyncio.Lock()
        self._changing = asyncio.Lock()
        self._changes_pending = 0
        self.candidate: Library | None = None  # It is being read, and is kept if that succeeds.

    def __iter__(self) -> Iterator[Library]:
        return iter(list(self._by_name.values()))

    def get(self, name: str, revision: int = 0) -> Library:
        """The library must stem from this revision, or have been registered after it."""
        if name not in self._by_name:
            raise ServiceError("NOT_FOUND", f"no library {name!r:.200} is registered")
        if self._by_name[name].revision < revision:
            message = f"this server's library {name!r} is older than revision {revision}"
            raise ServiceError("NOT_FOUND", message)
        revisions = self._by_name[name].revisions
        if revision > revisions[0] and revision not in revisions:
            message = f"this server's library {name!r} has lost revision {revision}"
            raise ServiceError("NOT_FOUND", f"{message}: register it again")
        return self._by_name[name]

    async def register(self, name: str, change: Change, copy: ClientCopy, count: Count) -> Library:
        async with self._turn(name):
            revision = _revision_after(max(copy.revision, self._revision(name)))
            return await self._keep(Library.of(name, (change,), (revision,)), count)

    async def restore(self, copy: ClientCopy, count: Count) -> None:
        """Takes the client's library, if it has sent one that is later than the server's."""
        if library := copy.library:
            async with self._turn(library.name):
                if self._revision(library.name) < library.revision:
                    await self._keep(library, count)

    async def change(
        self, name: str, change: Change, copy: ClientCopy, count: Count, back_to: int | None = None
    ) -> tuple[Library, Library]:
        """Returns the library before and after."""
        await self.restore(copy, count)
        async with self._turn(name):
            before = self.get(name, copy.revision)
            if back_to in (None, before.revision) and not (change.premises or change.remove):
                return before, before
            start = before if back_to is None else _as_it_was(before, back_to)
            after = Library(
                name,
                (*start.changes, change),
                (*start.revisions, _revision_after(before.revision)),
                start.bytes + change.size(),
                base=start.version if change.only_adds else None,
            )
            return before, await self._keep(after, count, must_exist=True)

    async def drop(self, name: str) -> None:
        await self._set(name, None, must_exist=True)

    async def forget(self, empty_state: Callable[[], int]) -> tuple[int, int]:
        """Returns the number of libraries, and what `empty_state` returns."""

        async def empty_both() -> tuple[int, int]:
            async with self._saving:
                with _own_errors():
                    problems = await asyncio.to_thread(empty_state)
                libraries, self._by_name = len(self._by_name), {}
            return libraries, problems

        return await asyncio.shield(empty_both())

    @contextlib.asynccontextmanager
    async def _turn(self, name: str) -> AsyncIterator[None]:
        if not 1 <= len(name) <= MAX_NAME_LENGTH:
            raise InputError(f"a library's name has from 1 to {MAX_NAME_LENGTH} characters")
        if self._changes_pending > self._settings.queue:
            raise ServiceError("RESOURCE_EXHAUSTED", "too many changes to libraries are waiting")
        self._changes_pending += 1
        try:
            async with self._changing:
                yield
        finally:
            self._changes_pending -= 1

    def _revision(self, name: str) -> int:
        return self._by_name[name].revision if name in self._by_name else 0

    async def _keep(self, library: Library, count: Count, must_exist: bool = False) -> Library:
        self._require_room(library)
        self.candidate = library
        try:
            library = replace(library, premises=await count(library))
            await self._set(library.name, library, must_exist)
        finally:
            self.candidate = None
        return library

    async def _set(self, name: str, library: Library | None, must_exist: bool) -> None:
        async def save_and_set() -> None:
            async with self._saving:
                if must_exist:
                    self.get(name)  # It may have been dropped meanwhile.
                if self._state:
                    with _own_errors():
                        await asyncio.to_thread(_save, self._state, name, library)
                if library:
                    self._by_name[name] = library
                else:
                    del self._by_name[name]

        # A write cannot be cancelled, and the memory must follow the disk.
        await (asyncio.shield(save_and_set()) if self._state else save_and_set())

    def _require_room(self, library: Library) -> None:
        others = [each for each in self if each.name != library.name]
        most, megabytes = self._settings.max_libraries, self._settings.max_library_text
        if len(others) >= most:
            raise ServiceError("RESOURCE_EXHAUSTED", f"the limit of {most} libraries is reached")
        if library.bytes + sum(each.bytes for each in others) > megabytes * MB:
            message = f"the libraries together would be over the limit of {megabytes} MB"
            raise ServiceError("RESOURCE_EXHAUSTED", message)


def _save(state: State, name: str, library: Library | None) -> None:
    if library:
        state.put_library(StoredLibrary(name, library.changes, library.revisions, library.premises))
    else:
        state.drop_library(name)


@contextlib.contextmanager
def _own_errors() -> Iterator[None]:
    try:
        yield
    except StateFull as error:
        raise ServiceError("RESOURCE_EXHAUSTED", str(error)) from None
    except InputError as error:  # The disk's fault is not the client's.
        raise HammerError(str(error)) from None


def _revision_after(revision: int) -> int:
    return max(time.time_ns() // 1000, revision + 1)


def _as_it_was(library: Library, revision: int) -> Library:
    if revision not in library.revisions:
        message = f"revision {revision} is not in the history of the library {library.name!r}"
        raise InputError(message)
    end = library.revisions.index(revision) + 1
    return Library.of(library.name, library.changes[:end], library.revisions[:end])
