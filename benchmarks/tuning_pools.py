"""Sorts problems by their default schedules, so that each schedule is tuned on its own problems.

    python benchmarks/tuning_pools.py SET[:COUNT]... --out DIR

It writes a list of files, DIR/SCHEDULE.txt, for each schedule that a problem gets with models or
without. A set with a COUNT gives a fixed sample of that size, so that it does not outweigh others.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from hammer.base.threads import on_large_stack
from hammer.errors import InputError
from hammer.reading import read_file
from hammer.runs.problems import find_problems, sample
from hammer.search.defaults import default_rule


def problems_in(specification: str) -> list[Path]:
    folder, _, count = specification.rpartition(":")
    if not count.isdecimal():
        return find_problems([Path(specification)])
    return sample(find_problems([Path(folder)]), int(count))


def schedules_of(path: Path) -> set[str]:
    try:
        problem = read_file(path)
    except InputError:
        return set()
    return {default_rule(problem, models).schedule for models in (False, True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="+", metavar="SET[:COUNT]")
    parser.add_argument("--out", type=Path, required=True)
    arguments = parser.parse_args()
    pools: dict[str, list[Path]] = defaultdict(list)
    for each in arguments.sets:
        found = [(name, path) for path in problems_in(each) for name in schedules_of(path)]
        print(each, dict(Counter(name for name, _ in found)), flush=True)
        for name, path in found:
            pools[name].append(path)
    arguments.out.mkdir(parents=True, exist_ok=True)
    for name, paths in pools.items():
        lines = "".join(f"{path}\n" for path in paths)
        (arguments.out / f"{name}.txt").write_text(lines, encoding="utf-8")


if __name__ == "__main__":
    on_large_stack(main)
