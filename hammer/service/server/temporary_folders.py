"""The temporary folders of a daemon with a state. They hold users' formulas and symbols.

Their names say whose they are, so that the next daemon can remove those that a kill has left.
"""

import shutil
import tempfile
from pathlib import Path

from hammer.store.state import State


def temporary_folder(state: State) -> Path:
    return Path(tempfile.mkdtemp(prefix=_prefix(state)))


def clear_temporary_folders(state: State) -> None:
    for folder in Path(tempfile.gettempdir()).glob(f"{_prefix(state)}*"):
        shutil.rmtree(folder, ignore_errors=True)


def _prefix(state: State) -> str:
    """Only one daemon at a time has a state."""
    status = state.folder.stat()
    return f"hammer-state-{status.st_dev}-{status.st_ino}-"
