"""Short runs of benchmarks/hunt_engine.py."""

import re
import subprocess
import sys

import pytest


@pytest.fixture
def hunt(checkout):
    def run(*flags):
        command = [sys.executable, checkout / "benchmarks" / "hunt_engine.py", *flags]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return {name: int(count) for name, count in re.findall(r"(\w[\w ]+): (\d+)", done.stdout)}

    return run


def test_random_clauses_at_the_edge_of_satisfiability(hunt):
    counts = hunt("--count=40")
    assert counts["proofs checked"] > 80
    assert counts["saturated"] > 120


def test_random_clauses_with_apply_symbols_and_guards(hunt):
    assert hunt("--count=8", "--encoded")["proofs checked"] > 12


@pytest.mark.usefixtures("eprover")
def test_e_confirms_saturations(hunt):
    assert (
        hunt("--count=30", "--tries=8", "--seed=1", "--ask-e")["saturations that E confirms"] > 15
    )


def test_real_problems(hunt, problem_set):
    counts = hunt(problem_set("bushy-dev"), "--count=15", "--tries=4", "--work=20000")
    assert counts["proofs checked"] > 5
