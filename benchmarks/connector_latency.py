"""Times calls of the connectors through a daemon of two workers: the whole process, start to end.

    python benchmarks/connector_latency.py trivial [--calls 30]
    python benchmarks/connector_latency.py crowded [--calls 10] [--problem FILE]

`trivial` calls each slot of each connector. `crowded` makes an easy call of CoqHammer's, first
alone and then beside seven that search without end.
"""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path

from own_daemon import connected, own_daemon

from hammer.frontends.registry import FRONT_ENDS

CHECKOUT = Path(__file__).resolve().parent.parent
TRIVIAL = CHECKOUT / "examples/socrates.p"
EASY = CHECKOUT / "tests/system/strength/own/logic_exchange.p"  # About 50 ms of work.
HARD = CHECKOUT / "tests/cases/limit_endless_search.p"
HARD_CALLS = 7
HEAD_START_SECONDS = 2


def milliseconds(program: Path, problem: Path) -> float:
    started = time.perf_counter()
    output = subprocess.run([program, problem], capture_output=True, text=True).stdout
    elapsed = time.perf_counter() - started
    if "SZS status Theorem" not in output or "Answered by the daemon" not in output:
        sys.exit(f"{program} printed:\n{output}")
    return elapsed * 1000


def report(title: str, program: Path, problem: Path, calls: int) -> None:
    times = [milliseconds(program, problem) for _ in range(calls)]
    print(f"{title}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} of {calls}")


def trivial(parent: Path, calls: int) -> None:
    for name, front_end in FRONT_ENDS.items():
        folder = connected(name, parent, every_slot=True)
        for slot in front_end.slots:
            report(f"{name} {slot}", folder / slot, TRIVIAL, calls)


def crowded(parent: Path, calls: int, problem: Path) -> None:
    program = connected("coq", parent) / "eprover"
    report("a trivial call, alone", program, TRIVIAL, calls)
    report("the easy call, alone", program, problem, calls)
    command = [str(program), "--cpu-limit=120", str(HARD)]
    hard = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(HARD_CALLS)]
    try:
        time.sleep(HEAD_START_SECONDS)
        report(f"the easy call, beside {HARD_CALLS} hard ones", program, problem, calls)
        if any(call.poll() is not None for call in hard):
            sys.exit("A hard call ended early, so the last figure does not count.")
    finally:
        for call in hard:
            call.kill()
            call.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("trivial", "crowded"))
    parser.add_argument("--calls", type=int, help="for each figure")
    parser.add_argument("--problem", type=Path, default=EASY, help="for the easy call")
    arguments = parser.parse_args()
    with own_daemon(workers=2) as parent:
        if arguments.measure == "trivial":
            trivial(parent, arguments.calls or 30)
        else:
            crowded(parent, arguments.calls or 10, arguments.problem)


if __name__ == "__main__":
    main()
