"""Reads a problem: the native reader takes one text at a time, and this module follows includes.

Bad input raises the errors of `hammer.errors`. A stopped `Control` raises `_prover.Interrupted`.
"""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from hammer import _prover
from hammer._prover import Control
from hammer.checker.reader.problem import ProblemTexts
from hammer.checker.reader.statements import Text
from hammer.errors import InputError, Location
from hammer.reading.cache import FormulaCache
from hammer.reading.include_totals import INCLUDE_DEPTH_LIMIT, Totals, include_totals
from hammer.reading.includes import Includes
from hammer.reading.names import quote, spell, unquote
from hammer.reading.native_errors import input_error
from hammer.reading.source import SIZE_LIMIT, Origins, Passage, Source


class Problem(_prover.Problem):
    """A problem as the engine read it, with the texts from which the checker reads it again.

    It never changes, so threads may share it.
    """

    def __init__(
        self, builder: _prover.ProblemBuilder, texts: ProblemTexts, origins: Origins
    ) -> None:
        super().__init__(builder)
        self.texts, self.origins = texts, origins

    def locate(self, index: int, symbol: str = "") -> Location:
        """The place of a formula, or of a symbol's first use in it."""
        file, begin, end = self.span(index)
        source = self.origins.source(file)
        control = Control(float("inf"))
        found = symbol and _prover.find_mention(
            source.data, symbol, begin, end, False, None, control
        )
        return source.locate(found[0] if found else begin)


def read_file(path: Path, control: Control | None = None) -> Problem:
    """Reads the user's own file, with whatever it includes."""
    return Reading(control, Includes.local(path.parent)).run(Source.load(path))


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
    return Reading(control, includes, base, cache).run(Source.of(name, text))


def restrict(problem: Problem, names: Iterable[str]) -> Problem:
    """A copy with only the named premises, and all conjectures.

    A name may be plain text or its TPTP spelling.
    """

    def spelling(name: str) -> str:
        if problem.has_name(name):
            return name
        return quote(name) if problem.has_name(quote(name)) else spell(unquote(name))

    chosen = [spelling(name) for name in names]
    chosen += [problem.formula(index)[0] for index in problem.conjectures()]
    builder = _prover.ProblemBuilder(problem)
    if missing := builder.select((0, 0), chosen):
        raise InputError(f"there is no premise named {missing}")
    return Problem(builder, problem.texts.restricted(chosen), problem.origins)


class _Include(NamedTuple):
    name: str
    selection: list[str] | None
    offset: int


class Reading:
    """One problem on its way in, from one text or several."""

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
        self.include_count = 0
        self.included_files: set[object] = set()
        self.looked_ahead = False
        self.base = base.texts if base is not None else ProblemTexts()
        self.base_origins = base.origins if base is not None else Origins()
        self.free_variables: list[tuple[int, int]] = []
        self.texts: list[Text] = []
        # A late declaration may be in the rest of an including text, or in one yet to be added.
        self.unread: list[Passage] = []
        self.upcoming: Iterable[Source] = ()

    def run(self, source: Source) -> Problem:
        self.add(source, source.name)
        return self.finish()

    def add(self, source: Source, file: str) -> None:
        """Errors call the text by the source's name, and proofs call it `file`."""
        self.size += len(source.data)
        if self.size > SIZE_LIMIT:
            raise InputError(f"{file} is over the limit of {SIZE_LIMIT >> 20} MB")
        included = self.read(source, (), file)
        # The checker gets entries one by one, so it sees for itself that each is complete.
        self.texts += [self.text(data, included) for data in source.entries or (source.data,)]

    def finish(self) -> Problem:
        texts = self.base.followed_by(self.texts)
        origins = self.base_origins.followed_by(self.sources, self.free_variables)
        return Problem(self.builder, texts, origins)

    def read(self, source: Source, includers: tuple[Source, ...], file: str) -> dict[str, Text]:
        """Returns the texts of its includes."""
        number = self.base_origins.count + len(self.sources)
        self.sources.append(source)
        included: dict[str, Text] = {}
        reader = _prover.TextReader(self.builder, source.data, file, self.cache)
        while True:
            try:
                found = reader.read(self.control)
            except _prover.ReadingError as error:
                raise self.refusal(source, error) from None
            if found is None:
                break
            include = _Include(*found)
            self.unread.append(Passage(source, include.offset, len(source.data)))
            included[include.name] = self.follow(include, (*includers, source))
            self.unread.pop()
        if offsets := reader.free_variables():
            self.free_variables += [(number, offset) for offset in offsets]
        return included

    def text(self, data: bytes, included: dict[str, Text]) -> Text:
        return Text(data, included) if self.cache is None or included else self.cache.text(data)

    def refusal(self, source: Source, error: _prover.ReadingError) -> InputError:
        read_up_to = {id(each.source): each.begin for each in self.unread}
        before = (
            Passage(each, 0, read_up_to.get(id(each), len(each.data)))
            for each in chain(self.base_origins.sources(), self.sources)
            if each is not source
        )
        after = chain(reversed(self.unread), map(Passage.whole, self.upcoming))
        return input_error(source, error, self.control, before, after)

    def follow(self, include: _Include, includers: tuple[Source, ...]) -> Text:
        try:
            source = self.open(unquote(include.name), includers)
        except InputError as error:
            raise InputError(error.message, includers[-1].locate(include.offset)) from None
        start = self.builder.mark()
        text = self.text(source.data, self.read(source, includers, source.name))
        if include.selection is not None and (
            missing := self.builder.select(start, include.selection)
        ):
            message = f"{include.name} has no formula named {missing}"
            raise InputError(message, includers[-1].locate(include.offset))
        return text

    def open(self, name: str, includers: tuple[Source, ...]) -> Source:
        if self.includes is None:
            raise InputError(f"include is not allowed here: send the formulas of '{name}' instead")
        if len(includers) > INCLUDE_DEPTH_LIMIT:
            raise InputError(f"includes are nested more than {INCLUDE_DEPTH_LIMIT} deep")
        path = self.includes.find(name, includers[-1].path)
        # Someone else's text learns nothing about where the root is.
        source = Source.load(path, name if self.includes.root else None)
        if any(includer.identity == source.identity for includer in includers):
            raise InputError(f"'{name}' includes itself")
        self.include_count += 1
        self.size += len(source.data)
        self.included_files.add(source.identity)
        refusal = Totals(self.include_count, self.size).refusal
        mostly_repeated = self.include_count > 2 * len(self.included_files)
        if mostly_repeated and not (refusal or self.looked_ahead):
            self.looked_ahead = True
            refusal = include_totals(includers[0], self.includes, self.poll).refusal
        if refusal:
            raise InputError(refusal)
        return source

    def poll(self) -> None:
        if self.control.stopped:
            raise _prover.Interrupted
