"""How many cores a request gets when it asks for all there are."""

import os

AUTO = "auto"
# The cores of a request share its memory limit, and a search with less than this soon runs out.
MEGABYTES_PER_CORE = 100


def usable_cores() -> int:
    """Returns the number of cores that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def affordable_cores(available: int, memory_limit: int) -> int:
    """Returns as many of the available cores as the memory limit has room for, and at least one."""
    return max(1, min(available, memory_limit // MEGABYTES_PER_CORE))
