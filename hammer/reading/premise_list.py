"""Reads a problem that is given as a list of premises and a conjecture.

Each of them is a text of its own, so a comment or a formula that one leaves open is an error there,
and cannot reach into the next. To start the native reader costs more than to read a usual premise,
so it gets runs of those that plainly leave nothing open as one text.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice

from hammer._prover import Control
from hammer.checker.reader.problem import GOAL_ROLES
from hammer.errors import InputError
from hammer.reading.cache import FormulaCache
from hammer.reading.includes import Includes
from hammer.reading.problems import Problem, Reading
from hammer.reading.source import Source, clean

_GOALS = (*GOAL_ROLES, "negated_conjecture")
_LABEL = "premises[{}]"
# These bound the size of a run, and so the time between two polls.
_RUN_ENTRIES = 1024
_LONGEST_JOINED = 1 << 14


def joined(parts: Iterable[str]) -> str:
    """One text that means the same as the parts, provided that each has been read by itself."""
    return "\n".join(part.removeprefix("\ufeff") for part in parts)


def read_parts(
    premises: Sequence[str],
    conjecture: str,
    control: Control | None = None,
    *,
    name: str = "problem",
    includes: Includes | None = None,
    base: Problem | None = None,
    cache: FormulaCache | None = None,
) -> Problem:
    """The keywords are as for `read_text`. Errors are placed in `premises[N]` or `conjecture`."""
    reading = Reading(control, includes, base, cache)
    source = Source.of("conjecture", conjecture)
    first_premise, _ = reading.builder.mark()
    _add_premises(reading, premises, name, source)
    first_goal, _ = reading.builder.mark()
    if conjecture:
        reading.add(source, name)
    problem = reading.finish()

    for index in problem.conjectures():
        if first_premise <= index < first_goal:
            goal, role, *_ = problem.formula(index)
            message = f"the {role} {goal} is among the premises: give it as `conjecture`"
            raise InputError(message, problem.locate(index))
    roles = (problem.formula(index)[1] for index in range(first_goal, len(problem)))
    if conjecture and not any(role in _GOALS for role in roles):
        message = f"`conjecture` holds no goal: it needs one of the roles {', '.join(_GOALS)}"
        raise InputError(message, source.locate(0))
    return problem


def read_library(premises: Sequence[str], name: str, base: Problem | None = None) -> Problem:
    """The premises of `base` and these. A library holds no conjecture and no include."""
    reading = Reading(None, None, base)
    _add_premises(reading, premises, name)
    problem = reading.finish()
    for index in problem.conjectures():
        message = f"a library holds no conjecture: {problem.formula(index)[0]}"
        raise InputError(message, problem.locate(index))
    # The problem shares this list. Later messages must tell it from the premises of a request.
    reading.sources[:] = [x._replace(name=f"{x.name} of the library") for x in reading.sources]
    return problem


def _add_premises(reading: Reading, premises: Sequence[str], name: str, *later: Source) -> None:
    sources = _sources(premises)
    reading.upcoming = chain(sources, later)
    for source in sources:
        reading.add(source, name)


def _sources(premises: Sequence[str]) -> Iterator[Source]:
    number, remaining = 0, iter(premises)
    while batch := list(islice(remaining, _RUN_ENTRIES)):
        for joinable, texts in groupby(batch, _is_joinable):
            if joinable:
                entries = list(map(str.encode, texts))
                yield Source(_LABEL, b"\n".join(entries), entries=entries, first_entry=number)
                number += len(entries)
                continue
            for text in texts:
                label = _LABEL.format(number)
                yield Source(label, clean(label, text))
                number += 1


def _is_joinable(text: str) -> bool:
    """Whether it reads the same before another entry, and includes no file.

    A quote cannot pass the end of a line, and `).` outside a comment can only end a statement.
    """
    if len(text) > _LONGEST_JOINED or not text.isascii():
        return False
    text = text.rstrip("\r\n ")
    ends_in_comment = "%" in text and text.rfind("%") > text.rfind("\n")
    return text.endswith(").") and not (ends_in_comment or "/*" in text or "include" in text)
