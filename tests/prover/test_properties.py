"""Runs the seeded trials in properties/, which reach parts of the engine that have no binding."""

import subprocess
from pathlib import Path

import pytest

from hammer import _prover

PROGRAM = Path(_prover.__file__).with_name("engine_properties")


@pytest.mark.skipif(not PROGRAM.exists(), reason="built without HAMMER_TESTS, which `make` sets")
@pytest.mark.parametrize(
    ("name", "trials", "least_cases"),
    [
        ("banks_hold_each_term_once", 20, 20000),
        ("unifiers_unify", 500, 2000),
        ("unifiers_are_most_general", 500, 2000),
        ("term_orderings_are_stable", 500, 5000),
        ("variable_orders_hold_for_their_instances", 500, 1000),
        ("unbuilt_instances_compare_as_built_ones", 500, 5000),
        ("literal_orderings_are_stable", 500, 5000),
        ("fingerprints_agree_with_a_scan", 200, 5000),
        ("term_trees_agree_with_a_scan", 200, 5000),
        ("clause_trees_agree_with_a_scan", 200, 3000),
        ("lazy_heaps_agree_with_a_set", 60, 50000),
        ("joint_weights_agree_with_single_ones", 200, 5000),
        ("saturation_loses_no_clause", 4000, 1000),
    ],
)
def test_property(name, trials, least_cases):
    run = subprocess.run([PROGRAM, name, str(trials)], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    assert int(run.stdout) >= least_cases
