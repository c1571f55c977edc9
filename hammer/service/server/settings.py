"""What the operator of a daemon decides. Each field is a flag of `hammer serve`."""

from dataclasses import dataclass
from pathlib import Path

MB = 1 << 20

MAX_PARTS = 1_000_000  # Texts or names in one request.
MAX_NAME_LENGTH = 200  # Of a library.
MAX_PROBLEM_NAME_LENGTH = 4096


@dataclass(frozen=True)
class ServerSettings:
    listen: tuple[str, ...] = ()  # None given: the default port and the user's socket.
    workers: int = 1
    queue: int = 64
    max_paused: int = 2048  # MB, over all paused requests.
    max_message: int = 32  # MB.
    max_time_limit: float = 3600.0
    max_memory_limit: int = 8192  # MB.
    max_libraries: int = 64
    max_library_text: int = 64  # MB, over all libraries.
    max_state: int = 1024  # MB.
    drain_time: float = 30.0
    include_root: Path | None = None
    models: Path | None = None
    default_model: str | None = None
    store: Path | None = None
    state: Path | None = None
    learn: bool = False
    metrics_port: int | None = None
    tls_cert: Path | None = None
    tls_key: Path | None = None
    token_file: Path | None = None
    no_tls: bool = False
    no_token: bool = False
