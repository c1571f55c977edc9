"""The entry point. To start quickly, it imports only the module of the command that runs."""

import argparse
import contextlib
import gc
import importlib
import os
import sys
import time
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from hammer.errors import HammerError


class Command(NamedTuple):
    summary: str
    example: str  # It ends the command's help.


# Each is a module of this package, with `configure(parser)` and `run(arguments) -> int`.
COMMANDS = {
    "prove": Command(
        "prove TPTP problems",
        "hammer prove goal.p --time-limit 30 --cores auto",
    ),
    "check": Command(
        "check a printed proof or finite model against its problem",
        "hammer check goal.p proof.p",
    ),
    "serve": Command(
        "run the gRPC service",
        "hammer serve --listen auto --workers 2 --state ~/hammer-state",
    ),
    "status": Command(
        "show what a daemon is doing, and what it holds",
        "hammer status --server 127.0.0.1:50051",
    ),
    "forget": Command(
        "delete all that a daemon has kept in its state",
        "hammer forget --server unix:hammer.sock",
    ),
    "rollback": Command(
        "return a daemon to the model before one that it has learned",
        "hammer rollback learned-2",
    ),
    "train": Command(
        "learn a model from your problems",
        "hammer train problems/ --out mine --jobs 2",
    ),
    "tune": Command(
        "find a schedule of strategies for your problems",
        "hammer tune problems/ --out mine.toml --budget 600",
    ),
    "bench": Command(
        "compare configurations and other provers",
        "hammer bench problems/ --config default= --prover 'E=eprover --auto -s'",
    ),
    "connect": Command(
        "set up a proof assistant to call Hammer",
        "hammer connect why3 ~/hammer-why3",
    ),
}
SHELLS = ("bash", "zsh", "fish", "tcsh")

EXIT_BAD_INPUT = 2
EXIT_OUR_FAILURE = 3
EXIT_INTERRUPTED = 130
EXIT_BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    # Starting Python counts against a time limit. It never waits, so its CPU time measures it.
    started = time.monotonic() - (time.process_time() if argv is None else 0)
    words = list(sys.argv[1:] if argv is None else argv)
    is_one_shot = argv is None and words[:1] == ["prove"]
    code = _dispatch(words, _load_prover if is_one_shot else _parse, started)
    if is_one_shot:
        # A normal exit would first free the search, or wait for a read of standard input.
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(OSError):
                stream.flush()
        os._exit(code)
    return code


def build_parsers(configured: Collection[str]) -> dict[str, argparse.ArgumentParser]:
    """Returns each command's parser, and under "" the program's.

    If any commands are named, there are only those, and they get their flags.
    """
    parser = argparse.ArgumentParser(
        prog="hammer",
        description="Proves theorems, and checks every proof.",
        epilog="example:\n  hammer prove goal.p",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    parser.add_argument("--completion", choices=SHELLS, help="print a shell's completion script")
    parser.set_defaults(run_command=_describe_program)
    parsers, commands = {"": parser}, parser.add_subparsers(metavar="COMMAND")
    for name in [each for each in COMMANDS if each in configured] or COMMANDS:
        summary, example = COMMANDS[name]
        parsers[name] = commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=f"example:\n  {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        if name in configured:
            module = importlib.import_module(f"hammer.cli.{name}")
            module.configure(parsers[name])
            parsers[name].set_defaults(run_command=module.run)
    return parsers


def _parse(words: list[str]) -> argparse.Namespace:
    parsers = build_parsers(words[:1])
    if words and words[0] in COMMANDS:
        arguments, left_over = parsers[words[0]].parse_known_args(words[1:])
        # Only this slower way takes flags between files, and only the first takes `--`.
        return parsers[words[0]].parse_intermixed_args(words[1:]) if left_over else arguments
    arguments = parsers[""].parse_args(words)
    if not (arguments.version or arguments.completion):
        parsers[""].error("the following arguments are required: COMMAND")
    return arguments


def _load_prover(words: list[str]) -> argparse.Namespace:
    """Importing leaves no garbage, and looking for it would delay a short proof."""
    gc.disable()
    arguments = _parse(words)
    if not arguments.server:
        importlib.import_module("hammer.search.prove")
    gc.freeze()
    gc.enable()
    return arguments


def _describe_program(arguments: argparse.Namespace) -> int:
    if arguments.version:
        from hammer.base.version import VERSION

        print(f"hammer {VERSION}")
    else:
        from hammer.cli.completion import completion_script

        print(completion_script(build_parsers(COMMANDS)[""], arguments.completion))
    return 0


def _dispatch(
    words: list[str], parse: Callable[[list[str]], argparse.Namespace], started: float
) -> int:
    try:
        arguments = parse(words)
        arguments.started = started
        code: int = arguments.run_command(arguments)
        sys.stdout.flush()
    except HammerError as error:
        print(f"hammer: {error}", file=sys.stderr)
        return error.exit_code
    except BrokenPipeError:
        # Python flushes again at exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_BROKEN_PIPE
    except OSError as error:
        print(f"hammer: {error}", file=sys.stderr)
        return EXIT_BAD_INPUT
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except Exception:
        # Python's own exit code, 1, would read as "not proved".
        import traceback

        print(f"hammer: internal error\n{traceback.format_exc()}", file=sys.stderr)
        return EXIT_OUR_FAILURE
    return code
