"""What the blocking and the asyncio client share: channels, requests and errors."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any, TypeAlias

import grpc

from hammer.base.cores import AUTO
from hammer.base.request_options import DEFAULT_TIME_LIMIT
from hammer.errors import InputError, ServiceError
from hammer.service.client.options import ProveOptions
from hammer.service.contract import codec
from hammer.service.contract.address import grpc_target, is_local, resolved
from hammer.v1 import hammer_pb2 as pb

# The time limit starts when the request has arrived, and the answer has yet to come back.
_TRANSIT_SECONDS = 5.0
DEFAULT_TIMEOUT = 120.0  # For calls that have no time limit of their own.
_KEYWORDS = set(pb.ProveRequest.DESCRIPTOR.fields_by_name) - {"problem", "name", "library_copy"}

LibraryUse: TypeAlias = pb.ProveRequest | pb.LibraryRequest | pb.EditLibraryRequest


@dataclass(frozen=True)
class CheckResult:
    valid: bool
    reason: str  # Empty if it is valid.


@dataclass(frozen=True)
class LibraryInfo:
    name: str
    premises: int
    bytes: int
    revision: int = field(default=0, compare=False)  # A server of version 0.1.0 has none.
    warnings: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Listing:
    strategies: tuple[str, ...]
    models: tuple[str, ...]
    libraries: tuple[LibraryInfo, ...]
    version: str = ""  # A server of version 0.1.0 may not tell.


class Endpoint:
    """A server's address, and how to talk to it. What leaves the machine is encrypted."""

    def __init__(self, address: str, token: str | None, ca_file: str | Path | None) -> None:
        token = (token or os.environ.get("HAMMER_TOKEN", "")).strip()
        if not (token.isascii() and token.isprintable()):
            raise InputError("a token holds only printable ASCII characters")
        self.metadata = (("authorization", f"Bearer {token}"),) if token else ()
        address = resolved(address)
        self.target = address.removeprefix("http://").removeprefix("https://")
        local = is_local(self.target)
        self.credentials = None
        if not address.startswith("http://") and (address != self.target or ca_file or not local):
            ca_file = ca_file or os.environ.get("HAMMER_CA_FILE")
            roots = Path(ca_file).read_bytes() if ca_file else None
            self.credentials = grpc.ssl_channel_credentials(roots)
        self.options = (
            ("grpc.max_receive_message_length", -1),
            ("grpc.enable_http_proxy", int(not local)),
            # A restarted daemon is found again at once, not after minutes of backing off.
            ("grpc.use_local_subchannel_pool", 1),
            ("grpc.max_reconnect_backoff_ms", 1000),
        )

    def open(self, flavour: Any) -> Any:
        """Opens a channel of the module `grpc` or `grpc.aio`."""
        if self.credentials is None:
            return flavour.insecure_channel(grpc_target(self.target), self.options)
        return flavour.secure_channel(grpc_target(self.target), self.credentials, self.options)

    def call_options(
        self, timeout: float | None, time_limit: float | None = None
    ) -> dict[str, Any]:
        """Returns the keywords for a stub's method."""
        if timeout is None:
            timeout = DEFAULT_TIMEOUT if time_limit is None else time_limit + _TRANSIT_SECONDS
        return {"timeout": timeout, "metadata": self.metadata}

    @contextlib.contextmanager
    def own_errors(self) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as error:
            raise self._translated(error) from None

    def _translated(self, error: Any) -> Exception:
        for key, value in error.trailing_metadata() or ():
            if key == codec.FAULT_KEY:
                return codec.decode_input_error(pb.Fault.FromString(value))
        code = error.code().name
        if code == "UNAVAILABLE":
            return ServiceError(code, f"no server answers at {self.target}: {error.details()}")
        return ServiceError(code, f"{self.target}: {code}: {error.details()}")


