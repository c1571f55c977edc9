"""`hammer forget`: empties a daemon's state."""

import argparse

from hammer.service.contract.address import OWN_SOCKET


def configure(parser: argparse.ArgumentParser) -> None:
    add_socket_argument(parser)


def add_socket_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--server",
        default=OWN_SOCKET,
        metavar="unix:PATH|auto",
        help="a socket of the `hammer serve` (default: auto, which is your own)",
    )


def run(arguments: argparse.Namespace) -> int:
    from hammer.service.client.clients import Client  # Not for --help: grpc is slow to import.
    from hammer.service.client.status import forgotten_text

    with Client(arguments.server) as client:
        print(forgotten_text(client.forget()))
    return 0
