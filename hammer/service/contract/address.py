"""Where the daemon listens, and which Unix sockets can be believed.

Why3 trusts whatever answers, and anyone can listen on a port. So front-ends use a socket in a
folder that only its user can write to. This module imports no grpc: a connector asks it first.
"""

import ipaddress
import os
import socket
import stat
from pathlib import Path

DEFAULT_ADDRESS = "127.0.0.1:50051"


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


def is_local(address: str) -> bool:
    """Whether only this machine can reach the address."""
    if socket_path(address) is not None:
        return True
    host = address.rpartition(":")[0].strip("[]")
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