class LibraryCopies:
    """The libraries that a client has made, for a server that has lost one or missed a change.

    A balancer may give each call to another server. So a call is not repeated after registering
    again, but with the copy inside it.
    """

    def __init__(self) -> None:
        self._revisions: dict[str, int] = {}
        # A history is lacking if another client has had a hand in it.
        self._histories: dict[str, tuple[pb.LibraryChange, ...]] = {}

    def mark(self, name: str, request: LibraryUse) -> None:
        """Has a server refuse the request if its library is older than the client's."""
        if revision := self._revisions.get(name):
            request.library_copy.revision = revision

    @contextlib.contextmanager
    def attached(self, name: str, request: LibraryUse, error: ServiceError) -> Iterator[None]:
        """Puts the copy into a request that has failed, or raises the error if that is no help."""
        history = self._histories.get(name)
        if error.code != "NOT_FOUND" or not history:
            raise error
        request.library_copy.revision = history[-1].revision
        request.library_copy.changes.extend(history)
        try:
            yield
        except ServiceError as second:
            if second.code != "RESOURCE_EXHAUSTED":
                raise
            # The caller may still register it in pieces.
            message = f"{error}, and sending it again failed: {second}"
            raise ServiceError(error.code, message) from None

    def note(self, request: pb.LibraryRequest | pb.EditLibraryRequest, answer: pb.Library) -> None:
        name, previous = request.name, answer.previous_revision
        if answer.revision == 0:  # A server of version 0.1.0.
            self._drop(name)
            return
        history = self._histories.get(name, ())
        if previous and not (history and history[-1].revision == previous):
            self._histories.pop(name, None)
        elif answer.revision != previous:
            change = pb.LibraryChange(revision=answer.revision, premises=request.premises)
            if isinstance(request, pb.EditLibraryRequest):
                change.MergeFrom(pb.LibraryChange(remove=request.remove, replace=True))
                if request.back_to:
                    history = tuple(each for each in history if each.revision <= request.back_to)
            self._histories[name] = (*history, change) if previous else (change,)
        self._revisions[name] = answer.revision

    @contextlib.contextmanager
    def dropping(self, name: str) -> Iterator[None]:
        """It is no error that a server lacks a library which the client has."""
        try:
            yield
        except ServiceError as error:
            if error.code != "NOT_FOUND" or name not in self._histories:
                raise
        self._histories.pop(name, None)
        if name in self._revisions:
            self._revisions[name] += 1  # Another server may still have the library.

    def _drop(self, name: str) -> None:
        self._histories.pop(name, None)
        self._revisions.pop(name, None)


def busy_error() -> ServiceError:
    return ServiceError("DEADLINE_EXCEEDED", "the time ran out behind other changes to libraries")


def prove_request(problem: str, name: str, options: ProveOptions) -> pb.ProveRequest:
    if unknown := options.keys() - _KEYWORDS:
        raise TypeError(f"prove() has no option {min(unknown)!r}")
    fields: dict[str, Any] = {"time_limit": DEFAULT_TIME_LIMIT, **options}
    if (names := fields.get("library_premises")) is not None:
        fields["library_premises"] = pb.PremiseNames(names=_texts(names))
    if fields.get("cores") == AUTO:
        fields |= {"cores": 1, "use_idle_workers": True}
    fields["premises"] = _texts(fields.get("premises", ()))
    with _unsendable_is_bad_input():
        fields |= codec.encode_options(fields)
        # A file's name need not be Unicode.
        return pb.ProveRequest(
            problem=problem, name=name.encode(errors="replace").decode(), **fields
        )


def roll_back_request(model: str) -> pb.RollBackRequest:
    with _unsendable_is_bad_input():
        return pb.RollBackRequest(model=model)


def check_request(problem: str, proof: str, time_limit: float) -> pb.CheckRequest:
    with _unsendable_is_bad_input():
        return pb.CheckRequest(
            problem=problem, proof=proof, time_limit=timedelta(seconds=time_limit)
        )


def library_request(name: str, premises: Sequence[str]) -> pb.LibraryRequest:
    with _unsendable_is_bad_input():
        return pb.LibraryRequest(name=name, premises=_texts(premises))


def edit_request(
    name: str, premises: Sequence[str], remove: Sequence[str], back_to: int | None
) -> pb.EditLibraryRequest:
    with _unsendable_is_bad_input():
        return pb.EditLibraryRequest(
            name=name, premises=_texts(premises), remove=_texts(remove), back_to=back_to
        )


def library_info(library: pb.Library) -> LibraryInfo:
    warnings = tuple(library.warnings)
    return LibraryInfo(library.name, library.premises, library.bytes, library.revision, warnings)


def listing(response: pb.ListResponse) -> Listing:
    libraries = tuple(map(library_info, response.libraries))
    return Listing(tuple(response.strategies), tuple(response.models), libraries, response.version)


def _texts(texts: Sequence[str]) -> Sequence[str]:
    """Treats a lone string as one text, and not as a sequence of characters."""
    return [texts] if isinstance(texts, str) else texts


@contextlib.contextmanager
def _unsendable_is_bad_input() -> Iterator[None]:
    try:
        yield
    except (ValueError, OverflowError) as error:
        raise InputError(f"cannot send the request: {error!s:.200}") from None
