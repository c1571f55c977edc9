"""Compares what a front-end gets through its stand-in caller with what `hammer prove` finds.

    python benchmarks/connector_sets.py iprover isabelle-dev --journal calls.jsonl [--sample N]

Both search for about a second on one core, where a search always repeats itself. So the same
problems should be proved, from the same premises. A problem that only one of them proves may just
be near the limit, so the other gets one more, longer try. An interrupted run goes on from
its journal.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import stand_in_callers as callers
from own_daemon import connected, own_daemon

from hammer.cli.arguments import add_problem_arguments, problems_of
from hammer.reading import self_contained, unquote
from hammer.runs.journal import Journal, Record

Caller = Callable[[Path, Path, int], callers.Reading]
LONGER_TRY_SECONDS = 3


def slot(name: str, spare: float) -> Caller:
    return lambda folder, file, seconds: callers.sledgehammer(folder, name, file, seconds + spare)


# Each gets the limit that leaves its connector at least about the given seconds to search.
CALLERS: dict[str, tuple[str, Caller]] = {
    "iprover": ("isabelle", slot("iprover", 0.1)),
    "leo3": ("isabelle", slot("leo3", 0.1)),
    "vampire": ("isabelle", slot("vampire", 0.1)),
    "old-holyhammer": ("hol4", callers.old_holyhammer),
    "new-holyhammer": ("hol4", callers.new_holyhammer),
}


def directly(problem: Path, seconds: int) -> frozenset[str] | None:
    command = [sys.executable, "-m", "hammer", "prove", "--json", f"--time-limit={seconds}"]
    ran = subprocess.run([*command, str(problem)], capture_output=True)
    if ran.returncode:
        return None
    steps = json.loads(ran.stdout)["steps"]
    return frozenset(unquote(step["premise"]) for step in steps if step["premise"])


def compare(call: Callable[[Path, int], callers.Reading], problem: Path, seconds: int) -> Record:
    def through_connector(limit: int) -> frozenset[str] | None:
        return call(problem, limit).used

    try:
        direct, called = directly(problem, seconds), through_connector(seconds)
        retried = (direct is None) != (called is None)
        if retried:
            direct = direct or directly(problem, seconds + LONGER_TRY_SECONDS)
            called = called or through_connector(seconds + LONGER_TRY_SECONDS)
    except callers.Refused as error:
        return {"outcome": "REFUSED", "cause": str(error)}
    if direct == called:
        outcome = "neither proves it" if direct is None else "both prove it, from the same premises"
        return {"outcome": outcome + " (after a longer try)" * retried}
    outcome = "DIFFERENT PREMISES" if direct and called else "ONLY ONE PROVES IT"
    return {"outcome": outcome, "direct": sorted(direct or ()), "called": sorted(called or ())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("caller", choices=CALLERS)
    add_problem_arguments(parser)
    parser.add_argument("--journal", type=Path, required=True)
    parser.add_argument("--seconds", type=int, default=1)
    arguments = parser.parse_args()
    front_end, caller = CALLERS[arguments.caller]
    outcomes: Counter[str] = Counter()
    with Journal(arguments.journal, "connector sets", 1) as journal, own_daemon(1) as parent:
        call = partial(caller, connected(front_end, parent, every_slot=True, cores="1"))
        done = {record["key"]: record for record in journal.records}
        for problem in problems_of(arguments):
            key = f"{arguments.caller} {arguments.seconds} {problem.parent.name}/{problem.name}"
            if key not in done:
                whole = parent / "problem.p"  # No front-end writes an include.
                whole.write_text(self_contained(problem), encoding="utf-8")
                done[key] = {"key": key, **compare(call, whole, arguments.seconds)}
                journal.append(done[key])
            outcomes[done[key]["outcome"]] += 1
            if done[key]["outcome"].isupper():
                print(done[key])
    for outcome, count in outcomes.most_common():
        print(f"{count:4}  {outcome}")


if __name__ == "__main__":
    main()
