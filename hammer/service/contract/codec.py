"""Results, progress and faults, to and from the messages of the contract."""

from typing import Any

from google.protobuf.message import Message

from hammer.base.result import Progress, ProofStep, Result, Statistics, Status
from hammer.errors import InappropriateError, InputError, Location, TptpSyntaxError
from hammer.service.contract.response import response_fields, saturated, status_name
from hammer.strategies.strategy import GUIDANCES, Guidance
from hammer.v1 import hammer_pb2 as pb

FAULT_KEY = "hammer-fault-bin"
# Errors travel in metadata, of which clients accept only 8 KB. Percent-encoding triples a byte.
_MESSAGE_BYTES = 1200

GUIDANCE_NUMBERS: dict[Guidance | None, int] = {
    None: pb.GUIDANCE_UNSPECIFIED,
    **{guidance: pb.Guidance.Value(f"GUIDANCE_{guidance.upper()}") for guidance in GUIDANCES},
}
_STATUSES = {pb.Status.Value(status_name(status)): status for status in Status}
_FAULT_KINDS = {
    pb.STATUS_SYNTAX_ERROR: TptpSyntaxError,
    pb.STATUS_INAPPROPRIATE: InappropriateError,
}


def encode_result(result: Result) -> pb.ProveResponse:
    fields = response_fields(result)
    fields["statistics"].update(work=result.statistics.work, memory=result.statistics.memory)
    return pb.ProveResponse(**fields)


def decode_result(response: pb.ProveResponse) -> Result:
    return Result(
        status=_STATUSES.get(response.status, Status.GAVE_UP),  # A newer server may know more.
        proof=response.proof,
        steps=tuple(
            ProofStep(**{**_fields(step), "parents": tuple(step.parents)})
            for step in response.steps
        ),
        used_premises=tuple(response.used_premises),
        answers=tuple(response.answers),
        warnings=tuple(response.warnings),
        strategy=response.strategy,
        model=response.model,
        statistics=Statistics(**_fields(response.statistics)),
    )


def encode_progress(progress: Progress) -> pb.Progress:
    counts = {name: saturated(getattr(progress, name)) for name in ("generated", "processed")}
    return pb.Progress(**{**vars(progress), **counts})


def decode_progress(progress: pb.Progress) -> Progress:
    return Progress(**_fields(progress))


def encode_fault(error: InputError) -> pb.Fault:
    place = error.location or Location("", 0, 0)
    return pb.Fault(
        status=status_name(error.status),
        message=clipped(error.message),
        source=clipped(place.file),
        line=place.line,
        column=place.column,
        excerpt=place.excerpt,
    )


def decode_fault(fault: pb.Fault) -> InputError:
    place = Location(fault.source, fault.line, fault.column, fault.excerpt) if fault.line else None
    return _FAULT_KINDS.get(fault.status, InputError)(fault.message, place)


def clipped(message: str) -> str:
    """An error quotes the user's own names, which may be of any length."""
    data = message.encode(errors="replace")
    if len(data) > _MESSAGE_BYTES:
        data = data[: _MESSAGE_BYTES // 2] + b" ... " + data[-_MESSAGE_BYTES // 2 :]
    return data.decode(errors="ignore")


def _fields(message: Message) -> dict[str, Any]:
    return {field.name: getattr(message, field.name) for field in message.DESCRIPTOR.fields}
