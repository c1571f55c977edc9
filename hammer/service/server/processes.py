"""The daemon's ends of the fork server and of one worker process."""

import asyncio
import contextlib
import pickle
import socket
import subprocess
import sys
from collections.abc import Callable, Iterable
from typing import Any, Self

import psutil

from hammer.base.result import Progress
from hammer.service.server.libraries import Library
from hammer.service.workers.messages import LENGTH, Allow, Done, Forget, Load, Run, Setup, framed

# A generous estimate of the memory that a parsed library takes, per byte of its text.
_MEMORY_PER_LIBRARY_BYTE = 10


class ForkServer:
    """Starts the process when it is first needed, and again if it has died."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._socket: socket.socket

    def fork(self) -> socket.socket:
        """Asks for a worker.

        It greets on the returned socket, which closes if it could not start.
        """
        if self._process is None or self._process.poll() is not None:
            self._start()
        ours, theirs = socket.socketpair()
        with theirs, contextlib.suppress(ConnectionError):
            socket.send_fds(self._socket, [b"f"], [theirs.fileno()])
        return ours

    def close(self) -> None:
        if self._process is None:
            return
        self._socket.close()
        try:
            self._process.wait(timeout=5)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._process = None

    def _start(self) -> None:
        self.close()
        self._socket, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-m",
                    "hammer.service.workers.fork_server",
                    str(theirs.fileno()),
                ],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C is for the daemon, which drains first.
            )


class WorkerProcess:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, pid: int):
        self.pid = pid
        self.alive = True
        self.killed = False
        self.paused = False
        self.jobs = 0
        self._reader = reader
        self._writer = writer
        self._process = psutil.Process(pid)
        self._initial_memory = self._process.memory_info().rss
        self._libraries: dict[int, int] = {}  # The size of each version that it holds.
        self._answer: asyncio.Future[Done | None] | None = None
        self._on_progress: Callable[[Progress], None] | None = None

    @classmethod
    async def start(cls, fork_server: ForkServer, setup: Setup) -> Self:
        """Starts a worker, or raises OSError."""
        reader, writer = await asyncio.open_connection(sock=fork_server.fork())
        try:
            worker = cls(reader, writer, await _receive(reader))
        except (EOFError, psutil.Error):
            writer.close()
            raise ChildProcessError("the worker ended as it started") from None
        worker.send(setup)
        return worker

    def send(self, message: object) -> None:
        if not self._writer.is_closing():
            self._writer.write(framed(message))

    def run(self, run: Run, on_progress: Callable[[Progress], None]) -> asyncio.Future[Done | None]:
        """Sends a job, and returns its future answer, which is None if the worker dies."""
        self._answer = asyncio.get_running_loop().create_future()
        self._on_progress = on_progress
        self.jobs += 1
        self.send(run)
        return self._answer

    async def listen(self) -> None:
        """Delivers the worker's messages until it dies."""
        try:
            while True:
                self._deliver(await _receive(self._reader))
        except (EOFError, OSError):
            pass
        finally:
            self.alive = False
            self._writer.transport.abort()
            self._deliver(None)

    def kill(self) -> None:
        self.alive, self.killed = False, True
        with contextlib.suppress(psutil.Error):
            self._process.kill()  # psutil makes sure that the id is still this process's.

    def pause(self) -> None:
        self.paused = True
        with contextlib.suppress(psutil.Error):
            self._process.suspend()

    def resume(self) -> None:
        if self.paused:
            self.paused = False
            with contextlib.suppress(psutil.Error):
                self._process.resume()

    def allow(self, cores: int) -> None:
        self.send(Allow(cores))

    def load(self, library: Library) -> None:
        if library.version in self._libraries:
            return
        base = library.base if library.base in self._libraries else None
        changes = library.changes if base is None else library.changes[-1:]
        self.send(Load(library.version, base, library.name, changes))
        self._libraries[library.version] = library.bytes

    def keep_only(self, libraries: Iterable[Library]) -> None:
        """Has the worker forget all other libraries."""
        for version in self._libraries.keys() - {library.version for library in libraries}:
            self.send(Forget(version))
            del self._libraries[version]

    def held(self) -> int:
        """Returns the bytes that it has gained since it started."""
        try:
            resident: int = self._process.memory_info().rss
        except psutil.Error:
            return 0
        return resident - self._initial_memory

    def growth(self) -> int:
        """Returns the same, apart from the bytes of libraries."""
        return self.held() - _MEMORY_PER_LIBRARY_BYTE * sum(self._libraries.values())

    def _deliver(self, message: Progress | Done | None) -> None:
        if self._answer is None or self._on_progress is None:
            return
        if isinstance(message, Progress):
            self._on_progress(message)
        else:
            self._answer.set_result(message)
            self._answer = self._on_progress = None


async def _receive(reader: asyncio.StreamReader) -> Any:
    (size,) = LENGTH.unpack(await reader.readexactly(LENGTH.size))
    return pickle.loads(await reader.readexactly(size))
