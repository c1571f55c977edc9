"""Has real CoqHammer try lemmas of Coq's library, once with our connector and once with Debian's E.

    python benchmarks/coq_lemmas.py coq-dev --journal coq.jsonl [--sample 30]

The names of the set's files say which lemmas there are. Each is tried where it stands, in a copy of
its module, with CoqHammer's default racing and a daemon of two workers. It counts if Coq closes it.
Coq's own first try is turned off, and the library's copy of the lemma is hidden. An interrupted run
goes on from its journal, with the module that it was in.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from own_daemon import connected, own_daemon

from hammer.cli.arguments import add_problem_arguments, problems_of
from hammer.runs.journal import Journal

PROVERS = ("hammer", "E")
SLOTS = ("eprover", "vampire", "cvc4", "z3_tptp")
# Loading CoqHammer makes `intuition` stronger, which breaks the library's proofs of these.
ADMITTED = ("set_remove_3", "in_seq")


def with_attempts(source: str, lemmas: Sequence[str], seconds: int) -> str:
    """Each lemma keeps its own proof, after a try that leaves the goal as it was."""
    for lemma in ADMITTED:
        source = re.sub(rf"(?s)(Lemma {lemma} .*?)Proof\..*?Qed\.", r"\1Admitted.", source)
    for lemma in lemmas:
        statement = rf"(?:Lemma|Theorem|Corollary|Fact|Remark|Proposition)\s+{lemma}(?![\w'])"
        found = re.search(rf"(?s)({statement}.*?\bProof\b[^.]*\.)", source)
        if found is None:
            sys.exit(f"{lemma} is not in its module")
        hidden = f'Add Search Blacklist "{lemma}".'
        attempt = f'tryif assert_succeeds hammer then idtac "CLOSED {lemma}" else idtac.'
        shown = f'Remove Search Blacklist "{lemma}". idtac "TRIED {lemma}".'
        source = f"{source[: found.end()]}\n{hidden} {attempt} {shown}\n{source[found.end() :]}"
    source = source[: source.index("\n", source.rindex('idtac "TRIED'))]  # The rest takes time.
    settings = f"Set Hammer SAutoLimit 0. Set Hammer ATPLimit {seconds}."
    return f"From Hammer Require Import Hammer.\n{settings}\n{source}"


def closed_in(text: str, lemmas: Sequence[str], programs: Path) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "Copy.v").write_text(text, encoding="utf-8")
        path = f"{programs}{os.pathsep}{os.environ['PATH']}"
        ran = subprocess.run(
            ["coqc", "Copy.v"],
            cwd=folder,
            env=os.environ | {"PATH": path, "TMPDIR": folder},
            capture_output=True,
            text=True,
        )
    lines = ran.stdout.splitlines()
    if untried := [lemma for lemma in lemmas if f"TRIED {lemma}" not in lines]:
        sys.exit(f"Coq stopped before {untried[0]}:\n{ran.stderr[-2000:]}")
    return [lemma for lemma in lemmas if f"CLOSED {lemma}" in lines]


def program_folders(parent: Path) -> dict[str, Path]:
    """In each, the slots that its prover does not fill hide whatever else is installed."""
    ours, theirs = connected("coq", parent), parent / "e"
    shutil.copytree(ours, theirs, symlinks=True, ignore=lambda *_: SLOTS)
    (theirs / "eprover").symlink_to(shutil.which("eprover") or sys.exit("E is not installed"))
    for path in (folder / slot for folder in (ours, theirs) for slot in SLOTS):
        if not path.exists():
            path.symlink_to("/bin/false")
    return dict(zip(PROVERS, (ours, theirs), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_problem_arguments(parser)
    parser.set_defaults(sample=30)
    parser.add_argument("--journal", type=Path, required=True)
    parser.add_argument("--seconds", type=int, default=20, help="CoqHammer's ATPLimit")
    arguments = parser.parse_args()
    modules = defaultdict(list)
    for problem in problems_of(arguments):
        module, lemma, _ = problem.name.split("__")
        modules[module.replace("_", "/", 1)].append(lemma)
    library = Path(subprocess.check_output(["coqc", "-where"], text=True).strip(), "theories")
    closed: dict[str, list[str]] = {prover: [] for prover in PROVERS}
    with Journal(arguments.journal, "coq lemmas", 1) as journal, own_daemon(2) as parent:
        folders = program_folders(parent)
        done = {record["key"]: record["closed"] for record in journal.records}
        for module, lemmas in modules.items():
            source = (library / f"{module}.v").read_text(encoding="utf-8")
            text = with_attempts(source, lemmas, arguments.seconds)
            for prover, folder in folders.items():
                key = f"{prover} {arguments.seconds} {module} {' '.join(lemmas)}"
                if key not in done:
                    done[key] = closed_in(text, lemmas, folder)
                    journal.append({"key": key, "closed": done[key]})
                print(f"{module}, {prover}: {len(done[key])} of {len(lemmas)}", flush=True)
                closed[prover] += done[key]
    for prover, lemmas in closed.items():
        total = sum(map(len, modules.values()))
        print(f"{prover} closes {len(lemmas)} of {total}: {' '.join(lemmas)}")


if __name__ == "__main__":
    main()
