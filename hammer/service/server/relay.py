"""Passes connectors' requests on to the daemon's own gRPC socket. contract/relay.py says why.

Each becomes an ordinary call, so it is limited, queued, logged and counted like any other.
"""

import asyncio
import contextlib
import json
import logging
import socket
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path
from typing import Any

from hammer.errors import HammerError
from hammer.service.client.clients import AsyncClient
from hammer.service.contract.relay import relay_socket
from hammer.service.contract.response import response_fields
from hammer.service.server import log

_ESCAPING = 2  # JSON's escapes lengthen a text. gRPC applies the exact limit.


@contextlib.asynccontextmanager
async def relay(grpc_socket: Path, message_bytes: int) -> AsyncIterator[None]:
    """Enter it once the gRPC socket is ours, which shows that no other daemon uses this one."""
    path = relay_socket(grpc_socket)
    async with contextlib.AsyncExitStack() as stack:
        listener = stack.enter_context(socket.socket(socket.AF_UNIX))
        try:
            if path.is_socket():
                path.unlink()
            listener.bind(str(path))
            stack.callback(path.unlink, missing_ok=True)
            path.chmod(0o600)  # Nobody can connect yet, as it does not listen.
        except OSError as error:
            log.event("no_relay", logging.WARNING, cause=error)
        else:
            client = await stack.enter_async_context(AsyncClient(f"unix:{grpc_socket}"))
            server = await asyncio.start_unix_server(
                partial(_serve, client), sock=listener, limit=_ESCAPING * message_bytes
            )
            stack.callback(server.close)
        yield


async def _serve(
    client: AsyncClient, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    # asyncio would log the cancellation of a connection that is open when the daemon stops.
    with contextlib.closing(writer), contextlib.suppress(ConnectionError, asyncio.CancelledError):
        try:
            answer = await _answer(client, reader)
        except (HammerError, ValueError, TypeError, AttributeError, RecursionError) as error:
            answer = {"error": str(error)}
        writer.write(json.dumps(answer).encode() + b"\n")
        await writer.drain()


async def _answer(client: AsyncClient, reader: asyncio.StreamReader) -> dict[str, Any]:
    call = asyncio.create_task(client.prove(**json.loads(await reader.readline())))
    hang_up = asyncio.create_task(_closed(reader))
    hang_up.add_done_callback(lambda _: call.cancel())
    try:
        return response_fields(await call)
    finally:
        hang_up.cancel()


async def _closed(reader: asyncio.StreamReader) -> None:
    with contextlib.suppress(ConnectionError):
        await reader.read(1)
