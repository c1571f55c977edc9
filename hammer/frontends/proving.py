"""Gets a connector's answer: from this user's daemon if there is one, and else from this process.

If the daemon refuses a call or dies, this process proves in the time that is left: the person in
the editor wants a proof, and can do nothing about a full queue. Only then is the prover imported.
"""

import json
import resource
import socket
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hammer.errors import HammerError, InputError
from hammer.service.contract.address import local_daemon, user_socket
from hammer.service.contract.relay import relay_socket

_DAEMON_GRACE_SECONDS = 0.25  # A daemon that is later than this has hung.
_LEAST_SECONDS = 0.001  # With no time left, a call still learns that its input is bad.
_READ_BYTES = 1 << 20
_MOST_READS = 257  # Just past the reader's limit, which it then reports. A pipe may have no end.
_PROCESS_MB = 500  # Address space for the interpreter, the models and one search's stack.
_LEAST_SEARCH_MB = 64


class Choices(NamedTuple):
    """The flags of `hammer connect`. A strategy or a model is a name, or an absolute path."""

    strategy: str = ""
    model: str = ""
    cores: str = "auto"

    @classmethod
    def taken_from(cls, words: Sequence[str]) -> tuple["Choices", Sequence[str]]:
        """Reads what `words` wrote, and also returns the words after it."""
        found = {}
        for name in cls._fields:
            if words and words[0].startswith(f"--{name}="):
                found[name], words = words[0].partition("=")[2], words[1:]
        return cls(**found), words

    def words(self) -> list[str]:
        given = self._asdict().items()
        return [f"--{name}={value}" for name, value in given if value != self._field_defaults[name]]


class Input(NamedTuple):
    """A formula of the problem that a proof uses. Front-ends read its name, and prove the rest."""

    name: str  # As TPTP spells it: in quotes, unless it is a plain word or a number.
    role: str


class Answer(NamedTuple):
    status: str
    inputs: Sequence[Input] = ()
    warnings: Sequence[str] = ()
    reason: str = ""  # Why there is no proof.
    countermodel: str = ""  # For people to read.

    @classmethod
    def of(cls, response: Mapping[str, Any]) -> "Answer":
        """From the fields of a `ProveResponse`."""
        status = response["status"].removeprefix("STATUS").title().replace("_", "")
        steps = response["steps"]
        inputs = [Input(step["premise"], step["role"]) for step in steps if step["premise"]]
        details = (response[field] for field in ("warnings", "reason", "interpretation_listing"))
        return cls(status, inputs, *details)

    @property
    def proved(self) -> bool:
        return self.status in ("Theorem", "Unsatisfiable")


class Call(NamedTuple):
    file: Path | None  # None is standard input.
    deadline: float  # A value of `time.monotonic`.
    megabytes: int  # 0 leaves the default.
    choices: Choices

    def seconds_left(self) -> float:
        return max(self.deadline - time.monotonic(), _LEAST_SECONDS)


class _NoAnswer(HammerError):
    pass


def prove(call: Call, notes: list[str]) -> Answer:
    """Adds to `notes` where the answer came from."""
    data = _read(call.file)
    # A daemon opens no folder that a request names.
    if not Path(call.choices.model).is_absolute() and local_daemon():
        try:
            answer = _ask_daemon(call, data)
        except TimeoutError:
            return Answer("Timeout", reason="the daemon did not answer in time. It may have hung")
        except (_NoAnswer, OSError, MemoryError) as error:
            # Bad input may be past only the daemon's limits. If not, we shall find it again.
            notes.append(f"The daemon gave no answer: {error}")
        else:
            notes.append("Answered by the daemon.")
            return answer
    notes.append("Answered locally.")
    return _prove_here(call, data)


def _read(file: Path | None) -> bytes:
    pieces: list[bytes] = []
    try:
        with file.open("rb") if file else sys.stdin.buffer as stream:
            while len(pieces) < _MOST_READS and (piece := stream.read(_READ_BYTES)):
                pieces.append(piece)
    except OSError as error:
        raise InputError(f"cannot read {_name(file)}: {error.strerror}") from None
    return b"".join(pieces)


def _name(file: Path | None) -> str:
    return str(file or "stdin")


def _options(call: Call) -> dict[str, Any]:
    strategy, model, cores = call.choices
    given = {
        "strategy": strategy,
        "model": model,
        "cores": int(cores) if cores.isdecimal() else cores,
        "memory_limit": call.megabytes,
    }
    return {name: value for name, value in given.items() if value}


def _ask_daemon(call: Call, data: bytes) -> Answer:
    request = _options(call)
    if (strategy := Path(call.choices.strategy)).is_absolute():
        request |= {"strategy": None, "strategy_text": _text(strategy.read_bytes())}
    left = call.seconds_left()
    request |= {"problem": _text(data), "name": _name(call.file), "time_limit": left}
    with socket.socket(socket.AF_UNIX) as connection, connection.makefile("rb") as lines:
        connection.settimeout(left + _DAEMON_GRACE_SECONDS)
        connection.connect(str(relay_socket(user_socket())))
        connection.sendall(json.dumps(request).encode() + b"\n")
        connection.settimeout(call.seconds_left() + _DAEMON_GRACE_SECONDS)
        line = lines.readline()
    response = json.loads(line) if line.endswith(b"\n") else {"error": "it has stopped"}
    if "error" in response:
        raise _NoAnswer(response["error"])
    return Answer.of(response)


def _text(data: bytes) -> str:
    return data.decode("utf-8-sig", "replace")


def _prove_here(call: Call, data: bytes) -> Answer:
    from dataclasses import replace

    from hammer.base.threads import STACK_BYTES
    from hammer.reading import Includes, read_text
    from hammer.search import prove as search
    from hammer.search.request import Request
    from hammer.service.contract.response import response_fields

    request = Request(call.seconds_left(), **_options(call))
    address_space, _ = resource.getrlimit(resource.RLIMIT_AS)
    if address_space != resource.RLIM_INFINITY:
        room = (address_space >> 20) - _PROCESS_MB
        memory = min(request.memory_limit, max(room, _LEAST_SEARCH_MB))
        stacks = (room - memory) // (STACK_BYTES >> 20)
        request = replace(request, memory_limit=memory, cores=max(1, min(request.cores, stacks)))
    name, includes = _name(call.file), Includes.local(call.file.parent if call.file else Path())
    try:
        result = search.prove(
            lambda control: read_text(data, control, name=name, includes=includes), request
        )
    except MemoryError:
        return Answer("MemoryOut", reason="the connector needed more memory than it could get")
    return Answer.of(response_fields(result))
