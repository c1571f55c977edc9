"""Compares what a front-end gets through its stand-in caller with what `hammer prove` finds.

    python benchmarks/connector_sets.py iprover isabelle-dev --journal calls.jsonl [--sample N]

On one core a search always repeats itself, so the comparison can count work and not time. Each
problem is first tried directly, within `--work`. If it is proved, the caller must get the same
premises within `--seconds`, which is Sledgehammer's usual time for a call. If not, the caller gets
about a second, to show that a failure comes in time and is understood. An interrupted run goes on
from its journal.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import stand_in_callers as callers
from own_daemon import connected, own_daemon

from hammer.cli.arguments import add_problem_arguments, problems_of
from hammer.reading import self_contained, unquote
from hammer.runs.journal import Journal, Record
from hammer.search.prove import prove
from hammer.search.request import Request

Caller = Callable[[Path, Path, int], callers.Reading]
SHORT_CALL_SECONDS = 1
PATIENCE_SECONDS = 3600  # A limit on work always ends a direct try first.


def slot(name: str) -> Caller:
    # Just past a whole second, Sledgehammer's rounded number is furthest from its deadline.
    return lambda folder, file, seconds: callers.sledgehammer(folder, name, file, seconds + 0.01)


CALLERS: dict[str, tuple[str, Caller]] = {
    **{name: ("isabelle", slot(name)) for name in ("iprover", "leo3", "vampire")},
    "old-holyhammer": ("hol4", callers.old_holyhammer),
    "new-holyhammer": ("hol4", callers.new_holyhammer),
}


def directly(problem: Path, work: int) -> frozenset[str] | None:
    result = prove(problem, Request(PATIENCE_SECONDS, work_limit=work))
    names = frozenset(unquote(step.premise) for step in result.steps if step.premise)
    return names if result.proved else None


def compare(
    call: Callable[[Path, int], callers.Reading], problem: Path, work: int, seconds: int
) -> Record:
    direct = directly(problem, work)
    try:
        called = call(problem, SHORT_CALL_SECONDS if direct is None else seconds).used
    except callers.Refused as error:
        return {"outcome": "REFUSED", "cause": str(error)}
    if direct is None and called is not None:  # The short call got further than the work limit.
        direct = directly(problem, work + 10_000_000 * SHORT_CALL_SECONDS)
    if direct == called:
        return {"outcome": "both prove it, from the same premises" if direct else "neither does"}
    outcome = "DIFFERENT PREMISES" if direct and called else "ONLY ONE PROVES IT"
    return {"outcome": outcome, "direct": sorted(direct or ()), "called": sorted(called or ())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("caller", choices=CALLERS)
    add_problem_arguments(parser)
    parser.add_argument("--journal", type=Path, required=True)
    parser.add_argument("--work", type=int, default=1_000_000, help="about a microsecond each")
    parser.add_argument("--seconds", type=int, default=5)
    arguments = parser.parse_args()
    limits = arguments.work, arguments.seconds
    front_end, caller = CALLERS[arguments.caller]
    outcomes: Counter[str] = Counter()
    with Journal(arguments.journal, "connector sets", 1) as journal, own_daemon(1) as parent:
        call = partial(caller, connected(front_end, parent, every_slot=True, cores="1"))
        done = {record["key"]: record for record in journal.records}
        for problem in problems_of(arguments):
            key = f"{arguments.caller} {limits} {problem.parent.name}/{problem.name}"
            if key not in done:
                whole = parent / "problem.p"  # No front-end writes an include.
                whole.write_text(self_contained(problem), encoding="utf-8")
                done[key] = {"key": key, **compare(call, whole, *limits)}
                journal.append(done[key])
            outcomes[done[key]["outcome"]] += 1
            if done[key]["outcome"].isupper():
                print(done[key])
    for outcome, count in outcomes.most_common():
        print(f"{count:4}  {outcome}")


if __name__ == "__main__":
    main()
