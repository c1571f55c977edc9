"""Where the daemon listens, and which Unix sockets can be believed.

Why3 trusts whatever answers, and anyone can listen on a port. So front-ends use a socket in a
folder that only its user can write to. This module imports no grpc: a connector asks it first.
"""

import ipaddress
import os
import socket
import stat
from pathlib import Path
from urllib.parse import quote

from hammer.errors import ServiceError

DEFAULT_ADDRESS = "127.0.0.1:50051"
OWN_SOCKET = "auto"  # As an address, it stands for `user_socket`.


def user_socket() -> Path:
    if chosen := os.environ.get("HAMMER_SOCKET"):
        return Path(chosen).absolute()
    if runtime := os.environ.get("XDG_RUNTIME_DIR"):
        return Path(runtime, "hammer", "hammer.sock")
    # Not TMPDIR: CoqHammer runs are each given their own, and must still find the daemon.
    return Path(f"/tmp/hammer-{os.getuid()}/hammer.sock")


def local_daemon() -> str | None:
    """Returns the address of this user's own daemon, if one is listening."""
    path = user_socket()
    try:
        if is_private(path.parent) and path.lstat().st_uid == os.getuid() and is_live(path):
            return f"unix:{path}"
    except OSError:
        pass
    return None


def resolved(address: str) -> str:
    """Returns the address that a client should call, or raises `ServiceError`."""
    if address != OWN_SOCKET:
        return address
    if found := local_daemon():
        return found
    cause = "start `hammer serve`; the socket's folder must be writable only by you"
    raise ServiceError("UNAVAILABLE", f"no server answers at unix:{user_socket()}: {cause}")


def is_private(folder: Path) -> bool:
    """Whether it is a real folder of this user's, in which nobody else can plant a socket."""
    status = folder.lstat()
    return (
        stat.S_ISDIR(status.st_mode)
        and status.st_uid == os.getuid()
        and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    )


def is_live(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        probe.setblocking(False)
        try:
            probe.connect(str(path))
        except BlockingIOError:
            return True  # Its backlog is full.
        except (ConnectionRefusedError, FileNotFoundError):
            return False
    return True


def socket_path(address: str) -> Path | None:
    """Returns the file of a `unix:PATH` or `unix://PATH` address."""
    if not address.startswith("unix:"):
        return None
    return Path(address.removeprefix("unix:").removeprefix("//"))


def grpc_target(address: str) -> str:
    """gRPC reads an address as a URI, in which a path's `%`, `#` and `?` must be escaped."""
    path = socket_path(address)
    return address if path is None else f"unix:{quote(os.fsencode(path))}"


def is_local(address: str) -> bool:
    """Whether only this machine can reach the address."""
    if socket_path(address) is not None:
        return True
    host = address.rpartition(":")[0].strip("[]")
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
