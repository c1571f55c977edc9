"""A position in an expression that can be moved, and whose part can be replaced.

A move costs only the levels that it passes, so many changes to one large term take linear time.
"""

from dataclasses import dataclass

from hammer.checker.logic import Bank, Expr, Invalid, Path, Symbol


@dataclass(repr=False, eq=False)
class _Level:
    """An expression that is taken apart. The argument at `position` may be out of date."""

    head: Symbol
    args: list[Expr]
    position: int = 0


class Cursor:
    """For expressions without quantifiers. It starts at the root."""

    def __init__(self, bank: Bank, root: Expr) -> None:
        self._bank = bank
        self._levels = [_Level(root.head, [root])]  # The first only holds the root.

    @property
    def part(self) -> Expr:
        return self._levels[-1].args[self._levels[-1].position]

    def replace(self, part: Expr) -> None:
        self._levels[-1].args[self._levels[-1].position] = part

    def move(self, up: int, path: Path) -> None:
        if not 0 <= up < len(self._levels):
            raise Invalid(f"there is no position {up} levels up")
        depth = len(self._levels) - up
        self._close(depth + bool(path))  # A move to a sibling leaves the parent in pieces.
        for position in path:
            if len(self._levels) == depth:
                self._levels.append(_Level(self.part.head, list(self.part.args)))
            if not 0 <= position < len(self._levels[-1].args):
                raise Invalid(f"there is no position {list(path)}")
            self._levels[-1].position = position
            depth += 1

    def root(self) -> Expr:
        self._close(1)
        return self.part

    def _close(self, depth: int) -> None:
        while len(self._levels) > depth:
            level = self._levels.pop()
            self.replace(self._bank.make(level.head, *level.args))
