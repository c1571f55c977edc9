"""Proves a local file on a server, as `hammer prove --server` does."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from hammer.base.result import Progress, Result
from hammer.reading.flattening import Flattened
from hammer.search.request import Request
from hammer.service.client.clients import Client
from hammer.service.client.options import options_of


def prove_remotely(
    address: str,
    problem: Path | bytes,
    name: str,
    request: Request,
    started: float,
    on_progress: Callable[[Progress], None] | None,
    use_idle_workers: bool = False,
) -> Result:
    """Includes are read here, and sent along. The time limit counts from `started`.

    With `use_idle_workers`, the server decides the number of cores.
    """
    flat = Flattened(problem, name=name)
    options = options_of(request.counted_from(started))
    if use_idle_workers:
        options |= {"cores": 1, "use_idle_workers": True}
    with Client(address) as client:
        result = client.prove(flat.text, name=name, on_progress=on_progress, **options)
    warnings = tuple(map(flat.relocated, result.warnings))
    return replace(result, warnings=warnings, reason=flat.relocated(result.reason))
