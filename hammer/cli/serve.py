"""`hammer serve`: the gRPC daemon."""

import argparse
from collections.abc import Callable
from pathlib import Path

from hammer.base.cores import usable_cores
from hammer.cli.arguments import UNITS, from_flags
from hammer.service.contract.address import DEFAULT_ADDRESS
from hammer.service.server.settings import ServerSettings

_MOST_DEFAULT_WORKERS = 8  # Each may take a gigabyte.


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--listen",
        action="append",
        default=[],
        metavar="HOST:PORT|unix:PATH|auto",
        help=f"auto is your own socket; may be repeated (default: {DEFAULT_ADDRESS} and auto)",
    )
    parser.add_argument(
        "--workers",
        type=_between(int, 1, 1024),
        default=min(usable_cores(), _MOST_DEFAULT_WORKERS),
        metavar="N",
        help=f"searches at a time (default: one for each core, up to {_MOST_DEFAULT_WORKERS})",
    )
    parser.add_argument(
        "--metrics-port",
        type=_between(int, 0, 65535),
        metavar="PORT",
        help="serve Prometheus metrics on this port of 127.0.0.1",
    )

    limits = parser.add_argument_group("limits")
    for name, kind, unit, meaning in (
        ("queue", _between(int, 0, 10**6), "N", "requests that may wait for a worker"),
        ("max_paused", _between(int, 0, 10**7), "MB", "the memory that paused requests may hold"),
        ("max_message", _between(int, 1, 256), "MB", "the largest request"),
        ("max_time_limit", _between(float, 0.001, 10**7), "S", "the largest time limit"),
        ("max_memory_limit", _between(int, 1, 10**7), "MB", "the largest memory limit"),
        ("max_libraries", _between(int, 0, 10**6), "N", "libraries that may be registered"),
        ("max_library_text", _between(int, 1, 256), "MB", "the text of all libraries"),
        ("max_state", _between(int, 1, 10**7), "MB", "the size of the state on the disk"),
        ("drain_time", _between(float, 0, 10**7), "S", "how long SIGTERM lets requests finish"),
    ):
        limits.add_argument(
            "--" + name.replace("_", "-"),
            type=kind,
            default=getattr(ServerSettings, name),
            metavar=unit,
            help=f"{meaning} (default: %(default)g{UNITS.get(unit, '')})",
        )

    add = parser.add_argument_group("files").add_argument
    add("--include-root", type=Path, metavar="DIR", help="allow `include` of the files under it")
    add("--state", type=Path, metavar="DIR", help="keep libraries, problems and models here")
    add("--learn", action="store_true", help="in idle time, retry and learn from the state's goals")
    add("--store", type=Path, metavar="FILE", help="keep proofs here, for `hammer train`")
    add("--models", type=Path, metavar="DIR", help="offer the models in its folders, by name")
    add("--default-model", metavar="NAME", help="for requests that name no strategy or model")

    access = parser.add_argument_group("access", "An address other than loopback needs both.")
    tls, token = access.add_mutually_exclusive_group(), access.add_mutually_exclusive_group()
    tls.add_argument("--tls-cert", type=Path, metavar="FILE", help="a PEM certificate chain")
    tls.add_argument("--no-tls", action="store_true", help="allow unencrypted traffic")
    access.add_argument("--tls-key", type=Path, metavar="FILE", help="the certificate's PEM key")
    token.add_argument("--token-file", type=Path, metavar="FILE", help="holds the bearer token")
    token.add_argument("--no-token", action="store_true", help="allow anyone to call")


def run(arguments: argparse.Namespace) -> int:
    from hammer.service.server.daemon import serve  # Not for --help: grpc is slow to import.

    serve(from_flags(ServerSettings, arguments, listen=tuple(arguments.listen)))
    return 0


def _between(kind: Callable[[str], float], least: float, most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= kind(text) <= most:
            raise argparse.ArgumentTypeError(f"{text} is not from {least} to {most}")
        return kind(text)

    return number
