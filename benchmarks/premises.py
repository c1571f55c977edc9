"""Judges a premise selector: `python benchmarks/premises.py MODEL RUN FILE|FOLDER ...`.

Takes the problems that MODEL never saw and whose theorem has a proof in the training run RUN. For
each folder and width it counts those where all premises of one proof are kept: by the selector, by
closeness to the goal, by the order of the input, and by the widest setting of SInE that keeps no
more premises than that. The order of the input also keeps background axioms beyond the width.
"""

import argparse
import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, product
from pathlib import Path

from hammer import _prover
from hammer.guidance.bundle import load_bundle
from hammer.guidance.premise_ranker import PremiseRanker, load_ranker
from hammer.reading import Problem, read_file
from hammer.runs.problems import find_problems, theorem_of
from hammer.strategies.strategy import Queue, Strategy, Value
from hammer.training.methods import PREMISES
from hammer.training.premises.examples import Theorem, profile_of
from hammer.training.run import History
from hammer.training.shards import read_shard

WIDTHS = (8, 16, 32, 64, 128, 256, 512)
RANKINGS = {"selector": "learned", "closeness": "sine", "first": "first", "last": "last"}
SINE = list(product((1.0, 1.5, 2.0, 3.0, 5.0), (1, 2, 3, 0)))  # Tolerances and depths.
CONTROL = _prover.Control(math.inf)

Proofs = dict[int, list[set[int]]]  # By theorem: the premises of each.


def proofs_by_theorem(run: Path) -> Proofs:
    proofs = defaultdict(list)
    for proof in History.read(run).proofs():
        theorem = Theorem.from_bytes(read_shard(proof.shard, [PREMISES])[PREMISES])
        if theorem.used:
            proofs[theorem.key].append(theorem.used)
    return proofs


def selections(problem: Problem, ranking: list[int]) -> Iterator[tuple[tuple[str, int], set[int]]]:
    """Yields each way of selecting and each width, with the premises that are kept."""
    clausifier = _prover.Clausifier(problem)

    def kept(**options: Value) -> set[int]:
        native = Strategy("", (Queue("fifo"),), options).native()
        return set(clausifier.premises(native, CONTROL, ranking)).intersection(ranking)

    by_sine = [kept(sine_tolerance=tolerance, sine_depth=depth) for tolerance, depth in SINE]
    for width in WIDTHS:
        for label, kind in RANKINGS.items():
            yield (label, width), kept(premise_limit=width, premise_ranking=kind)
        narrow = (each for each in by_sine if len(each) <= width)
        yield ("SInE", width), max(narrow, key=len, default=set())


def judge(title: str, paths: list[Path], selector: PremiseRanker, proofs: Proofs) -> None:
    covered: Counter[tuple[str, int]] = Counter()
    problems, premises, seconds = 0, 0, 0.0
    for problem in map(read_file, paths):
        profile = profile_of(problem)
        if profile.goal_key not in proofs or not profile:
            continue
        seconds -= time.process_time()
        ranking = selector.rank(problem, CONTROL).premises
        seconds += time.process_time()
        problems, premises = problems + 1, premises + len(ranking)
        key_of = dict(zip(profile.formulas, profile.keys, strict=True))
        for cell, kept in selections(problem, ranking):
            keys = {key_of[index] for index in kept}
            covered[cell] += any(used <= keys for used in proofs[profile.goal_key])
    print(f"{title}: {problems} problems with a proof that the model never saw")
    if problems:
        print(f"{'width':10}", *(f"{width:5}" for width in WIDTHS))
        for label in (*RANKINGS, "SInE"):
            print(f"{label:10}", *(f"{covered[label, width]:5}" for width in WIDTHS))
        print(f"{1e6 * seconds / premises:.1f} ms of CPU to rank 1,000 premises\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=load_bundle)
    parser.add_argument("run", type=Path)
    parser.add_argument("problems", nargs="+", type=Path)
    arguments = parser.parse_args()
    selector, proofs = load_ranker(arguments.model), proofs_by_theorem(arguments.run)
    seen = set(map(theorem_of, arguments.model.theorems))
    unseen = (
        path for path in find_problems(arguments.problems) if theorem_of(path.stem) not in seen
    )
    for folder, paths in groupby(unseen, lambda path: path.parent):
        judge(folder.name, list(paths), selector, proofs)


if __name__ == "__main__":
    main()
