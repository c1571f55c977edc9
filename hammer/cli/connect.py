"""`hammer connect`: writes a front-end's connector into a folder, and tries it."""

import argparse
import textwrap
from pathlib import Path

from hammer.frontends.registry import FRONT_ENDS
from hammer.service.contract.address import local_daemon


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("front_end", choices=FRONT_ENDS, help="the proof assistant")
    parser.add_argument("folder", type=Path, metavar="DIR", help="where to write the connector")


def run(arguments: argparse.Namespace) -> int:
    connection = FRONT_ENDS[arguments.front_end].connect(arguments.folder.resolve())
    connection.write()
    for path in connection.files:
        print(f"Wrote {path}")
    print(f"\n{connection.next_step}\n")
    if address := local_daemon():
        print(f"Calls go to the daemon at {address}.")
    else:
        print("No daemon is up: calls run locally until you start `hammer serve`.")
    for what in connection.missing:
        print(f"Missing: {what}. Run this again once it is there.")
    for trial in connection.trials:
        print(f"Trial through {trial.title}: ", end="", flush=True)
        if (failure := trial.failure()) is not None:
            print(f"failed\n{textwrap.indent(failure, '  ')}")
            return 1
        print("proved")
    return 0
