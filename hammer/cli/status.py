"""`hammer status`: what a daemon is doing, and what it holds."""

import argparse

from hammer.service.contract.address import OWN_SOCKET


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--server",
        default=OWN_SOCKET,
        metavar="ADDRESS|auto",
        help="the `hammer serve` to ask (default: auto, which is your own socket)",
    )
    parser.add_argument("--json", action="store_true", help="print the GetStatus response as JSON")


def run(arguments: argparse.Namespace) -> int:
    from hammer.service.client.clients import Client  # Not for --help: grpc is slow to import.
    from hammer.service.client.status import status_json, status_text

    with Client(arguments.server) as client:
        print((status_json if arguments.json else status_text)(client.status()))
    return 0
