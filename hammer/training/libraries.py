"""Which library a problem is from, and whether a model may learn from it.

A library is the name of a folder, unless `--group` joins folders.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Self

from hammer.errors import UsageError
from hammer.runs.problems import find_problems, theorem_of
from hammer.training.sources import warn


@dataclass(frozen=True)
class Libraries:
    groups: tuple[tuple[str, str], ...] = ()  # A pattern for folders' names, and their library.
    only: tuple[str, ...] = ()  # If there are any, a model learns from no others.
    excluded: frozenset[str] = frozenset()  # Theorems.

    @classmethod
    def parse(cls, groups: Iterable[str], only: Iterable[str], exclude: Iterable[Path]) -> Self:
        patterns: list[tuple[str, str]] = []
        for group in groups:
            name, _, folders = group.partition("=")
            if not name or not all(folders.split(",")):
                raise UsageError(f"--group {group}: write NAME=FOLDER,FOLDER...")
            patterns += ((Path(pattern).name, name) for pattern in folders.split(","))
        excluded = frozenset(theorem_of(path.stem) for path in find_problems(exclude))
        return cls(tuple(patterns), tuple(only), excluded)

    def check_against(self, folders: Collection[str]) -> None:
        """A mistyped name would change what the model learns from, without a sign."""
        for pattern, name in self.groups:
            if not any(fnmatchcase(folder, pattern) for folder in folders):
                warn(f"--group {name}: no problem is in a folder named {pattern}")
        known = sorted(set(map(self.of, folders)))
        for name in self.only:
            if name not in known:
                raise UsageError(f"--only-group {name}: the libraries are {', '.join(known)}")

    def of(self, folder: str) -> str:
        return next((name for pattern, name in self.groups if fnmatchcase(folder, pattern)), folder)

    def admit(self, folder: str, file: str) -> bool:
        if self.excluded and theorem_of(Path(file).stem) in self.excluded:
            return False
        return not self.only or self.of(folder) in self.only
