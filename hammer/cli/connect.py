"""`hammer connect`: writes a front-end's connector into a folder, and tries it."""

import argparse
import textwrap
from pathlib import Path

from hammer.base.request_options import REQUEST_OPTIONS
from hammer.cli.arguments import int_or_auto
from hammer.errors import UsageError
from hammer.frontends.proving import Choices
from hammer.frontends.registry import FRONT_ENDS
from hammer.guidance import bundle
from hammer.service.contract.address import local_daemon
from hammer.strategies import catalog


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("front_end", choices=FRONT_ENDS, help="the proof assistant")
    add("folder", type=Path, metavar="DIR", help="where to write the connector")
    slots = "; ".join(f"{name}: {', '.join(each.slots)}" for name, each in FRONT_ENDS.items())
    for flag, text in (
        ("--also", f"take this prover's place as well as the usual ones ({slots})"),
        ("--only", "take this prover's place instead of the usual ones"),
    ):
        add(flag, action="append", default=[], metavar="SLOT", help=f"{text}; may be repeated")
    for option in (REQUEST_OPTIONS["strategy"], REQUEST_OPTIONS["model"]):
        add(option.flag, default="", metavar=option.metavar, help=option.help)
    add(
        "--cores",
        type=int_or_auto,
        default=Choices().cores,
        metavar="N|auto",
        help="cores for each call (default: auto, the daemon's idle workers or else all cores)",
    )


def run(arguments: argparse.Namespace) -> int:
    front_end = FRONT_ENDS[arguments.front_end]
    slots = front_end.chosen_slots(arguments.also, arguments.only)
    choices = _choices(arguments)
    connection = front_end.connection(arguments.folder.resolve(), slots, choices)
    connection.write()
    for path in connection.files:
        print(f"Wrote {path}")
    print(f"\n{connection.next_step}\n")
    if Path(choices.model).is_absolute():
        print("Calls run locally, since a daemon takes a model only by its name.")
    elif address := local_daemon():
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


def _choices(arguments: argparse.Namespace) -> Choices:
    """Checks the flags now, since a front-end hides what its provers print."""
    REQUEST_OPTIONS["cores"].check(arguments.cores)
    return Choices(_strategy(arguments.strategy), _model(arguments.model), str(arguments.cores))


def _strategy(choice: str) -> str:
    if not choice:
        return choice
    catalog.load_schedule(choice)
    if catalog.is_shipped(choice):
        return choice
    if not Path(choice).is_file():
        raise UsageError(f"a connector takes a whole file, and {choice} is only a part of one")
    return str(Path(choice).absolute())


def _model(choice: str) -> str:
    if not choice or choice in bundle.shipped_names():
        return choice
    if not Path(choice).is_dir() and local_daemon():
        return choice  # It may be one of the daemon's. The trial will show.
    bundle.load_bundle(choice)
    return str(Path(choice).absolute())
