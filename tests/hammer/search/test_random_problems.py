"""Random problems under random strategies. `prove` raises if the checker rejects a proof.

A checker cannot see lost completeness, so verdicts are also held against each other and E's.
Set HAMMER_RANDOM_PROBLEMS to hunt for longer.
"""

import functools
import os
import random
import re
import subprocess
from collections import Counter
from dataclasses import replace

from hammer.errors import HammerError
from hammer.reading import read_text
from hammer.search.prove import prove
from hammer.search.request import Request
from hammer.strategies.strategy_file import strategy_text
from hammer.tuning.space import Space

PROBLEMS = int(os.environ.get("HAMMER_RANDOM_PROBLEMS", "120"))
STRATEGIES = 4
MAKES_COMPLETE = {
    "polarities": "plain",
    "resolution": "all",
    "superposition": "all",
    "erase_guards": "off",
    "uncurry": "off",
    "sine_tolerance": 0,
    "premise_limit": 0,
    "set_of_support": False,
}


class Writer:
    """Small signatures, so that about half of the problems are theorems."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.equality = self.chance.choice([0, 0.3, 0.8])
        self.nesting = self.chance.choice([0, 1, 1, 2])

    def term(self, variables, depth):
        if depth and self.chance.random() < 0.4:
            name, arity = self.chance.choice([("f", 1), ("f", 1), ("g", 2)])
            return f"{name}({','.join(self.term(variables, depth - 1) for _ in range(arity))})"
        return self.chance.choice([*variables, *variables, "a", "b", "c"])

    def atom(self, variables):
        first, second = (self.term(variables, self.nesting) for _ in range(2))
        if self.chance.random() < self.equality:
            return f"{first} = {second}"
        return self.chance.choice([f"p({first})", f"q({first})", f"r({first},{second})", "s"])

    def formula(self, variables, depth):
        kind = self.chance.choice(["~", "&", "|", "|", "=>", "<=>", "!", "!", "?"])
        if not depth:
            return self.atom(variables)
        if kind == "~":
            return f"~({self.formula(variables, depth - 1)})"
        if kind in "!?":
            bound = f"X{len(variables)}"
            return f"{kind}[{bound}]: ({self.formula([*variables, bound], depth - 1)})"
        parts = (self.formula(variables, self.chance.randrange(depth)) for _ in range(2))
        return f" {kind} ".join(f"({part})" for part in parts)

    def clause(self):
        atoms = [self.atom(["X", "Y", "Z"]) for _ in range(self.chance.randint(1, 3))]
        return " | ".join(self.chance.choice(["", "~"]) + atom for atom in atoms)

    def problem(self):
        size = self.chance.randint(3, 9)
        if self.chance.random() < 0.4:
            roles = ["axiom"] * size + ["negated_conjecture"] * 2
            return "".join(f"cnf(c{n}, {role}, {self.clause()}).\n" for n, role in enumerate(roles))
        roles = ["axiom"] * size + ["conjecture"]
        return "".join(f"fof(f{n}, {r}, {self.formula([], 4)}).\n" for n, r in enumerate(roles))


def strategies(seed):
    space = Space(random.Random(seed))
    for number in range(STRATEGIES):
        strategy = space.draw()
        if number % 2:
            selection = str(strategy["selection"])
            selection = "lookahead" if selection.startswith("any_") else selection
            options = {**strategy.options, **MAKES_COMPLETE, "selection": selection}
            strategy = replace(strategy, options=options)
        yield strategy


@functools.cache
def our_verdicts(seed):
    """Whether it is proved, and the text of a strategy that says so."""
    text, verdicts = Writer(seed).problem(), {}
    for strategy in strategies(seed):
        request = Request(time_limit=60, work_limit=20_000, strategy=strategy)
        try:
            status = prove(read_text(text), request).status
        except HammerError as error:
            raise AssertionError(f"seed {seed}\n{text}\n{strategy_text(strategy)}") from error
        if status.proved or status.disproved:
            verdicts[status.proved] = f"seed {seed}: {status}\n{text}\n{strategy_text(strategy)}"
    return verdicts


def test_no_proof_is_rejected_and_no_two_strategies_disagree():
    counts = Counter()
    for seed in range(PROBLEMS):
        verdicts = our_verdicts(seed)
        assert len(verdicts) < 2, verdicts[False]
        counts.update(verdicts.keys())
    assert min(counts[True], counts[False]) > PROBLEMS / 6


def test_no_verdict_contradicts_e(eprover):
    compared = 0
    for seed in filter(our_verdicts, range(PROBLEMS)):
        command = [eprover, "--auto", "-s", "--processed-clauses-limit=300", "--cpu-limit=2"]
        output = subprocess.run(
            command, input=Writer(seed).problem(), capture_output=True, text=True
        )
        status = re.search(r"SZS status (\w+)", output.stdout)
        proved = status and status[1] in ("Theorem", "Unsatisfiable", "ContradictoryAxioms")
        if proved or (status and status[1] in ("CounterSatisfiable", "Satisfiable")):
            assert (not proved) not in our_verdicts(seed), our_verdicts(seed)[not proved]
            compared += 1
    assert compared > PROBLEMS / 2


def test_the_finder_finds_no_model_of_what_is_proved():
    request, found = Request(time_limit=60, work_limit=20_000, strategy="finder"), 0
    for seed in range(PROBLEMS):
        if prove(read_text(Writer(seed).problem()), request).checked:
            assert True not in our_verdicts(seed), our_verdicts(seed)[True]
            found += 1
    assert found > PROBLEMS / 4
