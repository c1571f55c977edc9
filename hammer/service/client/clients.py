"""Clients of `hammer serve`: one that blocks, and one for asyncio.

Bad input raises the same errors as a local `prove`. Every other failure is a `ServiceError`.
"""

import asyncio
import contextlib
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self, Unpack

import grpc

from hammer.base.request_options import DEFAULT_TIME_LIMIT
from hammer.base.result import Progress, Result
from hammer.errors import ServiceError
from hammer.service.client import channel
from hammer.service.client.channel import DEFAULT_TIMEOUT, CheckResult, LibraryInfo, Listing
from hammer.service.client.options import ProveOptions
from hammer.service.contract import codec
from hammer.service.contract.address import DEFAULT_ADDRESS
from hammer.v1 import hammer_pb2 as pb
from hammer.v1.hammer_pb2_grpc import HammerStub


class Client:
    """A connection to a server. Threads may share it.

    The address is HOST:PORT, unix:PATH, or "auto" for the user's own socket. TLS is used for
    another machine, with `ca_file`, or after "https://", and never after "http://". `token` and
    `ca_file` default to $HAMMER_TOKEN and $HAMMER_CA_FILE. A method's `timeout` is its gRPC
    deadline, in seconds.

    It keeps a copy of each library that it registers, and sends that to a server which has lost the
    library or has missed a change.
    """

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        *,
        token: str | None = None,
        ca_file: str | Path | None = None,
    ) -> None:
        self._endpoint = channel.Endpoint(address, token, ca_file)
        self._channel = self._endpoint.open(grpc)
        self._stub = HammerStub(self._channel)
        self._copies = channel.LibraryCopies()
        self._changing = threading.Lock()  # So that the copies get the changes in order.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Cancels the calls in progress."""
        self._channel.close()

    def prove(
        self,
        problem: str = "",
        *,
        name: str = "problem",
        on_progress: Callable[[Progress], None] | None = None,
        timeout: float | None = None,
        **options: Unpack[ProveOptions],
    ) -> Result:
        """Proves a TPTP text, or a `conjecture`. An exception from `on_progress` cancels."""
        request = channel.prove_request(problem, name, options)
        time_limit = options.get("time_limit", DEFAULT_TIME_LIMIT)
        self._copies.mark(request.library, request)
        try:
            return self._prove(request, on_progress, timeout, time_limit)
        except ServiceError as error:
            with self._copies.attached(request.library, request, error):
                return self._prove(request, on_progress, timeout, time_limit + DEFAULT_TIMEOUT)

    def check(
        self,
        problem: str,
        proof: str,
        *,
        time_limit: float = DEFAULT_TIME_LIMIT,
        timeout: float | None = None,
    ) -> CheckResult:
        request = channel.check_request(problem, proof, time_limit)
        with self._endpoint.own_errors():
            response = self._stub.Check(request, **self._endpoint.call_options(timeout, time_limit))
        return CheckResult(response.valid, response.reason)

    def listing(self, *, timeout: float | None = None) -> Listing:
        """Returns the strategies, models and libraries that a request may name."""
        with self._endpoint.own_errors():
            return channel.listing(
                self._stub.List(pb.ListRequest(), **self._endpoint.call_options(timeout))
            )

    def register_library(
        self, name: str, premises: Sequence[str], *, timeout: float | None = None
    ) -> LibraryInfo:
        """Registers premises under a name. It replaces any library of that name."""
        request = channel.library_request(name, premises)
        return self._change(self._stub.RegisterLibrary, request, timeout)

    def extend_library(
        self, name: str, premises: Sequence[str], *, timeout: float | None = None
    ) -> LibraryInfo:
        """Adds premises, beside any of the same name."""
        request = channel.library_request(name, premises)
        return self._change(self._stub.ExtendLibrary, request, timeout)

    def edit_library(
        self,
        name: str,
        premises: Sequence[str] = (),
        *,
        remove: Sequence[str] = (),
        back_to: int | None = None,
        timeout: float | None = None,
    ) -> LibraryInfo:
        """Goes back to a revision, removes premises by name, and then adds or replaces premises."""
        request = channel.edit_request(name, premises, remove, back_to)
        return self._change(self._stub.EditLibrary, request, timeout)

    def drop_library(self, name: str, *, timeout: float | None = None) -> None:
        call_options = self._endpoint.call_options(timeout)
        with self._copies.dropping(name), self._endpoint.own_errors():
            self._stub.DropLibrary(pb.DropLibraryRequest(name=name), **call_options)

    def status(self, *, timeout: float | None = None) -> pb.StatusResponse:
        """Returns what the server is doing, and what it holds."""
        call_options = self._endpoint.call_options(timeout)
        with self._endpoint.own_errors():
            status: pb.StatusResponse = self._stub.GetStatus(pb.StatusRequest(), **call_options)
        return status

    def forget(self, *, timeout: float | None = None) -> pb.ForgetResponse:
        """Empties the server's state, and drops this client's copies of libraries."""
        call_options = self._endpoint.call_options(timeout)
        with self._endpoint.own_errors():
            gone: pb.ForgetResponse = self._stub.Forget(pb.ForgetRequest(), **call_options)
        self._copies = channel.LibraryCopies()
        return gone

    def roll_back(self, model: str = "", *, timeout: float | None = None) -> pb.RollBackResponse:
        """Deletes a learned model, by default the latest. The one before it takes its place."""
        request = channel.roll_back_request(model)
        call_options = self._endpoint.call_options(timeout)
        with self._endpoint.own_errors():
            done: pb.RollBackResponse = self._stub.RollBack(request, **call_options)
        return done

    def _prove(
        self,
        request: pb.ProveRequest,
        on_progress: Callable[[Progress], None] | None,
        timeout: float | None,
        seconds: float,
    ) -> Result:
        call_options = self._endpoint.call_options(timeout, seconds)
        with self._endpoint.own_errors():
            if on_progress is None:
                return codec.decode_result(self._stub.Prove(request, **call_options))
            events = self._stub.ProveStream(request, **call_options)
            try:
                for event in events:
                    if event.HasField("progress"):
                        on_progress(codec.decode_progress(event.progress))
            finally:
                events.cancel()
            return codec.decode_result(event.response)

    @contextlib.contextmanager
    def _turn(self, timeout: float | None) -> Iterator[dict[str, Any]]:
        """Waits for earlier changes, and yields the call's options with the time that is left."""
        seconds, started = DEFAULT_TIMEOUT if timeout is None else timeout, time.monotonic()
        if not self._changing.acquire(timeout=min(max(seconds, 0), threading.TIMEOUT_MAX)):
            raise channel.busy_error()
        try:
            yield self._endpoint.call_options(seconds - (time.monotonic() - started))
        finally:
            self._changing.release()

    def _change(
        self, method: Any, request: pb.LibraryRequest | pb.EditLibraryRequest, timeout: float | None
    ) -> LibraryInfo:
        with self._turn(timeout) as call_options:
            self._copies.mark(request.name, request)
            try:
                with self._endpoint.own_errors():
                    library = method(request, **call_options)
            except ServiceError as error:
                with (
                    self._copies.attached(request.name, request, error),
                    self._endpoint.own_errors(),
                ):
                    library = method(request, **call_options)
            self._copies.note(request, library)
        return channel.library_info(library)


