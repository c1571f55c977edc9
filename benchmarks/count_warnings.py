"""How many real problems get warnings about their input, and what it costs to look for them.

Nothing is proved. Each problem counts as if its proof had failed, which gives the most warnings.
"""

import argparse
import collections
import sys
import time
from pathlib import Path

from hammer._prover import Control
from hammer.errors import InputError
from hammer.reading import read_file
from hammer.reading.slips import EMPTY, NO_CONJECTURE, Slips
from hammer.runs.problems import find_problems

KINDS = {
    "free variable": "is a free variable",
    "misspelling": "Did you mean",
    "missing premise": "Is a premise missing?",
    "one name twice": "cannot tell them apart",
    "no conjecture": NO_CONJECTURE,
    "empty": EMPTY,
}
COLUMNS = ("problems", "warned", "warned if proved", *KINDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--show", action="store_true", help="print each warning")
    arguments = parser.parse_args()
    total: collections.Counter[str] = collections.Counter()
    most, reading, looking = 0, 0.0, 0.0
    print("set", *COLUMNS, sep="\t")
    for folder in arguments.folders:
        counts: collections.Counter[str] = collections.Counter()
        for path in find_problems([folder]):
            started = time.process_time()
            try:
                problem = read_file(path)
            except InputError as error:
                print(f"{error.location}: {error.message}", file=sys.stderr)
                total["refused"] += 1
                continue
            read = time.process_time()
            slips = Slips(problem, Control(float("inf")))
            reading, looking = reading + read - started, looking + time.process_time() - read
            warnings = slips.warnings(proved=False)
            most = max(most, len(warnings))
            counts["problems"] += 1
            counts["warned"] += bool(warnings)
            counts["warned if proved"] += bool(slips.warnings(proved=True))
            counts.update(kind for kind, words in KINDS.items() if words in "".join(warnings))
            if arguments.show and warnings:
                print(*warnings, sep="\n")
        print(folder.name, *(counts[column] for column in COLUMNS), sep="\t")
        total += counts
    print("all", *(total[column] for column in COLUMNS), sep="\t")
    print(f"Refused: {total['refused']}. Most warnings for one problem: {most}.")
    print(f"CPU seconds: {reading:.2f} for reading, {looking:.3f} for finding the slips.")


if __name__ == "__main__":
    main()
