"""Where an `include` may look for its file."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hammer.errors import InputError


class Includes(NamedTuple):
    """An included file is sought beside the including one, then in each of `folders`."""

    folders: tuple[Path, ...]
    root: Path | None = None  # If set, no file outside it is opened.

    @classmethod
    def local(cls, folder: Path) -> "Includes":
        """For the user's own problem: its folder, then $TPTP, then the current folder."""
        library = os.environ.get("TPTP")
        return cls((folder, *([Path(library)] if library else []), Path()))

    @classmethod
    def confined(cls, root: Path) -> "Includes":
        """For someone else's text: only files under `root`, once links and `..` are followed."""
        return cls((root,), root.resolve())

    def find(self, name: str, beside: Path | None) -> Path:
        folders = dict.fromkeys((beside.parent, *self.folders) if beside else self.folders)
        for folder in folders:
            path = folder / name
            with suppress(OSError):
                if self.root is not None:
                    # The lenient pass hides which outside folders exist, but it stops resolving
                    # at a loop of links. The strict pass leaves no link.
                    path = Path(os.path.realpath(os.path.realpath(path), strict=True))
                if (self.root is None or path.is_relative_to(self.root)) and path.is_file():
                    return path
        if self.root is not None:
            raise InputError(f"there is no file '{name}' under the include root")
        places = ", ".join(str(folder) for folder in folders)
        raise InputError(f"cannot find the included file '{name}' (looked in {places})")
