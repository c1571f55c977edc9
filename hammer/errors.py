"""The exceptions that a user can meet. Each prints as a whole message."""

from typing import ClassVar, NamedTuple


class Location(NamedTuple):
    """A place in a text. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    excerpt: str = ""  # A short piece of the line, and a caret on a line below it.

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class HammerError(Exception):
    """A failure that has a message for the user. It is Hammer's own, unless a subclass says not."""

    exit_code: ClassVar[int] = 3


class InputError(HammerError):
    """A problem, file or option cannot be used as it is. `status` is its SZS status."""

    exit_code = 2
    status: ClassVar[str] = "InputError"

    def __init__(self, message: str, location: Location | None = None) -> None:
        super().__init__(message, location)
        self.message = message
        self.location = location

    def __str__(self) -> str:
        if self.location is None:
            return self.message
        return f"{self.location}: {self.message}\n{self.location.excerpt}".rstrip()


class UsageError(InputError):
    """A flag, setting or model that cannot be used."""


class BundleError(UsageError):
    """A model's bundle is missing, damaged, or made for another version."""


class TptpSyntaxError(InputError):
    """Text that is not TPTP."""

    status = "SyntaxError"


class InappropriateError(InputError):
    """Legal TPTP of a logic that the prover does not support."""

    status = "Inappropriate"


class ServiceError(HammerError):
    """The server is absent, is busy or has failed.

    `code` names a gRPC status, such as "UNAVAILABLE".
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
