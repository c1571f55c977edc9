"""Reading speed, in CPU time: `python benchmarks/reading.py [FILE|FOLDER ...]`.

With no argument it reads generated problems of 1 to 40 MB, which shows whether time and memory
grow in proportion. Otherwise it reads every problem given, once, and reports those refused.
"""

import argparse
import random
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from hammer.errors import InputError
from hammer.reading import FormulaCache, read_file, read_text

MEGABYTE = 1_000_000


def generated_problem(size: int) -> bytes:
    """Premises in the manner of Mizar's, whose vocabulary grows with the library."""
    draw = random.Random(0)
    text = bytearray()
    while len(text) < size:
        words = 10 + len(text) // 2000
        p, q, r, f, g, h = (draw.randrange(words) for _ in range(6))
        text += (
            f"fof(t{len(text)}_set, axiom, ![A, B]: ((v{p}_set(A) & m{q}_subset(B, k{f}_power(A)))"
            f" => ?[C]: (r{r}_order(C, k{g}_meet(A, B)) <=> ~ (k{h}_meet(C, B) = A)))).\n"
        ).encode()
    return bytes(text)


def seconds(action: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        action()
        times.append(time.process_time() - start)
    return min(times)


def peak_memory() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def scaling_row(megabytes: int) -> str:
    before = peak_memory()
    text = generated_problem(megabytes * MEGABYTE)
    speed = megabytes / seconds(lambda: read_text(text), repeats=2)
    memory = (peak_memory() - before) / MEGABYTE
    return f"{megabytes:3} MB: {speed:4.0f} MB/s, {memory:4.0f} MB of memory with the text"


def report_generated() -> None:
    # A process for each size, since a peak of memory never falls.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for row in pool.map(scaling_row, (1, 4, 10, 40)):
            print(row)
    text = generated_problem(4 * MEGABYTE)
    cached = partial(read_text, text, cache=FormulaCache())
    print(f"  4 MB filling the cache: {4 / seconds(cached):.0f} MB/s")
    print(f"  4 MB from the cache: {4 / seconds(cached, repeats=3):.0f} MB/s")
    library = read_text(b"\n".join(text.splitlines()[:4000]))
    goal = partial(read_text, "fof(goal, conjecture, v1_set(a)).", base=library)
    print(f"a goal added to 4,000 premises: {1000 * seconds(goal, repeats=5):.2f} ms")


def report_files(path: Path) -> int:
    """Returns how many were refused. The bytes counted are those of statements, includes too."""
    files = sorted(path.rglob("*.p")) if path.is_dir() else [path]
    size = refused = 0
    total = slowest = 0.0
    for file in files:
        start = time.process_time()
        try:
            problem = read_file(file)
        except InputError as error:
            print(error, file=sys.stderr)
            refused += 1
            continue
        spent = time.process_time() - start
        total, slowest = total + spent, max(slowest, spent)
        size += sum(end - begin for _, begin, end in problem.spans())
    print(
        f"{path.name}: {len(files) - refused} read, {refused} refused, {size / MEGABYTE:.1f} MB, "
        f"{size / MEGABYTE / (total or 1):.0f} MB/s, slowest {1000 * slowest:.0f} ms"
    )
    return refused


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", type=Path)
    paths = parser.parse_args().problems
    if not paths:
        report_generated()
    return 1 if sum(map(report_files, paths)) else 0


if __name__ == "__main__":
    sys.exit(main())
