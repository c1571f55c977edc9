"""`hammer rollback`: returns a daemon to the last good model of a library."""

import argparse

from hammer.cli.forget import add_socket_argument


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "model", nargs="?", default="", metavar="MODEL", help="to delete (default: the latest)"
    )
    add_socket_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    from hammer.service.client.clients import Client  # Not for --help: grpc is slow to import.
    from hammer.service.client.status import rolled_back_text

    with Client(arguments.server) as client:
        print(rolled_back_text(client.roll_back(arguments.model)))
    return 0
