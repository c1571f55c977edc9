"""Judges a premise selector: `python benchmarks/premises.py MODEL RUN FILE|FOLDER ...`.

Takes the problems that MODEL never saw and whose theorem has a proof in the training run RUN. For
each width it counts those where all premises of one proof are kept, with the selector and with
closeness to the goal. It also gives the CPU time of ranking the largest.
"""

import argparse
import math
import time
from collections import Counter, defaultdict
from pathlib import Path

from hammer import _prover
from hammer.guidance.bundle import load_bundle
from hammer.guidance.premise_ranker import load_ranker
from hammer.reading import read_file
from hammer.runs.problems import find_problems
from hammer.strategies.strategy import Queue, Strategy
from hammer.training.methods import PREMISES
from hammer.training.premises.examples import Theorem, profile_of
from hammer.training.run import History
from hammer.training.shards import read_shard

WIDTHS = (8, 16, 32, 64, 128, 256, 512)
RANKINGS = {"learned": "selector", "sine": "closeness"}
CONTROL = _prover.Control(math.inf)


def proofs_by_theorem(run: Path) -> dict[int, list[set[int]]]:
    proofs = defaultdict(list)
    for proof in History.read(run).proofs():
        theorem = Theorem.from_bytes(read_shard(proof.shard, [PREMISES])[PREMISES])
        proofs[theorem.key].append(theorem.used)
    return proofs


def kept(clausifier: _prover.Clausifier, ranking: list[int], kind: str, width: int) -> set[int]:
    options = {"premise_limit": width, "premise_ranking": kind, "remove_unused": False}
    native = Strategy("", (Queue("fifo"),), options).native()  # type: ignore[arg-type]
    clauses = clausifier.clauses(native, CONTROL, ranking)
    return set(map(clauses.source, range(len(clauses))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=load_bundle)
    parser.add_argument("run", type=Path)
    parser.add_argument("problems", nargs="+", type=Path)
    arguments = parser.parse_args()
    selector, proofs = load_ranker(arguments.model), proofs_by_theorem(arguments.run)
    covered: Counter[tuple[str, int]] = Counter()
    timings = []
    for path in find_problems(arguments.problems):
        if path.stem in arguments.model.theorems:
            continue
        problem = read_file(path)
        start = time.process_time()
        profile = profile_of(problem)
        if profile.goal_key not in proofs:
            continue
        ranking = selector.rank(profile, CONTROL).premises
        timings.append((len(profile), time.process_time() - start))
        key_of = dict(zip(profile.formulas, profile.keys, strict=True))
        clausifier = _prover.Clausifier(problem)
        for kind in RANKINGS:
            for width in WIDTHS:
                keys = set(map(key_of.get, kept(clausifier, ranking, kind, width)))
                covered[kind, width] += any(used <= keys for used in proofs[profile.goal_key])
    if not timings:
        parser.error("the run has no proof of a problem that the model never saw")
    print(f"{len(timings)} problems\n{'width':10}", *(f"{width:5}" for width in WIDTHS))
    for kind, label in RANKINGS.items():
        print(f"{label:10}", *(f"{covered[kind, width]:5}" for width in WIDTHS))
    premises, seconds = max(timings)
    print(f"{premises} premises ranked in {1000 * seconds:.0f} ms")


if __name__ == "__main__":
    main()
