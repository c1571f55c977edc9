"""The daemon's end of the learner's process, which it can pause together with all its workers."""

import asyncio
import contextlib
import os
import pickle
import shutil
import signal
import socket
import struct
import subprocess
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Self

from hammer.learning.messages import Message

_LENGTH = struct.Struct("!i")  # Before each pickle, as `multiprocessing.connection` has it.


class LearnerProcess:
    def __init__(
        self, group: int, scratch: Path, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        self.scratch = scratch
        self._group, self._reader, self._writer = group, reader, writer

    @classmethod
    @contextlib.asynccontextmanager
    async def started(cls, scratch: Path) -> AsyncIterator[Self]:
        """It ends with the block, and its folder goes too. Both can take a while."""
        async with contextlib.AsyncExitStack() as ending:
            ending.push_async_callback(asyncio.to_thread, shutil.rmtree, scratch, True)
            ours, theirs = socket.socketpair()
            with theirs:
                process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "hammer.learning", str(theirs.fileno())],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,  # Ours is a log of JSON lines.
                    pass_fds=[theirs.fileno()],
                    process_group=0,
                )
            # Until this has waited, the group's id stays its own.
            ending.push_async_callback(asyncio.to_thread, process.communicate)
            ending.callback(_signal, process.pid, signal.SIGKILL)
            reader, writer = await asyncio.open_connection(sock=ours)
            ending.callback(writer.transport.abort)
            yield cls(process.pid, scratch, reader, writer)

    def pause(self) -> None:
        _signal(self._group, signal.SIGSTOP)

    def resume(self) -> None:
        _signal(self._group, signal.SIGCONT)

    def send(self, message: object) -> None:
        data = pickle.dumps(message)
        self._writer.write(_LENGTH.pack(len(data)) + data)

    async def receive(self) -> Message:
        """Raises `EOFError` or `OSError` if the learner has ended."""
        (size,) = _LENGTH.unpack(await self._reader.readexactly(_LENGTH.size))
        message: Message = pickle.loads(await self._reader.readexactly(size))
        return message


def _signal(group: int, number: signal.Signals) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(group, number)