class AsyncClient:
    """`Client` for asyncio. Make it inside the running loop. Cancelling a task cancels its call."""

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        *,
        token: str | None = None,
        ca_file: str | Path | None = None,
    ) -> None:
        self._endpoint = channel.Endpoint(address, token, ca_file)
        self._channel = self._endpoint.open(grpc.aio)
        self._stub = HammerStub(self._channel)
        self._copies = channel.LibraryCopies()
        self._changing = asyncio.Lock()  # So that the copies get the changes in order.

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._channel.close()

    async def prove(
        self,
        problem: str = "",
        *,
        name: str = "problem",
        on_progress: Callable[[Progress], None] | None = None,
        timeout: float | None = None,
        **options: Unpack[ProveOptions],
    ) -> Result:
        request = channel.prove_request(problem, name, options)
        time_limit = options.get("time_limit", DEFAULT_TIME_LIMIT)
        self._copies.mark(request.library, request)
        try:
            return await self._prove(request, on_progress, timeout, time_limit)
        except ServiceError as error:
            with self._copies.attached(request.library, request, error):
                return await self._prove(
                    request, on_progress, timeout, time_limit + DEFAULT_TIMEOUT
                )

    async def check(
        self,
        problem: str,
        proof: str,
        *,
        time_limit: float = DEFAULT_TIME_LIMIT,
        timeout: float | None = None,
    ) -> CheckResult:
        request = channel.check_request(problem, proof, time_limit)
        with self._endpoint.own_errors():
            response = await self._stub.Check(
                request, **self._endpoint.call_options(timeout, time_limit)
            )
        return CheckResult(response.valid, response.reason)

    async def listing(self, *, timeout: float | None = None) -> Listing:
        call_options = self._endpoint.call_options(timeout)
        with self._endpoint.own_errors():
            return channel.listing(await self._stub.List(pb.ListRequest(), **call_options))

    async def register_library(
        self, name: str, premises: Sequence[str], *, timeout: float | None = None
    ) -> LibraryInfo:
        request = channel.library_request(name, premises)
        return await self._change(self._stub.RegisterLibrary, request, timeout)

    async def extend_library(
        self, name: str, premises: Sequence[str], *, timeout: float | None = None
    ) -> LibraryInfo:
        request = channel.library_request(name, premises)
        return await self._change(self._stub.ExtendLibrary, request, timeout)

    async def edit_library(
        self,
        name: str,
        premises: Sequence[str] = (),
        *,
        remove: Sequence[str] = (),
        back_to: int | None = None,
        timeout: float | None = None,
    ) -> LibraryInfo:
        request = channel.edit_request(name, premises, remove, back_to)
        return await self._change(self._stub.EditLibrary, request, timeout)

    async def drop_library(self, name: str, *, timeout: float | None = None) -> None:
        call_options = self._endpoint.call_options(timeout)
        with self._copies.dropping(name), self._endpoint.own_errors():
            await self._stub.DropLibrary(pb.DropLibraryRequest(name=name), **call_options)

    async def status(self, *, timeout: float | None = None) -> pb.StatusResponse:
        call_options = self._endpoint.call_options(timeout)
        with self._endpoint.own_errors():
            status: pb.StatusResponse = await self._stub.GetStatus(
                pb.StatusRequest(), **call_options
            )
        return status

    async def forget(self, *, timeout: float | None = None) -> pb.ForgetResponse:
        call_options = self._endpoint.call_options(timeout)
        with self._endpoint.own_errors():
            gone: pb.ForgetResponse = await self._stub.Forget(pb.ForgetRequest(), **call_options)
        self._copies = channel.LibraryCopies()
        return gone

    async def roll_back(
        self, model: str = "", *, timeout: float | None = None
    ) -> pb.RollBackResponse:
        request = channel.roll_back_request(model)
        call_options = self._endpoint.call_options(timeout)
        with self._endpoint.own_errors():
            done: pb.RollBackResponse = await self._stub.RollBack(request, **call_options)
        return done

    async def _prove(
        self,
        request: pb.ProveRequest,
        on_progress: Callable[[Progress], None] | None,
        timeout: float | None,
        seconds: float,
    ) -> Result:
        call_options = self._endpoint.call_options(timeout, seconds)
        with self._endpoint.own_errors():
            if on_progress is None:
                return codec.decode_result(await self._stub.Prove(request, **call_options))
            events = self._stub.ProveStream(request, **call_options)
            try:
                async for event in events:
                    if event.HasField("progress"):
                        on_progress(codec.decode_progress(event.progress))
            finally:
                events.cancel()
            return codec.decode_result(event.response)

    @contextlib.asynccontextmanager
    async def _turn(self, timeout: float | None) -> AsyncIterator[dict[str, Any]]:
        seconds, started = DEFAULT_TIMEOUT if timeout is None else timeout, time.monotonic()
        try:
            async with asyncio.timeout(seconds):
                await self._changing.acquire()
        except TimeoutError:
            raise channel.busy_error() from None
        try:
            yield self._endpoint.call_options(seconds - (time.monotonic() - started))
        finally:
            self._changing.release()

    async def _change(
        self, method: Any, request: pb.LibraryRequest | pb.EditLibraryRequest, timeout: float | None
    ) -> LibraryInfo:
        async with self._turn(timeout) as call_options:
            self._copies.mark(request.name, request)
            try:
                with self._endpoint.own_errors():
                    library = await method(request, **call_options)
            except ServiceError as error:
                with (
                    self._copies.attached(request.name, request, error),
                    self._endpoint.own_errors(),
                ):
                    library = await method(request, **call_options)
            self._copies.note(request, library)
        return channel.library_info(library)
