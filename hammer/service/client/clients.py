"""Clients of `hammer serve`: one that blocks, and one for asyncio.

Bad input raises the same errors as a local `prove`. Every other failure is a `ServiceError`.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self, Unpack

import grpc

from hammer.base.request_options import DEFAULT_TIME_LIMIT
from hammer.base.result import Progress, Result
from hammer.service.client import channel
from hammer.service.client.channel import CheckResult, LibraryInfo, Listing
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
        call_options = self._endpoint.call_options(
            timeout, options.get("time_limit", DEFAULT_TIME_LIMIT)
        )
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
        request, call_options = (
            channel.library_request(name, premises),
            self._endpoint.call_options(timeout),
        )
        with self._endpoint.own_errors():
            return channel.library_info(self._stub.RegisterLibrary(request, **call_options))

    def extend_library(
        self, name: str, premises: Sequence[str], *, timeout: float | None = None
    ) -> LibraryInfo:
        request, call_options = (
            channel.library_request(name, premises),
            self._endpoint.call_options(timeout),
        )
        with self._endpoint.own_errors():
            return channel.library_info(self._stub.ExtendLibrary(request, **call_options))

    def drop_library(self, name: str, *, timeout: float | None = None) -> None:
        with self._endpoint.own_errors():
            self._stub.DropLibrary(
                pb.DropLibraryRequest(name=name), **self._endpoint.call_options(timeout)
            )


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
        call_options = self._endpoint.call_options(
            timeout, options.get("time_limit", DEFAULT_TIME_LIMIT)
        )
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
        request, call_options = (
            channel.library_request(name, premises),
            self._endpoint.call_options(timeout),
        )
        with self._endpoint.own_errors():
            return channel.library_info(await self._stub.RegisterLibrary(request, **call_options))

    async def extend_library(
        self, name: str, premises: Sequence[str], *, timeout: float | None = None
    ) -> LibraryInfo:
        request, call_options = (
            channel.library_request(name, premises),
            self._endpoint.call_options(timeout),
        )
        with self._endpoint.own_errors():
            return channel.library_info(await self._stub.ExtendLibrary(request, **call_options))

    async def drop_library(self, name: str, *, timeout: float | None = None) -> None:
        call_options = self._endpoint.call_options(timeout)
        with self._endpoint.own_errors():
            await self._stub.DropLibrary(pb.DropLibraryRequest(name=name), **call_options)
