"""Lists the problems on which tuning can gain: those with a slow proof, and some without any.

    python benchmarks/hard_problems.py RUN LIST... --open 300 [--exclude SET]... > LIST

RUN is a folder of `hammer train` that has tried the listed problems. Many problems that proof
assistants send have no proof at all, and a tuner would spend most of its time on them.
"""

import argparse
from pathlib import Path

from hammer.runs.problems import sample
from hammer.training.libraries import Libraries
from hammer.training.run import REPLAY, History

EASY_WORK = 4000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("run", type=Path)
    parser.add_argument("lists", type=Path, nargs="+", metavar="LIST")
    parser.add_argument("--open", type=int, required=True, help="problems without a proof")
    parser.add_argument("--exclude", type=Path, action="append", default=[], help="as for training")
    arguments = parser.parse_args()
    admit = Libraries.parse((), (), arguments.exclude).admit
    wins = [each for each in History.read(arguments.run).attempts.values() if each.proved]
    proved = {(each.folder, each.file) for each in wins}
    easy = {(x.folder, x.file) for x in wins if x.mode != REPLAY and x.work < EASY_WORK}
    lines = (each.read_text(encoding="utf-8").splitlines() for each in arguments.lists)
    paths = {(path.parent.name, path.name): path for each in lines for path in map(Path, each)}
    paths = {key: path for key, path in paths.items() if admit(*key)}
    hard = [path for key, path in paths.items() if key in proved and key not in easy]
    unproved = [path for key, path in paths.items() if key not in proved]
    print(*hard, *sample(unproved, arguments.open), sep="\n")


if __name__ == "__main__":
    main()
