"""Follows the files that a journal names by absolute paths, after their folder has moved."""

import contextlib
import filecmp
import os
from collections.abc import Iterable
from pathlib import Path


class MovedFiles:
    """A file that moved with the journal keeps the end of its path, below a folder that they share.

    The longest such end counts. `given` are the problems of the present command.
    """

    def __init__(self, journal: Path, given: Iterable[Path] = ()) -> None:
        self._folders = journal.absolute().parents
        self._given = set(map(str, given))
        self._found: dict[str, str] = {}

    def find(self, recorded: str) -> str:
        """Returns where the file or folder is now, or else what was recorded."""
        if recorded not in self._found:
            self._found[recorded] = self._search(recorded)
        return self._found[recorded]

    def _search(self, recorded: str) -> str:
        path = Path(recorded)
        gone = not os.path.lexists(path)
        if not path.is_absolute() or recorded in self._given or not (gone or self._given):
            return recorded
        ends = (path.parts[start:] for start in range(1, len(path.parts)))
        places = [str(folder.joinpath(*end)) for end in ends for folder in self._folders]
        if gone:
            places.sort(key=lambda place: place not in self._given)
            return next(filter(os.path.exists, places), recorded)
        # The folder may have been copied, but another file may also have the same name.
        with contextlib.suppress(OSError):
            copies = (each for each in places if each in self._given and filecmp.cmp(each, path))
            return next(copies, recorded)
        return recorded
