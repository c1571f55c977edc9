"""Makes large problems from small ones, to tune schedules for a hammer's hundreds of premises.

    python benchmarks/pad_problems.py FOLDER --out DIR [--sample N]

Each problem gains the axioms of the problems most like it, as a relevance filter would choose them.
FOLDER holds `fof` problems of one library, in which a name always stands for the same formula, and
each statement starts a line.
"""

import argparse
import random
import re
from itertools import cycle
from pathlib import Path

from hammer.reading import read_file
from hammer.runs.problems import find_problems

SIZES = (250, 500, 1000)
STATEMENT = re.compile(r"^fof\((\w+),\s*(\w+),.*?\)\.$", re.MULTILINE | re.DOTALL)


def statements(path: Path) -> dict[str, tuple[str, str]]:
    """Role and text by name, with those of included files."""
    problem = read_file(path)
    files = dict.fromkeys(problem.formula(index)[3] for index in range(len(problem)))
    texts = ((path.parent / file).read_text(encoding="utf-8") for file in files)
    return {each[1]: (each[2], each[0]) for text in texts for each in STATEMENT.finditer(text)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--sample", type=int, default=600, help="(default: 600)")
    arguments = parser.parse_args()
    paths = find_problems([arguments.folder.absolute()])
    own = {path: statements(path) for path in paths}
    symbols = {path: set(read_file(path).signature()) for path in paths}
    chance = random.Random(0)
    arguments.out.mkdir(parents=True, exist_ok=True)
    for path, size in zip(chance.sample(paths, min(arguments.sample, len(paths))), cycle(SIZES)):
        mine = symbols[path]
        likeness = {p: len(mine & theirs) / len(mine | theirs) for p, theirs in symbols.items()}
        chosen = dict(own[path])
        for neighbour in sorted(paths, key=likeness.__getitem__, reverse=True):
            if len(chosen) >= size:
                break
            axioms = {name: each for name, each in own[neighbour].items() if each[0] == "axiom"}
            chosen = axioms | chosen  # The conjecture must not come back as an axiom.
        texts = [text for _, text in chosen.values()]
        chance.shuffle(texts)
        (arguments.out / path.name).write_text("\n".join(texts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
