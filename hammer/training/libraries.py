"""Which library a problem is from: the name of its folder, unless `--group` joins folders."""

from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Self

from hammer.errors import UsageError


@dataclass(frozen=True)
class Libraries:
    groups: tuple[tuple[str, str], ...] = ()  # A pattern for folders' names, and their library.
    only: tuple[str, ...] = ()  # If there are any, a model learns from no others.

    @classmethod
    def parse(cls, groups: Iterable[str], only: Iterable[str]) -> Self:
        patterns: list[tuple[str, str]] = []
        for group in groups:
            name, _, folders = group.partition("=")
            if not name or not all(folders.split(",")):
                raise UsageError(f"--group {group}: write NAME=FOLDER,FOLDER...")
            patterns += ((pattern, name) for pattern in folders.split(","))
        return cls(tuple(patterns), tuple(only))

    def of(self, folder: str) -> str:
        return next((name for pattern, name in self.groups if fnmatchcase(folder, pattern)), folder)

    def admit(self, folder: str) -> bool:
        return not self.only or self.of(folder) in self.only
