"""Captures training problems: what real CoqHammer sends for lemmas of Coq's standard library.

    python benchmarks/capture_coq.py coq-train --journal capture.jsonl

Each lemma is posed where it stands, in a copy of its module, to a stand-in for E that only keeps
the file. Half are posed as stated, and half after `intros` or their proof's own first induction or
case split. Files are named MODULE__LEMMA__VARIANT.p. The folders take turns, a module at a time,
and an interrupted run goes on from its journal. It needs Debian's coq and libcoq-hammer, about
a second of CPU for a problem, and over 5 GB of memory in a long run.
"""

import argparse
import itertools
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from hammer.runs.journal import Journal

# The test set comes from Arith, Lists, Sets, Sorting and ZArith. Neighbouring files restate each
# other's lemmas, so none of those folders may be here.
FOLDERS = (
    *("Bool", "FSets", "Logic", "MSets", "NArith", "Numbers", "PArith", "QArith", "Reals"),
    *("Relations", "Strings", "Structures", "Vectors", "Wellfounded"),
)
PREMISE_SHARES = {64: 0.45, 256: 0.45, 1024: 0.1}
FEWEST_LEMMAS = 8  # A smaller module does not repay loading what it requires.
INCLUDED_BY = {"Vectors.VectorSpec": "Vectors.Vector"}  # CoqHammer loads both.

SETTINGS = """\
From Hammer Require Import Hammer.
Set Hammer GSMode 0. Set Hammer SAutoLimit 0. Unset Hammer Parallel. Set Silent.
"""
STAND_IN = """\
#!/bin/sh
for last; do :; done
[ -f "$last" ] && cp "$last" "$TMPDIR/problem.p"
echo '# SZS status GaveUp'
"""
STATEMENT = re.compile(
    r"(?ms)^\s*(?:Lemma|Theorem|Corollary|Fact|Remark|Proposition)\s+([\w']+).*?\.(?=\s)"
)
ARGUMENTS = r"\b(?:[^.;]|\.(?=\S))*"  # A dot ends a tactic only before a blank.
OPENING = re.compile(
    rf"\s*(?:Proof\.\s+)?((?:(?:intros?|unfold|revert|generalize){ARGUMENTS}[.;]\s*)*"
    rf"(?:induction|induct|nzinduct|destruct|elim|case){ARGUMENTS})"
)


@dataclass(frozen=True)
class Goal:
    lemma: str
    position: int  # Where its statement ends in the source.
    variant: str
    commands: str  # They call CoqHammer once, and leave the proof as it was.


def without_comments(source: str) -> str:
    kept, depth, quoted = [], 0, False
    for token in re.split(r'(\(\*|\*\)|")', source):
        quoted ^= token == '"'
        if token == "(*" and not quoted:
            depth += 1
        elif token == "*)" and depth and not quoted:
            depth -= 1
            kept.append("" if depth else " ")
        elif not depth:
            kept.append(token)
    return "".join(kept)


def opening(proof: str) -> str | None:
    """The proof's steps up to an induction or case split, as one tactic, if it starts so."""
    found = OPENING.match(proof)
    return found and re.sub(r"\.\s+", "; ", found[1])


def goal_at(statement: re.Match[str], draw: random.Random) -> Goal:
    method = draw.choice(("knn", "nbayes"))
    (premises,) = draw.choices(list(PREMISE_SHARES), list(PREMISE_SHARES.values()))
    if draw.random() < 0.5:
        stage, tactic = "", "hammer"
    elif steps := opening(statement.string[statement.end() :]):
        case = draw.choice(("[ intros; hammer | .. ]", "[ .. | intros; hammer ]"))
        stage, tactic = "cases_", f"{steps}; {case}"
    else:
        stage, tactic = "intros_", "intros; hammer"
    commands = (
        f'Set Hammer PredictMethod "{method}". Set Hammer Predictions {premises}.\n'
        f"try ({tactic}; fail)."
    )
    return Goal(statement[1], statement.end(), f"{stage}{method}{premises}", commands)


def goals_of(module: str, source: str, most: int) -> list[Goal]:
    """A fixed sample of the module's lemmas, in the order of the source."""
    statements = {name_part(found[1]): found for found in STATEMENT.finditer(source)}
    draw = random.Random(module)
    goals = [goal_at(statement, draw) for statement in statements.values()]
    draw.shuffle(goals)
    return sorted(goals[:most], key=lambda goal: goal.position)


def functor_parameters(source: str) -> set[str]:
    headers = " ".join(re.findall(r"(?ms)^\s*Module\s.*?\.(?=\s)", source))
    lists = re.findall(r"\(\s*(?:Import\s|Export\s)?([\w\s']+):(?!=)", headers)
    return set(" ".join(lists).split())


def name_part(name: str) -> str:
    """Folds are drawn by what precedes a file name's first `__`, so no part may hold that."""
    return re.sub(r"[._]+", "_", name.replace("'", "_prime")).strip("_")


def has_premise(problem: str, lemma: str) -> bool:
    """In whichever module: a functor's lemmas come back under the names of its instances."""
    name = re.escape(lemma.replace("'", r"\'"))
    return re.search(rf"(?m)^fof\('\w[^,]*\.{name}',", problem) is not None


def in_turns(modules: Sequence[str]) -> list[str]:
    """One module of each folder after another, so that a run is varied wherever it stops."""
    shuffled = sorted(modules, key=lambda module: random.Random(module).random())
    folders = [[m for m in shuffled if m.startswith(f"{folder}.")] for folder in FOLDERS]
    return [module for turn in itertools.zip_longest(*folders) for module in turn if module]


