"""The addresses that the daemon listens on, and the protection that each one needs.

A Unix socket is for its owner alone, and needs nothing more. A port has TLS and a token if they are
given. A port that other machines can reach must have both, unless a flag turns each off.
"""

import contextlib
import errno
import os
import socket
import ssl
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import grpc

from hammer.errors import InputError
from hammer.service.contract import address as addresses
from hammer.service.server.settings import ServerSettings


@dataclass(frozen=True)
class Listener:
    address: str
    credentials: grpc.ServerCredentials | None = None
    token: bytes | None = None

    def bind(self, server: grpc.aio.Server) -> str:
        """Returns the address, with the port that the system chose for port 0."""
        try:
            if path := addresses.socket_path(self.address):
                _require_free_file(path)
                with _owner_only():
                    server.add_insecure_port(addresses.grpc_target(self.address))
                return self.address
            host, _, port = self.address.rpartition(":")
            _require_free_port(host.strip("[]"), int(port))
            if self.credentials:
                return f"{host}:{server.add_secure_port(self.address, self.credentials)}"
            return f"{host}:{server.add_insecure_port(self.address)}"
        except (OSError, RuntimeError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"cannot listen on {self.address}: {cause}") from None


def listeners(settings: ServerSettings) -> list[Listener]:
    credentials, token = _credentials(settings), _token(settings)
    found = []
    for given in settings.listen or (addresses.DEFAULT_ADDRESS, addresses.OWN_SOCKET):
        address = _user_socket() if given == addresses.OWN_SOCKET else given
        if addresses.socket_path(address):
            found.append(Listener(address))
            continue
        host, _, port = address.rpartition(":")
        if not (host and port.isdecimal() and int(port) < 2**16):
            raise InputError(f"cannot listen on {address}: write HOST:PORT, unix:PATH or auto")
        needs = []
        if not (credentials or settings.no_tls):
            needs.append("TLS (--tls-cert and --tls-key, or --no-tls)")
        if not (token or settings.no_token):
            needs.append("a token (--token-file, or --no-token)")
        if needs and not addresses.is_local(address):
            raise InputError(f"{address} is not loopback, so it needs {' and '.join(needs)}")
        found.append(Listener(address, credentials, token))
    return found


def _user_socket() -> str:
    path = addresses.user_socket()
    path.parent.mkdir(mode=0o700, exist_ok=True)
    if not addresses.is_private(path.parent):
        raise InputError(
            f"cannot listen on unix:{path}: its folder must be yours, and writable only by you "
            "(set HAMMER_SOCKET to another path, or use --listen)"
        )
    return f"unix:{path}"


def _credentials(settings: ServerSettings) -> grpc.ServerCredentials | None:
    certificate, key = settings.tls_cert, settings.tls_key
    if not (certificate or key):
        return None
    if not (certificate and key):
        raise InputError("--tls-cert and --tls-key go together")
    pair = key.read_bytes(), certificate.read_bytes()
    try:
        # gRPC would say only that it failed to bind.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        message = f"{certificate} and {key} are not a PEM certificate and its unencrypted key"
        raise InputError(message) from None
    return grpc.ssl_server_credentials([pair])


def _token(settings: ServerSettings) -> bytes | None:
    if settings.token_file is None:
        return None
    token = settings.token_file.read_text(encoding="utf-8-sig", errors="replace").strip()
    if not (token and token.isascii() and token.isprintable()):
        raise InputError(f"{settings.token_file} must hold one line of printable ASCII")
    return token.encode()


def _require_free_file(path: Path) -> None:
    """Raises OSError if the path is in use.

    gRPC would replace any socket, even that of a running daemon.
    """
    if path.is_socket() and not addresses.is_live(path):
        path.unlink()
    elif os.path.lexists(path):
        raise OSError(errno.EADDRINUSE, os.strerror(errno.EADDRINUSE))
    else:
        path.parent.stat()


def _require_free_port(host: str, port: int) -> None:
    """Raises OSError if the port is in use.

    gRPC would name no cause, and would accept binding only one of a host's addresses.
    """
    failures = []
    candidates = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    for family, kind, _, _, place in candidates:
        try:
            with socket.socket(family, kind) as probe:
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind(place)
        except OSError as error:
            failures.append(error)
            if error.errno == errno.EADDRINUSE or len(failures) == len(candidates):
                raise


@contextlib.contextmanager
def _owner_only() -> Iterator[None]:
    previous = os.umask(0o177)
    try:
        yield
    finally:
        os.umask(previous)
