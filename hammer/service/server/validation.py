"""Turns a gRPC request into a job for a worker.

Raises `InputError` if the request is malformed or asks for more than the server allows.
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from hammer.base.cores import affordable_cores
from hammer.base.request_options import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT
from hammer.errors import InputError
from hammer.reading.library_changes import Change
from hammer.search.request import Request
from hammer.service.contract import codec
from hammer.service.server.libraries import ClientCopy, Libraries, Library
from hammer.service.server.settings import MAX_PARTS, MAX_PROBLEM_NAME_LENGTH, ServerSettings
from hammer.service.server.worker_pool import PendingJob
from hammer.service.workers.messages import CheckJob, CountJob, ProveJob
from hammer.v1 import hammer_pb2 as pb

_LIBRARY_SECONDS = 100.0
_REVISION_LIMIT = 2**62  # So that the later ones fit in 64 bits too.


def prove_job(
    request: pb.ProveRequest, settings: ServerSettings, libraries: Libraries
) -> PendingJob:
    arrival = time.monotonic()
    problem, chosen = request.problem, request.HasField("library_premises")
    in_parts = request.conjecture or request.premises
    errors = {
        "give `problem`, or `conjecture` and `premises`, but not both": problem and in_parts,
        "give `problem`, or `conjecture` and `premises`": not (
            problem or in_parts or request.library
        ),
        "give `strategy` or `strategy_text`, but not both": (
            request.strategy and request.strategy_text
        ),
        "`library_premises` needs a `library`": chosen and not request.library,
        f"`name` is over {MAX_PROBLEM_NAME_LENGTH} characters": (
            len(request.name) > MAX_PROBLEM_NAME_LENGTH
        ),
        f"the memory limit is over this server's limit of {settings.max_memory_limit} MB": (
            request.memory_limit > settings.max_memory_limit
        ),
    }
    for message, present in errors.items():
        if present:
            raise InputError(message)
    asked = _limited(request, settings)
    job = ProveJob(
        name=request.name or "problem",
        problem=problem,
        conjecture=request.conjecture,
        premises=bounded(request.premises),
        library_premises=bounded(request.library_premises.names) if chosen else None,
        strategy_text=request.strategy_text,
        request=asked,
    )
    revision = request.library_copy.revision
    library = libraries.get(request.library, revision) if request.library else None
    most = affordable_cores(settings.workers, asked.memory_limit) if request.use_idle_workers else 0
    return PendingJob(
        job, arrival, asked.time_limit, library, asked.cores, asked.memory_limit, most
    )


def _limited(message: pb.ProveRequest, settings: ServerSettings) -> Request:
    """Decodes the request options, and fits those that the client left open to the server."""
    options = codec.decode_options(message)
    options["time_limit"] = _time_limit(message, settings)
    options.setdefault("memory_limit", min(DEFAULT_MEMORY_LIMIT, settings.max_memory_limit))
    request = Request(**options)
    return replace(request, cores=min(request.cores, settings.workers))


def check_job(request: pb.CheckRequest, settings: ServerSettings) -> PendingJob:
    job, seconds = CheckJob(request.problem, request.proof), _time_limit(request, settings)
    return PendingJob(job, time.monotonic(), seconds, memory_limit=settings.max_memory_limit)


def count_job(library: Library, first_new: int, settings: ServerSettings) -> PendingJob:
    arrival, memory = time.monotonic(), settings.max_memory_limit
    return PendingJob(CountJob(first_new), arrival, _LIBRARY_SECONDS, library, memory_limit=memory)


def client_copy(name: str, message: pb.LibraryCopy) -> ClientCopy:
    if message.revision >= _REVISION_LIMIT:
        raise InputError(f"no library has had the revision {message.revision}")
    if not message.changes:
        return ClientCopy(message.revision)
    if sum(1 + len(each.premises) + len(each.remove) for each in message.changes) > MAX_PARTS:
        raise InputError(f"a request may list at most {MAX_PARTS:,} premises")
    revisions = tuple(each.revision for each in message.changes)
    if revisions[-1] != message.revision or any(a >= b for a, b in pairwise((0, *revisions))):
        raise InputError("the revisions of a library's copy must grow, and end with its own")
    changes = (Change(tuple(x.premises), tuple(x.remove), x.replace) for x in message.changes)
    return ClientCopy(message.revision, Library.of(name, tuple(changes), revisions))


def bounded(texts: Sequence[str]) -> tuple[str, ...]:
    if len(texts) > MAX_PARTS:
        raise InputError(f"a request may list at most {MAX_PARTS:,} premises")
    return tuple(texts)


def _time_limit(request: pb.ProveRequest | pb.CheckRequest, settings: ServerSettings) -> float:
    most = settings.max_time_limit
    if not request.HasField("time_limit"):
        return min(DEFAULT_TIME_LIMIT, most)
    seconds = codec.decode_seconds(request.time_limit)
    if not 0 < seconds <= most:
        raise InputError(f"the time limit is {seconds:g} s; allowed: above 0, up to {most:g} s")
    return seconds
