"""Makes many-sorted problems, like Sledgehammer's, from higher-order or polymorphic ones.

    python benchmarks/encode_problems.py SETS... --out DIR

Few such problems are public, so these stand in for them in tuning. A problem with lambdas is
written twice: with combinators, and with its lambdas lifted. Like Sledgehammer, the translation
gives a symbol the fewest arguments with which it occurs, and adds no axiom of extensionality.
"""

import argparse
import math
from collections.abc import Iterator
from pathlib import Path

from hammer import _prover
from hammer.base.threads import on_large_stack
from hammer.checker.logic import Bank
from hammer.proofs.notation import Notation
from hammer.proofs.premises import ProblemPremises
from hammer.reading import Problem, read_file
from hammer.runs.problems import find_problems
from hammer.search.prepared_problem import PreparedProblem
from hammer.strategies.strategy import Queue, Strategy, Value

OPTIONS: dict[str, Value] = {
    "unfolding": "none",
    "arities": "least",
    "function_equations": "applied",
    "function_extensionality": "off",
    "boolean_cases": 0,
    "type_instances": 3,
    "type_instance_limit": 300,
}
LAMBDAS = ("combinators", "variables")


def translated(problem: Problem, lambdas: str) -> _prover.Problem | None:
    strategy = Strategy("", (Queue("fifo"),), {**OPTIONS, "lambdas": lambdas})
    _, translation = PreparedProblem(problem).clausify(strategy, None, _prover.Control(math.inf))
    return translation.first_order if translation else None


def statements(problem: _prover.Problem) -> Iterator[str]:
    for sort in problem.sorts()[1:]:
        yield f"tff(sort, type, {sort}: $tType)."
    for name, (arguments, result) in problem.signature().items():
        domain = f"({' * '.join(arguments)}) > " if arguments else ""
        yield f"tff(symbol, type, {name}: {domain}{result})."
    bank = Bank(lambda: None)
    premises, notation = ProblemPremises(problem, bank), Notation(bank, typed=True)
    for index in range(len(problem)):
        premise = premises[index]
        yield f"tff(f{index}, {premise.role}, {notation.text(premise.formula)})."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    for path in find_problems(arguments.sets):
        problem = read_file(path)
        if problem.has_arithmetic:
            continue
        texts = {
            "".join(f"{statement}\n" for statement in statements(encoded)): lambdas
            for lambdas in LAMBDAS
            if (encoded := translated(problem, lambdas))
        }
        for text, lambdas in texts.items():
            (arguments.out / f"{path.stem}-{lambdas}.p").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    on_large_stack(main)
