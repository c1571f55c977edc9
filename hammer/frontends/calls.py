"""One call from a front-end: read its command line, prove, and answer in its dialect.

The daemon proves if this user has one. Whenever it gives no answer, this process proves in the time
left: the person in the editor wants a proof, and can do nothing about a full queue.
"""

import argparse
import math
import resource
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from hammer.base.request_options import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT
from hammer.base.result import Result, Status
from hammer.errors import HammerError, InputError, ServiceError
from hammer.reading.source import Source
from hammer.search.request import Request
from hammer.service.contract.address import local_daemon

NO_LIMIT_SECONDS = 24 * 3600.0
_DAEMON_GRACE_SECONDS = 0.25  # A daemon that is later than this has hung.
_PROCESS_MB = 500  # Address space for the interpreter, the models and the search's stack.
_LEAST_SEARCH_MB = 64
_OPENING_CLAUSES = 2000
_OPENING_SHARE = 1 / 3  # Of the time, which only a slow or busy machine uses up.


@dataclass(frozen=True)
class Dialect:
    name: str
    comment: str  # The sign that starts a comment line.
    time_flag: str
    # Starting and answering take time too. This much of the caller's limit is kept for them.
    reserve_seconds: float
    # The lines that follow the status line of a proof.
    proof: Callable[[Result, Path], Sequence[str]]
    # Flags of the program that we stand in for, whose values must not be taken for the file.
    ignored: Sequence[str] = ()
    # The text of a strategy for the front-end's encoding. It has a short try before the default.
    opening: str = ""


@dataclass(frozen=True)
class _Try:
    file: Path
    memory_limit: int
    deadline: float
    strategy_text: str = ""
    given_limit: int = 0


def answer(dialect: Dialect, words: Sequence[str], started: float) -> tuple[str, int]:
    """Returns the text to print and the exit code. `started` is a value of `time.monotonic`."""
    call = _parser(dialect).parse_known_args(words)[0]
    seconds = call.seconds or NO_LIMIT_SECONDS
    deadline = started + max(seconds - dialect.reserve_seconds, seconds / 2)
    notes: list[str] = []
    proof: Sequence[str] = ()
    status: str
    try:
        result = _prove(_tries(dialect, call.file, call.memory_limit, deadline), notes)
        status, code = result.status, 0 if result.proved else 1
        notes += result.warnings
        if result.proved:
            proof = dialect.proof(result, call.file)
    except HammerError as error:
        status, code = error.status if isinstance(error, InputError) else "Error", error.exit_code
        notes.append(str(error))
    lines = [f"{dialect.comment} SZS status {status}", *proof]
    # Front-ends look for a verdict anywhere in the output, and a note may quote the problem.
    lines += [
        f"{dialect.comment} {line}".replace("SZS", "szs")
        for note in notes
        for line in note.splitlines()
    ]
    return "\n".join(lines) + "\n", code


def _parser(dialect: Dialect) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=dialect.name, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"hammer, as {dialect.name}")
    parser.add_argument(dialect.time_flag, dest="seconds", type=limit, default=DEFAULT_TIME_LIMIT)
    parser.add_argument("--memory-limit", type=limit, default=0, metavar="MB")
    for flag in dialect.ignored:
        parser.add_argument(flag, help=argparse.SUPPRESS)
    parser.add_argument("file", type=Path)
    return parser


def limit(word: str) -> float:
    """Parses a limit. As in Why3, 0 means that there is none."""
    if not 0 <= float(word) < math.inf:
        raise ValueError(word)
    return float(word)


def _tries(dialect: Dialect, file: Path, megabytes: float, deadline: float) -> list[_Try]:
    memory = math.ceil(min(megabytes or DEFAULT_MEMORY_LIMIT, DEFAULT_MEMORY_LIMIT))
    main = _Try(file, memory, deadline)
    if not dialect.opening:
        return [main]
    early = deadline - (deadline - time.monotonic()) * (1 - _OPENING_SHARE)
    return [_Try(file, memory, early, dialect.opening, _OPENING_CLAUSES), main]


def _prove(tries: Sequence[_Try], notes: list[str]) -> Result:
    if address := local_daemon():
        try:
            result = _first_proof(tries, lambda each: _ask_daemon(address, each))
        except (ServiceError, InputError, MemoryError) as error:
            # Bad input may be past only the daemon's limits. If not, we shall find it again.
            notes.append(f"The daemon gave no answer: {error}")
        else:
            notes.append("Answered by the daemon.")
            return result
    notes.append("Answered locally.")
    return _first_proof(tries, _prove_here)


def _first_proof(tries: Sequence[_Try], run: Callable[[_Try], Result]) -> Result:
    """Returns the first try that proves the problem, or else the last try's result."""
    for each in tries:
        if (result := run(each)).proved:
            break
    return result


def _ask_daemon(address: str, attempt: _Try) -> Result:
    from hammer.service.client.clients import Client

    source = Source.load(attempt.file)
    if (left := attempt.deadline - time.monotonic()) <= 0:
        return Result(Status.TIMEOUT)
    with Client(address) as client:
        return client.prove(
            source.data.decode(),
            name=source.name,
            time_limit=left,
            timeout=left + _DAEMON_GRACE_SECONDS,
            memory_limit=attempt.memory_limit,
            given_limit=attempt.given_limit,
            strategy_text=attempt.strategy_text,
        )


def _prove_here(attempt: _Try) -> Result:
    from hammer.search.prove import prove
    from hammer.strategies.strategy_file import parse_schedule

    memory, text = attempt.memory_limit, attempt.strategy_text
    address_space, _ = resource.getrlimit(resource.RLIMIT_AS)
    if address_space != resource.RLIM_INFINITY:
        memory = min(memory, max((address_space >> 20) - _PROCESS_MB, _LEAST_SEARCH_MB))
    strategy = parse_schedule(text, "opening") if text else None
    if (left := attempt.deadline - time.monotonic()) <= 0:
        return Result(Status.TIMEOUT)
    request = Request(left, memory, given_limit=attempt.given_limit, strategy=strategy)
    try:
        return prove(attempt.file, request)
    except MemoryError:
        return Result(Status.MEMORY_OUT)
