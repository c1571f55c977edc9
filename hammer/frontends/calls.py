"""One call from a front-end: read its command line, prove, and answer in its dialect."""

import argparse
import functools
import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from hammer.errors import HammerError, InputError
from hammer.frontends.proving import Answer, Call, Choices, Input, prove

NO_LIMIT_SECONDS = 24 * 3600.0
# The default limits of a request. To import their table would take a fifth of a short call.
DEFAULT_SECONDS = 10.0
MOST_MEGABYTES = 900
# Front-ends look for these anywhere in the output, and a note may quote the problem.
_TELLING_WORDS = (
    r"SZS|file\(|(Proof|Refutation|Completion) found|No Proof Found|Failure"
    "|Ran out of time|CPU time limit exceeded|Out of Memory"
)


class Dialect(NamedTuple):
    """How a front-end calls one of the programs that we stand in for, and what it reads back."""

    name: str
    comment: str  # The sign that starts a comment line.
    time_flag: str
    # Starting and answering take time too. This much of the caller's limit is kept for them.
    reserve_seconds: float
    # The lines that follow the status line of a proof.
    proof: Callable[[Sequence[Input]], Sequence[str]]
    # Flags of the program that we stand in for, whose values must not be taken for the file.
    ignored: Sequence[str] = ()
    # Whether the limit is the caller's real one, rounded up to whole seconds.
    rounded_up: bool = False
    # Whether a proof must be called `Theorem`, even if the problem has no conjecture.
    always_theorem: bool = False
    unproved_exit_code: int = 1
    # Whether someone reads the comments of a failed call, so that a countermodel is worth printing.
    shows_countermodel: bool = False

    def seconds(self, limit: float) -> float:
        """How long a call with this limit may search."""
        if self.rounded_up and limit >= 2:
            limit -= 1
        return max(limit - self.reserve_seconds, limit / 2)


def answer(
    dialect: Dialect, words: Sequence[str], choices: Choices, started: float
) -> tuple[str, int]:
    """Returns the text to print and the exit code. `started` is a value of `time.monotonic`."""
    flags = _parser(dialect).parse_known_args(words)[0]
    deadline = started + dialect.seconds(flags.seconds or NO_LIMIT_SECONDS)
    megabytes = math.ceil(min(flags.memory_limit, MOST_MEGABYTES))
    notes: list[str] = []
    try:
        found = prove(Call(flags.file, deadline, megabytes, choices), notes)
        code = 0 if found.proved else dialect.unproved_exit_code
    except HammerError as error:
        status = error.status if isinstance(error, InputError) else "Error"
        found, code = Answer(status, warnings=[str(error)]), error.exit_code
    notes += found.warnings
    if found.countermodel and dialect.shows_countermodel:
        notes += ["A countermodel:", found.countermodel]
    elif found.reason:
        notes.append(f"Reason: {found.reason}")
    return _text(dialect, found, notes), code


def _text(dialect: Dialect, found: Answer, notes: Sequence[str]) -> str:
    status = "Theorem" if found.proved and dialect.always_theorem else found.status
    lines = [f"{dialect.comment} SZS status {status}"]
    if found.proved:
        lines += dialect.proof(found.inputs)
    harmless = re.sub(_TELLING_WORDS, lambda words: words[0].swapcase(), "\n".join(notes))
    lines += [f"{dialect.comment} {line}" for line in harmless.splitlines()]
    return "\n".join(lines) + "\n"


def _parser(dialect: Dialect) -> argparse.ArgumentParser:
    # To find out the terminal's width, argparse would import several more modules.
    formatter = functools.partial(argparse.HelpFormatter, width=100)
    parser = argparse.ArgumentParser(dialect.name, formatter_class=formatter, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"hammer, as {dialect.name}")
    parser.add_argument(dialect.time_flag, dest="seconds", type=limit, default=DEFAULT_SECONDS)
    parser.add_argument("--memory-limit", type=limit, default=0, metavar="MB")
    for flag in dialect.ignored:
        parser.add_argument(flag, help=argparse.SUPPRESS)
    parser.add_argument("file", type=Path, nargs="?", help="the default is standard input")
    return parser


def limit(word: str) -> float:
    """Parses a limit. As in Why3, 0 means that there is none."""
    if not 0 <= float(word) < math.inf:
        raise ValueError(word)
    return float(word)
