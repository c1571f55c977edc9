"""The solver of `hammer bench --server`, which sends each problem to a daemon."""

import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from hammer.bench.solvers import Row
from hammer.errors import HammerError, InputError
from hammer.reading import read_file
from hammer.runs.pool import Pool
from hammer.search.request import Request
from hammer.service.client.clients import Client
from hammer.service.client.options import options_of
from hammer.service.client.remote import prove_remotely
from hammer.strategies.catalog import is_shipped, load_schedule


@dataclass(frozen=True)
class RemoteSolver:
    address: str
    request: Request
    use_idle_workers: bool

    @property
    def time_limit(self) -> float:
        return self.request.time_limit

    def identity(self) -> object:
        """It also refuses an absent daemon, or a bad name, before anything runs."""
        options = options_of(self.request)
        with Client(self.address) as client:
            listing = client.listing()
        if (model := options["model"]) and model not in listing.models:
            raise InputError(f"no model {model!r}; the server has: {', '.join(listing.models)}")
        return [self.address, listing.version, options, self.use_idle_workers]

    def packed(self, pool: Pool) -> Self:
        strategy = self.request.strategy
        if isinstance(strategy, str) and not is_shipped(strategy):
            return replace(self, request=replace(self.request, strategy=load_schedule(strategy)))
        return self

    def run(self, problem: Path) -> Row:
        started, idle = time.monotonic(), self.use_idle_workers
        request = replace(self.request, afresh=True)  # A remembered proof is no search.
        try:
            result = prove_remotely(
                self.address, problem, str(problem), request, started, None, idle
            )
        except InputError as error:
            if error.location or error.status != InputError.status or not _is_readable(problem):
                return Row(error.status, 0.0)
            # Such as a limit that the daemon does not allow, which says nothing of the problem.
            raise HammerError(f"the server refused the request: {error}") from None
        spent, seconds = result.statistics, time.monotonic() - started
        return Row(str(result.status), seconds, spent.processed, spent.generated, result.strategy)


def _is_readable(problem: Path) -> bool:
    try:
        read_file(problem)
    except InputError:
        return False
    return True
