"""The entry point. To start quickly, it imports only the module of the command that runs."""

import argparse
import contextlib
import importlib
import os
import sys
import time
from collections.abc import Sequence

from hammer.errors import HammerError

# Each is a module of this package, with `configure(parser)` and `run(arguments) -> int`.
COMMANDS = {
    "prove": "prove a TPTP problem",
    "check": "check a printed proof against its problem",
    "serve": "run the gRPC service",
    "train": "learn a model from your problems",
    "tune": "find a schedule of strategies for your problems",
    "bench": "compare configurations and other provers",
    "connect": "set up CoqHammer, Why3 or Sledgehammer",
}

EXIT_BAD_INPUT = 2
EXIT_OUR_FAILURE = 3
EXIT_INTERRUPTED = 130
EXIT_BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    # Starting Python counts against a time limit. It never waits, so its CPU time measures it.
    started = time.monotonic() - (time.process_time() if argv is None else 0)
    words = list(sys.argv[1:] if argv is None else argv)
    code = _dispatch(words, started)
    if argv is None and words[:1] == ["prove"]:
        # A normal exit would first free the search, or wait for a read of standard input.
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(OSError):
                stream.flush()
        os._exit(code)
    return code


def _dispatch(words: list[str], started: float) -> int:
    parser = argparse.ArgumentParser(
        prog="hammer", description="Proves first-order theorems, and checks every proof."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:
            module = importlib.import_module(f"hammer.cli.{name}")
            module.configure(subparser)
            subparser.set_defaults(run_command=module.run, started=started)
    arguments = parser.parse_args(words)
    try:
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
