"""Reads a problem: the native reader takes one text at a time, and this module follows includes.

Bad input raises the errors of `hammer.errors`. A stopped `Control` raises `_prover.Interrupted`.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from hammer import _prover
from hammer._prover import Control, FormulaCache
from hammer.errors import InputError
from hammer.reading.includes import Includes
from hammer.reading.names import quote, spell, unquote
from hammer.reading.refusals import refusal
from hammer.reading.source import SIZE_LIMIT, Source

INCLUDE_DEPTH_LIMIT = 64
INCLUDE_COUNT_LIMIT = 10_000


class Problem(_prover.Problem):
    """A problem as read. It never changes, so threads may share it."""


def read_file(path: Path, control: Control | None = None) -> Problem:
    """Reads the user's own file, with whatever it includes."""
    return _Reading(control, Includes.local(path.parent)).run(Source.load(path))


def read_text(
    text: str | bytes,
    control: Control | None = None,
    *,
    name: str = "problem",
    includes: Includes | None = None,
    base: Problem | None = None,
    cache: FormulaCache | None = None,
) -> Problem:
    """Reads text that `name` stands for in errors and proofs. No `includes` forbids `include`.

    The formulas are added to a copy of `base`, which stays as it is.
    """
    return _Reading(control, includes, base, cache).run(Source.of(name, text))


def restrict(problem: Problem, names: Iterable[str]) -> Problem:
    """A copy with only the named formulas. A name may be plain text or its TPTP spelling."""
    known = set(problem.names())

    def spelling(name: str) -> str:
        if name in known:
            return name
        return quote(name) if quote(name) in known else spell(unquote(name))

    chosen = [spelling(name) for name in names]
    builder = _prover.ProblemBuilder(problem)
    if missing := builder.select((0, 0), chosen):
        raise InputError(f"there is no premise named {missing}")
    return Problem(builder)


def self_contained(
    problem: Path | str | bytes,
    control: Control | None = None,
    *,
    name: str = "problem",
    includes: Includes | None = None,
) -> str:
    """A file or text, checked, as one text that includes nothing.

    With no `includes` it counts as the user's own, and may include any file.
    """
    if isinstance(problem, Path):
        source, folder = Source.load(problem), problem.parent
    else:
        source, folder = Source.of(name, problem), Path()
    reading = _Reading(control, includes or Includes.local(folder))
    spans = reading.run(source).spans()
    if len(reading.sources) == 1:
        return source.data.decode()
    return b"".join(reading.sources[file].data[a:b] + b"\n" for file, a, b in spans).decode()


class _Include(NamedTuple):
    name: str
    selection: list[str] | None
    offset: int


class _Reading:
    """One problem on its way in."""

    def __init__(
        self,
        control: Control | None,
        includes: Includes | None,
        base: Problem | None = None,
        cache: FormulaCache | None = None,
    ) -> None:
        self.control = control or Control(float("inf"))
        self.includes = includes
        self.cache = cache
        self.builder = _prover.ProblemBuilder(base)
        self.sources: list[Source] = []
        self.size = 0

    def run(self, source: Source) -> Problem:
        self.size = len(source.data)
        self.read(source, ())
        return Problem(self.builder)

    def read(self, source: Source, includers: tuple[Source, ...]) -> None:
        self.sources.append(source)
        reader = _prover.TextReader(self.builder, source.data, source.name, self.cache)
        while include := self.next_include(reader, source):
            self.follow(include, (*includers, source))

    def next_include(self, reader: _prover.TextReader, source: Source) -> _Include | None:
        try:
            include = reader.read(self.control)
        except _prover.ReadingError as error:
            raise refusal(source, error, self.control) from None
        return include and _Include(*include)

    def follow(self, include: _Include, includers: tuple[Source, ...]) -> None:
        try:
            source = self.open(unquote(include.name), includers)
        except InputError as error:
            raise InputError(error.message, includers[-1].locate(include.offset)) from None
        start = self.builder.mark()
        self.read(source, includers)
        if include.selection is not None and (
            missing := self.builder.select(start, include.selection)
        ):
            message = f"{include.name} has no formula named {missing}"
            raise InputError(message, includers[-1].locate(include.offset))

    def open(self, name: str, includers: tuple[Source, ...]) -> Source:
        if self.includes is None:
            raise InputError(f"include is not allowed here: send the formulas of '{name}' instead")
        if len(includers) > INCLUDE_DEPTH_LIMIT:
            raise InputError(f"includes are nested more than {INCLUDE_DEPTH_LIMIT} deep")
        if len(self.sources) > INCLUDE_COUNT_LIMIT:
            raise InputError(f"the problem has more than {INCLUDE_COUNT_LIMIT:,} includes")
        path = self.includes.find(name, includers[-1].path)
        # Someone else's text learns nothing about where the root is.
        source = Source.load(path, name if self.includes.root else None)
        if any(includer.identity == source.identity for includer in includers):
            raise InputError(f"'{name}' includes itself")
        self.size += len(source.data)
        if self.size > SIZE_LIMIT:
            raise InputError(f"with its includes the problem is over {SIZE_LIMIT >> 20} MB")
        return source
