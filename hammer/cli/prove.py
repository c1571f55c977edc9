"""`hammer prove`: one problem after another, here or on a server."""

import argparse
import json
import os
import sys
import time
from pathlib import Path

from hammer import _prover
from hammer.base.cores import AUTO
from hammer.base.result import Progress, Result
from hammer.cli.arguments import add_request_arguments, request_of
from hammer.errors import HammerError, InputError, UsageError
from hammer.reading import Includes, Problem, read_file, read_text
from hammer.reading.source import SIZE_LIMIT
from hammer.search.report import reason_line, status_line, szs_text, warning_lines
from hammer.search.request import Hooks

STDIN = "stdin"
SZS_FORMATS = ("tstp", "gdv")
CLEAR_LINE = "\r\x1b[K"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a TPTP problem, or - for standard input; each gets the whole of every limit",
    )
    add_request_arguments(parser)
    parser.add_argument(
        "--server",
        metavar="ADDRESS|auto",
        help="prove on this `hammer serve`; auto is your own socket",
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the Prove response as JSON")
    output.add_argument(
        "--format",
        choices=("tstp", "listing", "dot", "gdv"),
        default="tstp",
        help="print the proof as TSTP (default), a numbered listing, a Graphviz picture, or TSTP "
        "for the verifier GDV",
    )


def run(arguments: argparse.Namespace) -> int:
    """Returns the highest of the files' exit codes. A bad file does not stop the later ones."""
    if arguments.files.count("-") > 1:
        raise UsageError("standard input can be read only once")
    streams = (file for file in arguments.files if file == "-" or Path(file).is_fifo())
    if arguments.format == "gdv" and any(streams):
        raise UsageError("--format gdv needs a file, since GDV compares the proof with it")
    code, started = 0, arguments.started
    for file in arguments.files:
        code = max(code, _answer(file, arguments, started))
        sys.stdout.flush()
        started = time.monotonic()
    return code


def _answer(file: str, arguments: argparse.Namespace, started: float) -> int:
    try:
        result = _prove(None if file == "-" else Path(file), arguments, started)
        if result.proved and arguments.format == "gdv":
            result = _for_gdv(Path(file), result)
    except HammerError as error:
        named = isinstance(error, InputError) and file in str(error)
        if isinstance(error, InputError):
            _print_input_error(error, file, arguments)
        place = f"{file}: " if _several(arguments) and not named else ""
        print(f"hammer: {place}{error}", file=sys.stderr)
        return error.exit_code
    _print_result(result, file, arguments)
    return 0 if result.proved else 1


def _prove(path: Path | None, arguments: argparse.Namespace, started: float) -> Result:
    request = request_of(arguments)
    on_progress = _show_progress if sys.stderr.isatty() else None
    try:
        if arguments.server:
            from hammer.service.client.remote import prove_remotely

            problem, source = path or _stdin_bytes(), str(path or STDIN)
            idle = arguments.cores == AUTO
            return prove_remotely(
                arguments.server, problem, source, request, started, on_progress, idle
            )
        from hammer.search.prove import prove

        hooks = Hooks(on_progress=on_progress)
        return prove(path or _read_stdin, request.counted_from(started), hooks)
    finally:
        if on_progress:
            sys.stderr.write(CLEAR_LINE)


def _for_gdv(path: Path, result: Result) -> Result:
    from hammer.base.threads import on_large_stack
    from hammer.proofs.gdv import for_gdv

    return on_large_stack(lambda: for_gdv(read_file(path), result))


def _several(arguments: argparse.Namespace) -> bool:
    return len(arguments.files) > 1


def _name(file: str) -> str:
    return STDIN if file == "-" else Path(file).name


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


def _print_input_error(error: InputError, file: str, arguments: argparse.Namespace) -> None:
    if arguments.json:
        from hammer.service.contract.response import status_name

        _print_json({"status": status_name(error.status), "message": str(error)}, file, arguments)
    elif arguments.format in SZS_FORMATS:
        sys.stdout.write(status_line(error.status, _name(file)))


def _print_result(result: Result, file: str, arguments: argparse.Namespace) -> None:
    name = _name(file)
    place = file if _several(arguments) else ""  # Standard error may have no status lines.
    # These forms hold the warnings, which a terminal should not show twice.
    if (arguments.json or arguments.format in SZS_FORMATS) and not _streams_are_one():
        sys.stderr.write(warning_lines(result, place))
    if arguments.json:
        from hammer.service.contract.response import response_fields

        _print_json(response_fields(result), file, arguments)
    elif arguments.format in SZS_FORMATS:
        sys.stdout.write(szs_text(result, name))
    else:
        from hammer.proofs.display import listing, picture

        headed = _several(arguments) and arguments.format == "listing"
        (sys.stdout if headed else sys.stderr).write(status_line(result.status, name))
        sys.stderr.write(warning_lines(result, place) + reason_line(result, place))
        if result.proved:
            sys.stdout.write((picture if arguments.format == "dot" else listing)(result.steps))
        elif arguments.format == "listing":
            sys.stdout.write(result.interpretation_listing)


def _streams_are_one() -> bool:
    try:
        return os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno())
    except OSError:  # A Python caller has put something else than files in their place.
        return False


def _print_json(fields: dict[str, object], file: str, arguments: argparse.Namespace) -> None:
    if _several(arguments):
        print(json.dumps({"file": file, **fields}))
    else:
        print(json.dumps(fields, indent=2))
