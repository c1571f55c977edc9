"""Wraps every call: it checks the token, decodes, turns errors into statuses, logs and counts."""

import asyncio
import hmac
import logging
import time
import traceback
from collections.abc import Awaitable, Callable
from typing import Any

import grpc
from google.protobuf.message import DecodeError

from hammer.errors import InputError, ServiceError
from hammer.service.contract import codec
from hammer.service.server import log
from hammer.service.server.metrics import Metrics
from hammer.service.server.servicer import Call, Servicer
from hammer.service.server.worker_pool import SERVER_FAULT
from hammer.v1 import hammer_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["Hammer"]
_HEALTH_METHODS = "/grpc.health.v1.Health/"


def handlers(servicer: Servicer, metrics: Metrics) -> grpc.GenericRpcHandler:
    table = {}
    for method in SERVICE.methods:
        request, response = (getattr(pb, t.name) for t in (method.input_type, method.output_type))
        kind = "unary_stream" if method.server_streaming else "unary_unary"
        table[method.name] = getattr(grpc, f"{kind}_rpc_method_handler")(
            _wrapped(method.name, request, getattr(servicer, method.name), metrics),
            response_serializer=response.SerializeToString,
        )
    return grpc.method_handlers_generic_handler(SERVICE.full_name, table)


def _wrapped(
    name: str, request_type: Any, method: Callable[[Any, Call], Awaitable[Any]], metrics: Metrics
) -> Callable[[bytes, Any], Awaitable[Any]]:
    async def handle(data: bytes, context: Any) -> Any:
        start, call = time.monotonic(), Call(context.write, context.peer)
        code, details, level = "OK", "", logging.INFO
        try:
            return await method(request_type.FromString(data), call)
        except InputError as error:
            code, details = "INVALID_ARGUMENT", f"{error.status}: {error}"
            fault = codec.encode_input_error(error).SerializeToString()
            context.set_trailing_metadata([(codec.FAULT_KEY, fault)])
        except DecodeError:
            code, details = "INVALID_ARGUMENT", f"not a valid {request_type.__name__} in UTF-8"
        except ServiceError as error:
            code, details = error.code, error.message
        except asyncio.CancelledError:
            code = "CANCELLED"
            raise
        except grpc.aio.InternalError:
            code, details = "CANCELLED", "the stream was closed"
        except Exception:
            code, details, level = "INTERNAL", SERVER_FAULT, logging.ERROR
            call.notes["traceback"] = traceback.format_exc()
        finally:
            seconds = time.monotonic() - start
            metrics.requests.labels(name, code).inc()
            metrics.request_seconds.labels(name).observe(seconds)
            if details:
                # The later lines quote the user's formulas.
                call.notes["error"] = codec.clipped(details).partition("\n")[0]
            fields = {"method": name, "code": code, "seconds": round(seconds, 4), **call.notes}
            log.event("call", level, **fields, peer=context.peer())
        # Not `abort`, whose exception would keep the request in memory until a collection.
        context.set_code(grpc.StatusCode[code])
        context.set_details(codec.clipped(details))
        return None

    return handle


class TokenGuard(grpc.aio.ServerInterceptor):
    """Rejects a call without the token before its message is read. Health checks need none."""

    def __init__(self, token: bytes, metrics: Metrics) -> None:
        self._expected = b"Bearer " + token
        self._rejections = metrics.requests.labels("", "UNAUTHENTICATED")

    async def intercept_service(self, continuation: Any, handler_call_details: Any) -> Any:
        metadata = dict(handler_call_details.invocation_metadata or ())
        given = metadata.get("authorization", "").encode(errors="replace")
        exempt = handler_call_details.method.startswith(_HEALTH_METHODS)
        if exempt or hmac.compare_digest(given, self._expected):
            return await continuation(handler_call_details)
        return grpc.stream_stream_rpc_method_handler(self._reject)

    async def _reject(self, _requests: Any, context: Any) -> Any:
        self._rejections.inc()
        log.event("call", logging.WARNING, code="UNAUTHENTICATED", peer=context.peer())
        await context.abort(grpc.StatusCode.UNAUTHENTICATED, "the token is missing or wrong")
