"""What the daemon counts, for Prometheus."""

import contextlib
from collections.abc import Iterator

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    start_http_server,
)

from hammer.errors import InputError

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"hammer_{name}", meaning, labels, registry=registry)

        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"hammer_{name}", meaning, registry=registry)

        def seconds(name: str, meaning: str, *labels: str) -> Histogram:
            return Histogram(f"hammer_{name}", meaning, labels, registry=registry, buckets=_SECONDS)

        self.requests = counter("requests", "Calls, by gRPC status.", "method", "code")
        self.answers = counter("answers", "Answers to Prove, by SZS status.", "status")
        self.lost_workers = counter("workers_lost", "Workers that were replaced.", "cause")
        self.cached_formulas = counter("formula_cache", "Formulas looked up.", "outcome")
        self.stored_proofs = counter("stored_proofs", "Proofs given to the store.", "outcome")
        self.stored_problems = counter("stored_problems", "Problems given to the state.", "outcome")
        self.request_seconds = seconds("request_seconds", "From arrival to answer.", "method")
        self.queue_seconds = seconds("queue_seconds", "Waiting for a worker.")
        self.workers = gauge("workers", "Workers in all.")
        self.busy_workers = gauge("workers_busy", "Workers that requests occupy.")
        self.queue_length = gauge("queue_length", "Requests that wait for a worker.")
        self.paused = gauge("paused_requests", "Waiting requests that have begun.")
        self.store_backlog_bytes = gauge("store_backlog_bytes", "Proofs that are not yet stored.")
        self.library_bytes = gauge("library_bytes", "The text of all libraries.")

    @contextlib.contextmanager
    def exposed(self, port: int) -> Iterator[str]:
        """Serves the metrics and yields their URL.

        They are on loopback only, as there is neither TLS nor a token.
        """
        try:
            server, _ = start_http_server(port, "127.0.0.1", self._registry)
        except OSError as error:
            raise InputError(f"cannot listen on 127.0.0.1:{port}: {error.strerror}") from None
        try:
            yield f"http://127.0.0.1:{server.server_port}/metrics"
        finally:
            server.shutdown()
            server.server_close()
