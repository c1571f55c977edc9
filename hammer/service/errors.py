"""Failures of a call that are not faults in its input. This module imports no grpc."""

from hammer.errors import HammerError


class ServiceError(HammerError):
    """The server is absent, busy or at fault. `code` names a gRPC status, such as "UNAVAILABLE"."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
