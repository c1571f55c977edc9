"""Programs, scripts and strategy files that were written for a release keep working."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import hammer

SOCRATES = """\
fof(fact_0_mortal, axiom, ![X]: (man(X) => mortal(X))).
fof(fact_1_man, axiom, man(socrates)).
fof(conj_0, conjecture, mortal(socrates)).
"""
# Even a strategy that drops every premise proves this.
DRINKER = "fof(goal, conjecture, ?[X]: (drinks(X) => ![Y]: drinks(Y)))."
# The flag for the time limit, and the comment sign, that installed connectors rely on.
DIALECTS = {
    "eprover": ("--cpu-limit", "#"),
    "vampire": ("-t", "%"),
    "why3": ("--time-limit", "%"),
    "isabelle": ("-t", "%"),
}


@pytest.fixture(scope="module")
def current_surface():
    command = [sys.executable, Path(__file__).with_name("surface.py")]
    return set(subprocess.check_output(command, encoding="utf-8", timeout=300).splitlines())


@pytest.fixture
def released(surface):
    """`released("strategy")` is the rest of each line that starts with that word."""

    def select(kind):
        found = [line.partition(" ")[2] for line in surface if line.startswith(f"{kind} ")]
        assert found
        return found

    return select


@pytest.fixture
def problem(tmp_path):
    (tmp_path / "socrates.p").write_text(SOCRATES)
    return tmp_path / "socrates.p"


def as_toml(assignment):
    name, _, value = assignment.partition("=")
    is_word = value[0].isalpha() and value not in ("true", "false")
    return f"{name} = {json.dumps(value) if is_word else value}"


def test_every_released_line_still_holds(surface, current_surface):
    assert [line for line in surface if line not in current_surface] == []


def test_every_released_strategy_and_model_proves(released):
    requests = [{"strategy": name} for name in released("strategy")]
    requests += [{"model": name} for name in released("model")]
    for request in requests:
        assert hammer.prove(SOCRATES, time_limit=60, **request).proved, request


def test_every_released_option_weight_and_priority_runs(released, tmp_path):
    fifo = 'queues = [{ weight = "fifo" }]'
    texts = [f"{fifo}\noptions = {{ {as_toml(option)} }}" for option in released("option")]
    texts += [f'queues = [{{ weight = "fifo", priority = "{p}" }}]' for p in released("priority")]
    for name, *parameter in map(str.split, released("weight")):
        keys = ", ".join(map(as_toml, [f"weight={name}", *parameter]))
        texts.append(f"queues = [{{ {keys} }}]")
    file = tmp_path / "strategy.toml"
    for text in texts:
        file.write_text(f"format = 1\n{text}\n")
        assert hammer.prove(DRINKER, strategy=str(file), time_limit=60).proved, text


def test_every_released_setting_is_accepted(released, problem, succeed, tmp_path):
    flags = [f"--set={each}" for each in released("setting")]
    flags += [f"--watch={each}" for each in released("watch")]
    run = ("--out", tmp_path / "run", "--loops", 0, "--holdout", 0, "--time-limit", 60)
    assert "1 of 1" in succeed("train", problem, *run, "--jobs", 1, *flags)


def test_every_released_dialect_proves(released, problem):
    for dialect in released("dialect"):
        time_flag, comment = DIALECTS[dialect]
        words = (dialect, time_flag, "60", "--memory-limit", "900", problem)
        output = subprocess.check_output([sys.executable, "-P", "-m", "hammer.frontends", *words])
        assert output.decode().splitlines()[0] == f"{comment} SZS status Theorem"
