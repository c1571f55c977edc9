"""Converts options, results, progress and input errors to and from protobuf messages."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import Message

from hammer.base.request_options import REMOTE_OPTIONS, RequestOption
from hammer.base.result import Progress, ProofStep, Result, Statistics, Status
from hammer.errors import InappropriateError, InputError, Location, TptpSyntaxError
from hammer.service.contract.response import clamped, response_fields, status_name
from hammer.v1 import hammer_pb2 as pb

FAULT_KEY = "hammer-fault-bin"
# Errors travel in metadata, of which clients accept only 8 KB. Percent-encoding triples a byte.
_MESSAGE_BYTES = 1200

_PROVE_FIELDS: Any = pb.ProveRequest.DESCRIPTOR.fields_by_name
_STATUSES = {pb.Status.Value(status_name(status)): status for status in Status}
_ERROR_CLASSES = {
    pb.STATUS_SYNTAX_ERROR: TptpSyntaxError,
    pb.STATUS_INAPPROPRIATE: InappropriateError,
}


def encode_options(values: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the fields of a `ProveRequest` for the request options among the values."""
    fields: dict[str, Any] = {}
    for option in REMOTE_OPTIONS:
        if (value := values.get(option.name)) is None:
            continue
        if option.choices:
            option.check(value)
            value = _enum_numbers(option)[value]
        elif _is_duration(option):
            value = timedelta(seconds=value)
        fields[option.name] = value
    return fields


def decode_options(message: pb.ProveRequest) -> dict[str, Any]:
    """Returns the request options that the message sets. A number above its range is clamped."""
    values = {}
    present = {field.name: value for field, value in message.ListFields()}
    for option in REMOTE_OPTIONS:
        if (value := present.get(option.name)) is None:
            continue
        if option.choices:
            choices = {number: choice for choice, number in _enum_numbers(option).items()}
            if value not in choices:
                raise InputError(f"{option.name} {value} is unknown")
            value = choices[value]
        elif _is_duration(option):
            value = decode_seconds(value)
        elif option.kind is int:
            value = min(value, option.within[1])
        values[option.name] = value
    return values


def decode_seconds(duration: Duration) -> float:
    return float(duration.seconds + duration.nanos / 1e9)


def _is_duration(option: RequestOption) -> bool:
    return _PROVE_FIELDS[option.name].message_type is Duration.DESCRIPTOR


def _enum_numbers(option: RequestOption) -> dict[str, int]:
    """The choice `solo` of the option `guidance` is the value GUIDANCE_SOLO."""
    values = _PROVE_FIELDS[option.name].enum_type.values_by_name
    return {choice: values[f"{option.name}_{choice}".upper()].number for choice in option.choices}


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
        checked=response.checked or bool(response.proof),  # An older server does not say so.
        interpretation=response.interpretation,
        interpretation_listing=response.interpretation_listing,
        failed_conjecture=response.failed_conjecture,
        reason=response.reason,
        remembered=response.remembered,
    )


def encode_progress(progress: Progress) -> pb.Progress:
    counts = {name: clamped(getattr(progress, name)) for name in ("generated", "processed")}
    return pb.Progress(**{**vars(progress), **counts})


def decode_progress(progress: pb.Progress) -> Progress:
    return Progress(**_fields(progress))


def encode_input_error(error: InputError) -> pb.Fault:
    place = error.location or Location("", 0, 0)
    return pb.Fault(
        status=status_name(error.status),
        message=clipped(error.message),
        source=clipped(place.file),
        line=place.line,
        column=place.column,
        excerpt=place.excerpt,
    )


def decode_input_error(fault: pb.Fault) -> InputError:
    place = Location(fault.source, fault.line, fault.column, fault.excerpt) if fault.line else None
    return _ERROR_CLASSES.get(fault.status, InputError)(fault.message, place)


def clipped(message: str) -> str:
    """Shortens a message to fit gRPC's metadata.

    An error quotes the user's names, which may be of any length.
    """
    data = message.encode(errors="replace")
    if len(data) > _MESSAGE_BYTES:
        data = data[: _MESSAGE_BYTES // 2] + b" ... " + data[-_MESSAGE_BYTES // 2 :]
    return data.decode(errors="ignore")


def _fields(message: Message) -> dict[str, Any]:
    return {field.name: getattr(message, field.name) for field in message.DESCRIPTOR.fields}
