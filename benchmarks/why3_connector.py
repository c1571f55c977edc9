"""Runs Why3's tasks through the connector, with Why3's command line and its address-space limit.

    python benchmarks/why3_connector.py why3-dev [--time-limit 1]

A task counts if the whole process ends with a proof within the limit. Calls go to the daemon if
one is up, so run this once with `hammer serve` and once without.
"""

import argparse
import collections
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from hammer.frontends import why3

MEGABYTES = 1000


def limit_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEGABYTES << 20, MEGABYTES << 20))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="TPTP files that Why3 wrote")
    parser.add_argument("--time-limit", type=float, default=1.0)
    arguments = parser.parse_args()
    tasks = sorted(arguments.folder.glob("*.p"))
    if not tasks:
        parser.error(f"{arguments.folder} has no .p file")

    answers: collections.Counter[str] = collections.Counter()
    times: list[float] = []
    valid: list[float] = []
    with tempfile.TemporaryDirectory() as folder:
        why3.FRONT_END.connection(Path(folder)).write()
        command = [f"{folder}/{why3.PROGRAM}", f"--time-limit={arguments.time_limit}"]
        for task in tasks:
            started = time.monotonic()
            ran = subprocess.run(
                [*command, f"--memory-limit={MEGABYTES}", str(task)],
                capture_output=True,
                text=True,
                preexec_fn=limit_memory,
            )
            times.append(time.monotonic() - started)
            if ran.returncode == 0 and times[-1] <= arguments.time_limit:
                valid.append(times[-1])
            status = ran.stdout.partition("\n")[0].removeprefix("% SZS status ") or "no status"
            answers[f"{status} {'(daemon)' if 'by the daemon' in ran.stdout else '(local)'}"] += 1

    print(f"valid within {arguments.time_limit:g} s: {len(valid)} of {len(tasks)}")
    if valid:
        print(f"median time of those: {statistics.median(valid):.2f} s")
    print(f"longest call: {max(times):.2f} s")
    print(", ".join(f"{answer}: {count}" for answer, count in answers.most_common()))


if __name__ == "__main__":
    main()
