"""Sorts first-order problems by the unguided schedule that is for them, to tune each on its own.

    python benchmarks/tuning_pools.py SETS... --out DIR [--each 300]

It writes a list of files for each pool: small.txt, large.txt and unit-equality.txt. Each set gives
a fixed sample, so that no library outweighs the others.
"""

import argparse
from collections import Counter
from pathlib import Path

from hammer.base.threads import on_large_stack
from hammer.errors import InputError
from hammer.reading import read_file
from hammer.runs.problems import find_problems, sample
from hammer.search.defaults import Rule, default_schedule

POOLS = {"unguided": "small", "unguided-large": "large"}
UNIT_EQUALITY = "unit-equality"


def pool_of(path: Path) -> str | None:
    try:
        problem = read_file(path)
    except InputError:
        return None
    if Rule(unit_equality=True).fits(problem):
        return UNIT_EQUALITY
    return POOLS.get(default_schedule(problem, models=False).name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--each", type=int, default=300, help="problems from each set")
    arguments = parser.parse_args()
    pools: dict[str | None, list[Path]] = {}
    for folder in arguments.sets:
        found = {path: pool_of(path) for path in sample(find_problems([folder]), arguments.each)}
        print(folder.name, dict(Counter(pool or "left out" for pool in found.values())), flush=True)
        for path, pool in found.items():
            pools.setdefault(pool, []).append(path)
    arguments.out.mkdir(parents=True, exist_ok=True)
    for name in (*POOLS.values(), UNIT_EQUALITY):
        lines = "".join(f"{path}\n" for path in pools.get(name, ()))
        (arguments.out / f"{name}.txt").write_text(lines, encoding="utf-8")


if __name__ == "__main__":
    on_large_stack(main)
