"""A daemon for a benchmark of the connectors, which finds it as a user's would."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from hammer.frontends.proving import Choices
from hammer.frontends.registry import FRONT_ENDS


@contextlib.contextmanager
def own_daemon(workers: int) -> Iterator[Path]:
    """Sets HAMMER_SOCKET for the rest of this process. Yields a temporary folder."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HAMMER_SOCKET"] = f"{folder}/hammer.sock"
        flags = ["--listen", f"unix:{folder}/hammer.sock", "--workers", str(workers)]
        log = Path(folder, "log")
        with log.open("w") as output:
            daemon = subprocess.Popen(
                [sys.executable, "-m", "hammer", "serve", *flags], stderr=output
            )
        try:
            while '"serving"' not in log.read_text():
                if daemon.poll() is not None:
                    sys.exit(f"The daemon did not start:\n{log.read_text()}")
                time.sleep(0.05)
            yield Path(folder)
        finally:
            daemon.terminate()
            daemon.wait()


def connected(name: str, parent: Path, every_slot: bool = False, cores: str = "auto") -> Path:
    """Writes a front-end's connector into a folder of its name, without the trials."""
    front_end = FRONT_ENDS[name]
    slots = list(front_end.slots) if every_slot else ()
    front_end.connection(parent / name, slots, Choices(cores=cores)).write()
    return parent / name
