"""A problem as one text that includes nothing, which is how it travels and is stored."""

import re
from pathlib import Path

from hammer._prover import Control
from hammer.reading.includes import Includes
from hammer.reading.problems import Reading
from hammer.reading.source import Source


class Flattened:
    """A file or text, checked. With no `includes` it is the user's, and may include any file."""

    def __init__(
        self,
        problem: Path | str | bytes,
        control: Control | None = None,
        *,
        name: str = "problem",
        includes: Includes | None = None,
    ) -> None:
        if isinstance(problem, Path):
            source, folder = Source.load(problem), problem.parent
        else:
            source, folder = Source.of(name, problem), Path()
        reading = Reading(control, includes or Includes.local(folder))
        read = reading.run(source)
        self._name, self._sources = source.name, reading.sources
        self._spans = read.spans() if len(self._sources) > 1 else None
        if self._spans is None:
            self.text = source.data.decode()
        else:
            statements = (self._sources[file].data[a:b] + b"\n" for file, a, b in self._spans)
            self.text = b"".join(statements).decode()

    def relocated(self, message: str) -> str:
        """Turns the places in `text` that a message names into those in the user's own files."""
        if self._spans is None:
            return message
        return re.sub(rf"{re.escape(self._name)}:(\d+):(\d+)", self._origin, message)

    def _origin(self, place: re.Match[str]) -> str:
        line, column = int(place[1]), int(place[2])
        for file, begin, end in self._spans or ():
            source = self._sources[file]
            lines = source.data.count(b"\n", begin, end) + 1
            if line <= lines:
                start = source.locate(begin)
                column += start.column - 1 if line == 1 else 0
                return str(start._replace(line=start.line + line - 1, column=column))
            line -= lines
        return place[0]


def self_contained(
    problem: Path | str | bytes,
    control: Control | None = None,
    *,
    name: str = "problem",
    includes: Includes | None = None,
) -> str:
    return Flattened(problem, control, name=name, includes=includes).text
