"""The daemon's log: one JSON object a line, on standard error.

A thread does the writing, and lines are dropped and counted while it is stuck. So a full pipe or a
paused terminal never stops the service.
"""

import contextlib
import json
import logging
import os
import queue
import sys
import threading
from collections.abc import Iterator
from datetime import UTC, datetime

_BACKLOG_BYTES = 4 << 20
_logger = logging.getLogger("hammer.service")


def event(name: str, level: int = logging.INFO, /, **fields: object) -> None:
    _logger.log(level, name, extra={"fields": fields})


@contextlib.contextmanager
def json_lines() -> Iterator[None]:
    """Sends the log to standard error, including the messages of other Python packages."""
    handler = _JsonLines()
    _logger.setLevel(logging.INFO)
    logging.root.addHandler(handler)
    logging.captureWarnings(True)
    try:
        yield
    finally:
        logging.captureWarnings(False)
        logging.root.removeHandler(handler)
        handler.finish()


class _JsonLines(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._dropped = 0
        self._bytes_given = self._bytes_taken = 0  # Only the writer changes the second.
        self._writer = threading.Thread(target=self._write, daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        if self._bytes_given - self._bytes_taken >= _BACKLOG_BYTES:
            self._dropped += 1
            return
        entry: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            entry["traceback"] = logging.Formatter().formatException(record.exc_info)
        if self._dropped:
            entry["dropped_lines"], self._dropped = self._dropped, 0
        line = json.dumps(entry, default=str).encode() + b"\n"
        self._bytes_given += len(line)
        self._lines.put(line)

    def finish(self) -> None:
        self._lines.put(b"")
        self._writer.join(timeout=1)

    def _write(self) -> None:
        # Not through sys.stderr, whose lock a stuck thread would hold at exit.
        while line := self._lines.get():
            self._bytes_taken += len(line)
            with contextlib.suppress(OSError):
                while line:
                    line = line[os.write(sys.stderr.fileno(), line) :]
