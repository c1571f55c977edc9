"""The stored problems as the learner sees them: files that it has read, sorted into libraries."""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any, Self

from hammer.errors import InputError
from hammer.learning.messages import FetchProblem, ListProblems, Message
from hammer.reading import read_file
from hammer.search.defaults import default_rule
from hammer.search.learned import LEAST_KNOWN, Vocabulary, language_of, symbols_of
from hammer.store.stored_problems import ProblemRow
from hammer.training.premises.examples import profile_of

MOST_GOALS = 5000
_HELD_OUT_EVERY = 5


@dataclass(frozen=True)
class Goal:
    row: ProblemRow
    path: Path
    size: int
    language: str
    symbols: tuple[str, ...]
    schedule: str  # The shipped one that it gets.
    identity: int  # The same for a goal that is asked again with other axioms.

    @classmethod
    def read(cls, row: ProblemRow, path: Path) -> Self:
        problem = read_file(path)
        return cls(
            row,
            path,
            path.stat().st_size,
            language_of(problem),
            tuple(map(sys.intern, sorted(symbols_of(problem)))),
            default_rule(problem, models=True).schedule,
            profile_of(problem).goal_key or int(row.key, 16),
        )

    @property
    def held_out(self) -> bool:
        return self.identity % _HELD_OUT_EVERY == 0


def distinct(goals: Iterable[Goal]) -> list[Goal]:
    """Keeps the first of each identity, since a repeated goal is no further evidence."""
    firsts: dict[int, Goal] = {}
    for goal in goals:
        firsts.setdefault(goal.identity, goal)
    return list(firsts.values())


class GoalFiles:
    """Keeps a file for each of the problems that were asked last, within a size."""

    def __init__(self, send: Callable[[Message], Any], folder: Path, most_bytes: int) -> None:
        self._send, self._folder, self._most_bytes = send, folder, most_bytes
        self._goals: dict[str, Goal] = {}
        self._unreadable: set[str] = set()
        folder.mkdir()

    def refreshed(self) -> list[Goal]:
        """Returns the goals, the latest first."""
        rows: list[ProblemRow] = self._send(ListProblems(MOST_GOALS))
        for key in self._goals.keys() - {row.key for row in rows}:
            self._goals.pop(key).path.unlink()
        goals, room = [], self._most_bytes
        for row in rows:
            if room <= 0 and row.key in self._goals:
                self._goals.pop(row.key).path.unlink()
            elif room > 0 and (goal := self._goals.get(row.key) or self._fetch(row)):
                goals.append(replace(goal, row=row))
                room -= goal.size
        return goals

    def _fetch(self, row: ProblemRow) -> Goal | None:
        if row.key in self._unreadable or (text := self._send(FetchProblem(row.key))) is None:
            return None
        path = self._folder / f"{row.key}.p"
        path.write_bytes(text.encode())
        try:
            self._goals[row.key] = Goal.read(row, path)
        except InputError:
            path.unlink()
            self._unreadable.add(row.key)
        return self._goals.get(row.key)


def vocabulary_of(goals: Sequence[Goal]) -> Vocabulary:
    symbols = frozenset(chain.from_iterable(goal.symbols for goal in goals))
    return Vocabulary(goals[0].language, symbols)


def libraries(goals: Sequence[Goal]) -> Iterator[list[Goal]]:
    """Sorts the goals into groups, each with the latest goal first.

    A group starts with the most typical goal, and takes in each whose symbols it mostly has.
    """
    users: dict[tuple[str, str], list[int]] = defaultdict(list)
    for number, goal in enumerate(goals):
        for symbol in goal.symbols:
            users[goal.language, symbol].append(number)

    def typicality(number: int) -> int:
        return sum(len(users[goals[number].language, x]) for x in goals[number].symbols)

    taken: set[int] = set()
    for first in sorted(range(len(goals)), key=typicality, reverse=True):
        if first in taken:
            continue
        taken.add(first)
        group, vocabulary, known = [first], set[str](), Counter[int]()
        for member in group:
            for symbol in (x for x in goals[member].symbols if x not in vocabulary):
                vocabulary.add(symbol)
                for other in users[goals[first].language, symbol]:
                    known[other] += 1
                    fits = known[other] >= LEAST_KNOWN * len(goals[other].symbols)
                    if fits and other not in taken:
                        taken.add(other)
                        group.append(other)
        yield [goals[number] for number in sorted(group)]
