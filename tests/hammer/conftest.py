"""A family of problems with something to learn, and searches to take examples from."""

from pathlib import Path
from typing import NamedTuple

import pytest

from hammer.cli.main import main
from hammer.search.learned import SCHEDULE, VOCABULARY, Vocabulary
from hammer.search.prove import prove
from hammer.search.request import Hooks, Request
from hammer.training.run import History

# Breadth first, so every rung of a ladder doubles the weeds that come before it.
BREADTH_FIRST = """
format = 1
queues = [{ weight = "fifo" }]
options = { remove_unused = false, splitting = "off", selection = "always_negative" }
"""
LADDER = """
fof(ground, axiom, rung({base})).
fof(climb, axiom, ![X]: (rung(X) => rung(up(X)))).
fof(seed, axiom, weed({base})).
fof(spread, axiom, ![X]: (weed(X) => (weed(left(X)) & weed(right(X))))).
fof(goal, conjecture, rung({top})).
"""


class Ladders(NamedTuple):
    folder: Path
    strategy: Path
    # Under the limit of `flags`, the strategy alone proves only the low ones.
    low: int = 12
    count: int = 18

    def flags(self, out):
        limits = ["--given-limit", "300", "--time-limit", "60", "--set", "trees=20"]
        return ["--out", str(out), "--strategy", str(self.strategy), *limits]

    def train(self, out, *flags, sources=None):
        sources = [self.folder] if sources is None else sources
        assert main(["train", *map(str, sources), *self.flags(out), *map(str, flags)]) == 0
        return History.read(out)


@pytest.fixture(scope="session")
def ladders(tmp_path_factory):
    root = tmp_path_factory.mktemp("family")
    family = Ladders(root / "ladders", root / "breadth.toml")
    family.folder.mkdir()
    family.strategy.write_text(BREADTH_FIRST)
    for number in range(family.count):
        height = 4 + number % 3 if number < family.low else number
        top = f"{'up(' * height}c{number}{')' * height}"
        (family.folder / f"ladder{number}.p").write_text(LADDER.format(base=f"c{number}", top=top))
    return family


@pytest.fixture(scope="session")
def trained(ladders, tmp_path_factory):
    """A finished run of two loops. Do not write into it."""
    out = tmp_path_factory.mktemp("trained") / "run"
    return ladders.train(out, "--holdout", 0.3, "--credit", "Ladders of our own.")


@pytest.fixture(scope="session")
def inspect_proof():
    """`inspect_proof(problem, look, **request)` is what `look` makes of the refutation."""

    def inspect(problem, look, **request):
        seen = []
        hooks = Hooks(on_refutation=lambda refutation: seen.append(look(refutation)))
        assert prove(problem, Request(60, **request), hooks).proved
        return seen[0]

    return inspect


@pytest.fixture(scope="session")
def write_learned():
    """`write_learned(folder)` makes the folder of a learned model for ladders, and returns it."""

    def write(folder, symbols=("rung", "up"), slices=1):
        folder.mkdir()
        (folder / VOCABULARY).write_text(Vocabulary("fof", frozenset(symbols)).to_json())
        listed = '{ strategy = "mine", work = 50000 },' * slices
        strategy = '[strategies.mine]\nqueues = [{ weight = "fifo" }]'
        (folder / SCHEDULE).write_text(f"format = 1\nslices = [{listed}]\n{strategy}\n")
        return folder

    return write
