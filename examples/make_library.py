"""Writes a toy library to practise training on: `python examples/make_library.py DIR`.

Each problem asks whether a traveller reaches the end of a road. Side tracks fork without end and
lead nowhere, so a search that cannot tell them from the road gets lost on the longer journeys.
"""

import sys
from pathlib import Path

PROBLEM = """\
fof(start, axiom, reached({town})).
fof(road, axiom, ![X]: (reached(X) => reached(next(X)))).
fof(stray, axiom, lost({town})).
fof(tracks, axiom, ![X]: (lost(X) => (lost(east(X)) & lost(west(X))))).
fof(goal, conjecture, reached({end})).
"""
SHORT, LONG = (3, 4, 5, 6), (12, 16)
COUNT = 30


def write_library(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    lengths = SHORT + LONG
    for number in range(COUNT):
        town, length = f"town{number}", lengths[number % len(lengths)]
        end = "next(" * length + town + ")" * length
        (folder / f"journey{number}.p").write_text(PROBLEM.format(town=town, end=end))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    write_library(Path(sys.argv[1]))
