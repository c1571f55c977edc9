"""Every problem that strength/ records as proved is still proved within its limit.

The limits count work, not time, so the outcome is the same on any machine, however busy. After a
change that wins problems, or trades some on purpose, `make record-strength` rewrites the record.
"""

import os
from pathlib import Path
from typing import NamedTuple

import pytest

from hammer.search.prove import prove
from hammer.search.request import Request

pytestmark = pytest.mark.slow

RECORDS = Path(__file__).with_name("strength")
PATIENCE = 3600  # Seconds. The work limit always ends an attempt first.


class Trial(NamedTuple):
    problems: str  # "own" is the folder beside the records. The others are shared problem sets.
    count: int  # At most this many problems, spread evenly over the set.
    work_limit: int
    guidance: str | None = None


TRIALS = {
    "own": Trial("own", 100, 2_000_000),
    "own-unguided": Trial("own", 100, 2_000_000, guidance="none"),
    "bushy": Trial("bushy-train", 150, 500_000),
    "bushy-unguided": Trial("bushy-train", 100, 500_000, guidance="none"),
    "chainy": Trial("chainy-train", 24, 500_000),
    "hol4": Trial("hol4-fof-train", 40, 500_000),
    "isabelle": Trial("isabelle-fo-train", 50, 500_000),
    "tptp-fof": Trial("tptp-fof-train", 80, 500_000),
    "tptp-ueq": Trial("tptp-ueq-train", 50, 500_000),
    "hol4-tf1": Trial("hol4-tf1-train", 20, 200_000),
    "hollight-th1": Trial("hollight-th1-train", 20, 200_000),
    "isabelle-th1": Trial("isabelle-th1-train", 15, 200_000),
    "tptp-th0": Trial("tptp-th0-train", 40, 200_000),
    "why3-tfa": Trial("why3-tfa-train", 15, 200_000),
}


def spread(folder, count):
    names = sorted(path.name for path in folder.glob("*.p"))
    return sorted({names[number * len(names) // count] for number in range(count)})


@pytest.mark.parametrize("name", TRIALS)
def test_no_recorded_problem_is_lost(name, problem_set):
    trial, record = TRIALS[name], RECORDS / f"{name}.txt"
    folder = RECORDS / "own" if trial.problems == "own" else problem_set(trial.problems)
    request = Request(time_limit=PATIENCE, work_limit=trial.work_limit, guidance=trial.guidance)

    def is_proved(problem):
        return prove(folder / problem, request).proved

    if os.environ.get("HAMMER_RECORD_STRENGTH"):
        proved = filter(is_proved, spread(folder, trial.count))
        record.write_text("".join(f"{problem}\n" for problem in proved))
        return
    recorded = record.read_text().splitlines()
    assert recorded
    lost = [problem for problem in recorded if not is_proved(problem)]
    assert not lost, f"lost {len(lost)} of {len(recorded)}: {', '.join(lost)}"
