"""An append-only file of JSON lines, from which an interrupted run goes on.

The first line names the kind of file and its format. A record counts once its line has ended, so
a kill can lose only the line that was being written.
"""

import fcntl
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from hammer.errors import InputError

Record = dict[str, Any]


def read_journal(path: Path, kind: str, version: int) -> list[Record]:
    records = []
    for number, line in enumerate(path.read_bytes().split(b"\n")[:-1], 1):
        try:
            records.append(json.loads(line))
        except ValueError:
            records.append(None)
        if number > 1 and not isinstance(records[-1], dict):
            raise InputError(f"{path}: line {number} is damaged")
        if number == 1:
            _check_header(path, records[0], kind, version)
    if not records:
        raise InputError(f"{path} is not a {kind} file")
    return records[1:]


def _check_header(path: Path, header: object, kind: str, version: int) -> None:
    if not isinstance(header, dict) or header.get("kind") != kind:
        raise InputError(f"{path} is not a {kind} file")
    if header.get("format") != version:
        found = header.get("format")
        raise InputError(f"{path} has format {found}; this hammer reads format {version}")


class Journal:
    """Opens or creates the file. `records` holds those that earlier runs left."""

    def __init__(self, path: Path, kind: str, version: int) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self.path = path
        self._file = path.open("ab")
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if not path.stat().st_size:
                self.append({"kind": kind, "format": version})
            self.records = read_journal(path, kind, version)
        except BlockingIOError:
            self._file.close()
            raise InputError(f"{path} is in use by another run") from None
        except InputError:
            self._file.close()
            raise
        self._file.truncate(path.read_bytes().rfind(b"\n") + 1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    def append(self, record: Mapping[str, object]) -> None:
        self._file.write(json.dumps(record, separators=(",", ":")).encode() + b"\n")
        self._file.flush()
