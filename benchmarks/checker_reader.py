"""The checker's reader beside the engine's: whether they agree, and what the second reading costs.

checker_reader.py compare FOLDER...   Every formula of each problem that the engine accepts.
checker_reader.py time FILE           The CPU time that the checker's reader adds to a proof.
checker_reader.py premises FILE       The same for a request that lists 4,000 of its premises.
"""

import argparse
import collections
import hashlib
import sys
import time
from collections.abc import Callable
from pathlib import Path

from hammer import _prover
from hammer.checker.logic import Bank, Invalid
from hammer.checker.premises import Premises
from hammer.checker.proof import BadStep, check
from hammer.errors import InputError
from hammer.proofs.builder import ProofBuilder
from hammer.proofs.premises import ProblemPremises
from hammer.proofs.translated import print_translated
from hammer.reading import FormulaCache, Problem, read_file
from hammer.reading.premise_list import read_parts
from hammer.strategies.catalog import load_strategy
from hammer.strategies.strategy import Strategy

CITED = 20  # More premises than most proofs cite.
LISTED = 4000
REPEATS = 7


def disagreement(problem: Problem, seen: set[bytes] | None = None) -> str | None:
    """The first difference. `seen` grows by the statements compared, which are not parsed again."""
    if problem.needs_translation:
        return refused_translation(problem, load_strategy("base"))
    bank, seen = Bank(), set() if seen is None else seen
    try:
        statements = problem.texts.statements(bank.poll).formulas()
        headings = [(each.name, each.role) for each in statements.values()]
        if headings != list(zip(problem.names(), problem.roles(), strict=True)):
            return "they list different formulas"
        checker, engine = Premises(bank, problem.texts), ProblemPremises(problem, bank)
        for index, (position, statement) in enumerate(statements.items()):
            digest = hashlib.sha256(statement.data[statement.start : statement.end]).digest()
            if digest not in seen:
                seen.add(digest)
                if checker.formula(position, statement) is not engine[index].formula:
                    return f"they read {statement.name} differently"
    except Invalid as error:
        return f"only the checker refuses it: {error}"
    return None


def refused_translation(problem: Problem, strategy: Strategy) -> str | None:
    """The first formula of a translation that the checker does not find in its own reading."""
    bank, control = Bank(), _prover.Control(float("inf"))
    every = range(len(problem))
    translation = _prover.Translation(problem, every, strategy.native(), 1 << 30, control)
    builder = ProofBuilder(bank, ProblemPremises(translation.first_order, bank))
    steps = [builder.input(index) for index in range(len(translation.first_order))]
    if not steps:
        return None
    typed_part = print_translated(bank, problem, translation, steps, control)[2]
    try:
        check(bank, problem.texts, steps, typed_part)
    except BadStep as error:
        return None if "does not derive $false" in error.cause else f"the checker refuses {error}"
    return None


def compare(folders: list[Path]) -> int:
    differences = 0
    for folder in folders:
        counts: collections.Counter[str] = collections.Counter()
        seen: set[bytes] = set()
        for path in sorted(folder.rglob("*.p")):
            try:
                problem = read_file(path)
            except InputError:
                counts["refused"] += 1
                continue
            counts["read"] += 1
            # With sorts, what a statement means depends on the declarations beside it.
            if found := disagreement(problem, seen if len(problem.sorts()) == 1 else None):
                differences += 1
                print(f"{path}: {found}")
        print(f"{folder.name}: {counts['read']} compared, {counts['refused']} refused", flush=True)
    print(f"{differences} problems differ")
    return 1 if differences else 0


def read_as_for_a_proof(problem: Problem) -> None:
    """Splits the texts, and parses the conjectures and premises from all over the problem."""
    bank = Bank()
    premises, statements = Premises(bank, problem.texts), problem.texts.statements(bank.poll)
    for index in range(0, len(problem), len(problem) // CITED + 1):
        for position, statement in statements.named(problem.formula(index)[0]).items():
            premises.formula(position, statement)


def report_times(read: Callable[[], Problem]) -> None:
    engine, checker = [], []
    for _ in range(REPEATS):
        started = time.process_time()
        problem = read()
        between = time.process_time()
        read_as_for_a_proof(problem)
        engine.append(between - started)
        checker.append(time.process_time() - between)
    print(f"{len(problem)} formulas. Median CPU seconds of {REPEATS} runs:")
    print(f"  the engine's reader   {sorted(engine)[REPEATS // 2]:.3f}")
    print(f"  the checker's reader  {sorted(checker)[REPEATS // 2]:.3f}, with {CITED} cited")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("task", choices=("compare", "time", "premises"))
    parser.add_argument("paths", type=Path, nargs="+")
    arguments = parser.parse_args()
    path = arguments.paths[0]
    if arguments.task == "compare":
        return compare(arguments.paths)
    if arguments.task == "time":
        report_times(lambda: read_file(path))
        return 0
    statements = read_file(path).texts.statements(lambda: None).formulas().values()
    texts = [x.data[x.start : x.end].decode() for x in statements if x.role == "axiom"][:LISTED]
    cache = FormulaCache()
    report_times(lambda: read_parts(texts, "fof(goal, conjecture, $true).", cache=cache))
    return 0


if __name__ == "__main__":
    sys.exit(main())
