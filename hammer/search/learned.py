"""What a daemon has learned about a library: a schedule with its models, and whom it is for.

A request need not say which library it is from, so a library is known by its symbols.
"""

import functools
import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hammer.reading import Problem
from hammer.strategies.strategy import Schedule
from hammer.strategies.strategy_file import parse_schedule
from hammer.strategies.turns import taking_turns

# The files of its folder. Each of its own models is a bundle in a folder beside them.
VOCABULARY = "vocabulary.json"
SCHEDULE = "schedule.toml"

LEAST_KNOWN = 0.5  # The share of a problem's symbols that its library must have.
SHIPPED_SHARE = 0.2  # Of the work, for as long as the learned slices last.
_SAMPLE = 200  # Formulas. To look at all of a large problem would delay its search.


class Vocabulary(NamedTuple):
    language: str  # Two encodings of a library may share names, but need different searches.
    symbols: frozenset[str]

    def known_share(self, language: str, symbols: Collection[str]) -> float:
        if language != self.language or not symbols:
            return 0.0
        return len(self.symbols.intersection(symbols)) / len(symbols)

    def to_json(self) -> str:
        return json.dumps({"language": self.language, "symbols": sorted(self.symbols)})


class Learned(NamedTuple):
    vocabulary: Vocabulary
    schedule: Schedule


def language_of(problem: Problem) -> str:
    """Returns the language of the goal, or else of the last formula."""
    if not len(problem):
        return ""
    language = problem.formula((problem.conjectures() or [len(problem) - 1])[0])[2]
    return "fof" if language == "cnf" else language


def symbols_of(problem: Problem, step: int = 1) -> set[str]:
    """Of every `step`-th formula. The signature may also have those of premises not chosen."""
    indexes = range(len(problem) - 1, -1, -step)
    return {symbol for index in indexes for symbol in problem.symbols_of(index)}


@functools.lru_cache(maxsize=64)
def load_learned(folder: Path) -> Learned:
    """The folder never changes, and the schedule has its name."""
    fields = json.loads((folder / VOCABULARY).read_bytes())
    schedule = parse_schedule((folder / SCHEDULE).read_text(encoding="utf-8"), folder.name)
    places = {path.name: str(path) for path in folder.iterdir() if path.is_dir()}
    slices = tuple(replace(each, strategy=each.strategy.relocated(places)) for each in schedule)
    vocabulary = Vocabulary(fields["language"], frozenset(fields["symbols"]))
    return Learned(vocabulary, replace(schedule, slices=slices))


def best_fit(folders: Iterable[Path], language: str, symbols: Collection[str]) -> Path | None:
    """Returns the folder that knows most of the symbols, or the first of equals."""
    shares = {x: load_learned(x).vocabulary.known_share(language, symbols) for x in folders}
    fitting = (folder for folder, share in shares.items() if share >= LEAST_KNOWN)
    return max(fitting, key=shares.__getitem__, default=None)


def with_learned(shipped: Schedule, folders: Sequence[Path], problem: Problem) -> Schedule:
    """Mixes what was learned about the problem's library, if anything, into a shipped schedule."""
    language = language_of(problem)
    if all(load_learned(each).vocabulary.language != language for each in folders):
        return shipped
    folder = best_fit(folders, language, symbols_of(problem, -(-len(problem) // _SAMPLE)))
    if not folder:
        return shipped
    slices = taking_turns(load_learned(folder).schedule, shipped, SHIPPED_SHARE)
    return replace(shipped, slices=tuple(slices))
