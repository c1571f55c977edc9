"""Chooses between the local pool and the Ray pool."""

from contextlib import AbstractContextManager

from hammer.errors import UsageError
from hammer.runs.local_pool import LocalPool
from hammer.runs.pool import Pool


def open_pool(jobs: int, ray_address: str | None = None) -> AbstractContextManager[Pool]:
    """Returns a pool that runs `jobs` jobs at a time."""
    if ray_address is None:
        return LocalPool(jobs)
    if ray_address in ("", "local"):  # Ray would start a head node, which contacts other hosts.
        raise UsageError("--ray takes a running cluster's address; for this machine, omit it")
    from hammer.runs.ray_pool import RayPool  # Ray is optional, and slow to import.

    return RayPool(jobs, ray_address)
