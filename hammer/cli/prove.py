"""`hammer prove`: one problem, here or on a server."""

import argparse
import json
import sys
from pathlib import Path

from hammer import _prover
from hammer.base.result import Progress, Result
from hammer.cli.arguments import add_request_arguments, request_of
from hammer.errors import InputError
from hammer.reading import Includes, Problem, read_text
from hammer.reading.source import SIZE_LIMIT
from hammer.search.report import status_line, szs_text
from hammer.search.request import Hooks

STDIN = "stdin"
CLEAR_LINE = "\r\x1b[K"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a TPTP problem, or - for standard input")
    add_request_arguments(parser)
    parser.add_argument("--server", metavar="ADDRESS", help="prove on this `hammer serve`")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the Prove response as JSON")
    output.add_argument(
        "--format",
        choices=("tstp", "listing", "dot"),
        default="tstp",
        help="print the proof as TSTP (default), a numbered listing, or a Graphviz picture",
    )


def run(arguments: argparse.Namespace) -> int:
    path = None if arguments.file == "-" else Path(arguments.file)
    name = path.name if path else STDIN
    request, started = request_of(arguments), arguments.started
    on_progress = _show_progress if sys.stderr.isatty() else None
    try:
        if arguments.server:
            from hammer.service.client.remote import prove_remotely

            problem, source = path or _stdin_bytes(), str(path or STDIN)
            result = prove_remotely(
                arguments.server, problem, source, request, started, on_progress
            )
        else:
            from hammer.search.prove import prove

            hooks = Hooks(on_progress=on_progress)
            result = prove(path or _read_stdin, request.counted_from(started), hooks)
    except InputError as error:
        _print_input_error(error, name, arguments)
        raise
    finally:
        if on_progress:
            sys.stderr.write(CLEAR_LINE)
    _print_result(result, name, arguments)
    return 0 if result.proved else 1


def _stdin_bytes() -> bytes:
    return sys.stdin.buffer.read(SIZE_LIMIT + 1)


def _read_stdin(control: _prover.Control) -> Problem:
    return read_text(_stdin_bytes(), control, name=STDIN, includes=Includes.local(Path()))


def _show_progress(progress: Progress) -> None:
    sys.stderr.write(
        f"{CLEAR_LINE}{progress.seconds:.1f} s {progress.phase}, slice {progress.slices}: "
        f"{progress.generated:,} generated, {progress.processed:,} processed"
    )
    sys.stderr.flush()


def _print_input_error(error: InputError, name: str, arguments: argparse.Namespace) -> None:
    """Prints the status. `main` prints the message itself, to standard error."""
    if arguments.json:
        from hammer.service.contract.response import status_name

        print(json.dumps({"status": status_name(error.status), "message": str(error)}, indent=2))
    elif arguments.format == "tstp":
        sys.stdout.write(status_line(error.status, name))


def _print_result(result: Result, name: str, arguments: argparse.Namespace) -> None:
    if arguments.json:
        from hammer.service.contract.response import response_fields

        print(json.dumps(response_fields(result), indent=2))
    elif arguments.format == "tstp":
        sys.stdout.write(szs_text(result, name))
    else:
        from hammer.proofs.display import listing, picture

        sys.stderr.write(status_line(result.status, name))
        sys.stderr.writelines(f"% Warning: {warning}\n" for warning in result.warnings)
        if result.proved:
            sys.stdout.write((picture if arguments.format == "dot" else listing)(result.steps))
