"""Hunts for errors of the search with random strategies, on random clauses or on real problems.

Refutations go to the checker. Nothing checks a saturation, so it is held against the other
strategies and E. A lost clause shows only if it was needed, so each random problem is cut off at
the clause that makes it unsatisfiable, and is tried with and without that clause.
"""

import argparse
import bisect
import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from random_clauses import Clauses, EncodedClauses

from hammer import _prover
from hammer.base.threads import on_large_stack
from hammer.proofs.certify import ProofRejected, ProofTooLarge
from hammer.reading import read_file, read_text
from hammer.runs.problems import find_problems
from hammer.search.engines.dispatch import start_engine
from hammer.search.engines.interface import Limits, Refuted
from hammer.search.prepared_problem import PreparedProblem
from hammer.strategies.strategy import Strategy
from hammer.strategies.strategy_file import strategy_text
from hammer.tuning.space import Space

MOST_CLAUSES = 127
STRATEGY_POOL = 300
CHECKS_PER_PROBLEM = 3  # Checking costs ten times as much as these searches.


class Hunt:
    def __init__(self, seed: int, work: int, tries: int, encoded: bool) -> None:
        self.counts, self._encoded = Counter[str](), encoded
        self._draw, self._work, self._tries = random.Random(seed), work, tries
        space = Space(self._draw)
        self._strategies = [self._adjusted(space.draw()) for _ in range(STRATEGY_POOL)]

    def _adjusted(self, strategy: Strategy) -> Strategy:
        """Most are made complete, and some keep so few clauses that garbage is collected."""
        options = dict(strategy.options)
        if self._draw.random() < 0.85:
            options |= {"sine_tolerance": 0, "premise_limit": 0, "set_of_support": False}
            options |= {"polarities": "plain", "resolution": "all", "superposition": "all"}
            if not self._encoded or self._draw.random() < 0.3:
                options |= {"erase_guards": "off", "uncurry": "off"}
            if str(options["selection"]).startswith("any_"):
                options["selection"] = self._draw.choice(["none", "always_negative"])
        if self._draw.random() < 0.15:
            options["waiting_limit"] = 100
        return replace(strategy, options=options)

    def search(self, prepared: PreparedProblem, strategy: Strategy, label: str, check: bool) -> str:
        control = _prover.Control(60)
        outcome, evidence = start_engine(prepared, strategy, None, control).run(Limits(self._work))
        self.counts["searches"] += 1
        if isinstance(evidence, Refuted) and check:
            try:
                evidence.certify(control)
                self.counts["proofs checked"] += 1
            except ProofTooLarge:
                pass
            except (ProofRejected, RuntimeError, LookupError) as error:
                self.report_error(repr(error), label, strategy)
        return outcome

    def compare(self, prepared: PreparedProblem, label: str, tries: int) -> dict[str, Strategy]:
        """A strategy for each outcome that occurred."""
        found: dict[str, Strategy] = {}
        refutations = 0
        for strategy in self._draw.sample(self._strategies, tries):
            outcome = self.search(prepared, strategy, label, refutations < CHECKS_PER_PROBLEM)
            refutations += outcome == "refuted"
            self.counts[outcome] += 1
            found[outcome] = strategy
        if "saturated" in found and "refuted" in found:
            self.search(prepared, found["refuted"], label, check=True)
            self.report_error(
                "saturated, but another strategy refutes it", label, found["saturated"]
            )
        return found

    def try_random(self, seed: int, ask_e: bool) -> None:
        writer = EncodedClauses(seed) if self._encoded else Clauses(seed)
        formulas = list(writer.formulas(MOST_CLAUSES))
        scout = self._draw.choice([each for each in self._strategies if each.complete])

        def text(count: int) -> str:
            return writer.declarations() + "".join(formulas[:count])

        def refuted(count: int) -> bool:
            return (
                self.search(PreparedProblem(read_text(text(count))), scout, "", False) == "refuted"
            )

        edge = bisect.bisect(range(MOST_CLAUSES), False, key=refuted)
        for count, tries in ((edge, self._tries), (edge - 1, self._tries // 4)):
            label = f"% seed {seed}\n{text(count)}"
            found = self.compare(PreparedProblem(read_text(label)), label, tries)
            if ask_e and "saturated" in found:
                self._ask_e(label, found["saturated"])

    def try_file(self, path: Path, ask_e: bool) -> None:
        found = self.compare(PreparedProblem(read_file(path)), str(path), self._tries)
        if ask_e and "saturated" in found:
            self._ask_e(f"include('{path.resolve()}').", found["saturated"])

    def _ask_e(self, problem: str, strategy: Strategy) -> None:
        command = ["eprover", "--auto", "-s", "--processed-clauses-limit=500", "--cpu-limit=1"]
        output = subprocess.run(command, input=problem, capture_output=True, text=True).stdout
        if "Proof found" in output:
            self.report_error("saturated, but E refutes it", problem, strategy)
        self.counts["saturations that E confirms"] += "Satisfiable" in output

    def report_error(self, what: str, problem: str, strategy: Strategy) -> None:
        self.counts["errors"] += 1
        print(f"ERROR: {what}\n{problem}\n{strategy_text(strategy)}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", type=Path, help="instead of random ones")
    parser.add_argument("--count", type=int, default=1000, help="of problems")
    parser.add_argument("--tries", type=int, default=24, help="strategies for each problem")
    parser.add_argument("--work", type=int, default=4000, help="about microseconds for a search")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--encoded", action="store_true", help="with apply symbols and guards")
    parser.add_argument("--ask-e", action="store_true")
    arguments = parser.parse_args()
    hunt = Hunt(arguments.seed, arguments.work, arguments.tries, arguments.encoded)
    if arguments.problems:
        paths = find_problems(arguments.problems)
        for path in random.Random(arguments.seed).sample(paths, min(arguments.count, len(paths))):
            hunt.try_file(path, arguments.ask_e)
    else:
        for number in range(arguments.count):
            hunt.try_random((arguments.seed << 24) + number, arguments.ask_e)
    names = dict.fromkeys(["errors", *sorted(hunt.counts)])
    print(", ".join(f"{name}: {hunt.counts[name]}" for name in names))
    return 1 if hunt.counts["errors"] else 0


if __name__ == "__main__":
    sys.exit(on_large_stack(main))