class Coq:
    """One coqtop for all modules, since CoqHammer's first call takes 10 s to read the library."""

    def __init__(self, process: subprocess.Popen[str], problem: Path) -> None:
        self._process = process
        self._problem = problem
        self._cached_parameters: set[str] = set()

    def run(self, commands: str) -> str | None:
        """Returns the problem that CoqHammer sent meanwhile. Coq goes on after an error."""
        assert self._process.stdin and self._process.stdout
        self._problem.unlink(missing_ok=True)
        text = f"{commands}\nLocate end_of_commands."
        # Coq may fill its output pipe before it has read everything.
        writer = threading.Thread(
            target=print, args=[text], kwargs={"file": self._process.stdin, "flush": True}
        )
        writer.start()
        if not any("basename end_of_commands" in line for line in self._process.stdout):
            sys.exit("coqtop has stopped")
        writer.join()
        return self._problem.read_text(encoding="utf-8") if self._problem.exists() else None

    def problems(self, module: str, source: str, goals: Sequence[Goal]) -> Iterator[str | None]:
        # CoqHammer caches by name. Each copy gets its own, but a functor's parameter has no prefix.
        parameters = functor_parameters(source[: goals[-1].position])
        if parameters & self._cached_parameters:
            self.run("Hammer_cleanup.")
            self._cached_parameters.clear()
        self._cached_parameters |= parameters
        # The filter hides the library's original, which CoqHammer itself may have loaded.
        self.run(f"Definition start := tt. Add Hammer Filter Coq.{module}.")
        if module in INCLUDED_BY:
            self.run(f"Add Hammer Filter Coq.{INCLUDED_BY[module]}.")
        self.run(f"Module {name_part(module)}.")
        position = 0
        for goal in goals:
            # Loading CoqHammer breaks a few proofs. After a whole one, `Admitted` does nothing.
            passage = source[position : goal.position]
            passage = re.sub(r"\b(?:Qed|Defined)\.(?=\s)", r"\g<0> Admitted.", passage)
            self.run(f"Set Default Timeout 60.\n{passage}\nUnset Default Timeout.")
            yield self.run(goal.commands)
            position = goal.position
        self.run("Abort All. Reset start.")


@contextmanager
def started_coq() -> Iterator[Coq]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "eprover").write_text(STAND_IN, encoding="utf-8")
        Path(folder, "eprover").chmod(0o755)
        for other in ("vampire", "cvc4", "z3_tptp"):
            Path(folder, other).symlink_to("/bin/false")
        path = os.pathsep.join([folder, "/usr/libexec/coq-hammer", *os.get_exec_path()])
        with subprocess.Popen(
            ["coqtop", "-q"],
            cwd=folder,
            env=os.environ | {"PATH": path, "TMPDIR": folder},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
            errors="replace",
        ) as process:
            coq = Coq(process, Path(folder, "problem.p"))
            if coq.run(f"{SETTINGS}Goal 0 = 1. try hammer. Abort.") is None:
                sys.exit("CoqHammer sent no problem (Debian: libcoq-hammer)")
            yield coq


def capture(coq: Coq, module: str, source: str, most: int, out: Path) -> Counter[str]:
    counts = Counter(kept=0, circular=0, failed=0)
    goals = goals_of(module, source, most)
    for goal, problem in zip(goals, coq.problems(module, source, goals), strict=True):
        if problem is None:
            counts["failed"] += 1
        elif has_premise(problem, goal.lemma):
            counts["circular"] += 1
        else:
            counts["kept"] += 1
            partial = out / f"{name_part(module)}__{name_part(goal.lemma)}__{goal.variant}.partial"
            partial.write_text(problem, encoding="utf-8")
            partial.replace(partial.with_suffix(".p"))
    return counts


def library_sources() -> dict[str, str]:
    library = Path(subprocess.check_output(["coqc", "-where"], text=True).strip(), "theories")
    sources = {}
    for path in (path for folder in FOLDERS for path in (library / folder).rglob("*.v")):
        source = without_comments(path.read_text(encoding="utf-8"))
        if len(STATEMENT.findall(source)) >= FEWEST_LEMMAS:
            sources[".".join(path.relative_to(library).with_suffix("").parts)] = source
    return sources


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder for the problems")
    parser.add_argument("--journal", type=Path, required=True)
    parser.add_argument("--per-folder", type=int, default=180, help="the most problems of one")
    parser.add_argument("--per-module", type=int, default=30, help="the most lemmas posed of one")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    sources = library_sources()
    with Journal(arguments.journal, "coq capture", 1) as journal, started_coq() as coq:
        done = {record["module"]: record for record in journal.records}
        kept: Counter[str] = Counter()
        for module in in_turns(list(sources)):
            folder = module.partition(".")[0]
            most = min(arguments.per_module, arguments.per_folder - kept[folder])
            if module not in done:
                if most < FEWEST_LEMMAS:
                    continue
                counts = capture(coq, module, sources[module], most, arguments.out)
                done[module] = {"module": module, **counts}
                journal.append(done[module])
                print(module, *(f"{what}: {count}" for what, count in counts.items()), flush=True)
            kept[folder] += done[module]["kept"]
    print(f"{kept.total()} problems:", ", ".join(f"{f} {count}" for f, count in kept.items()))


if __name__ == "__main__":
    main()
