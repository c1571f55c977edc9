"""A model's card: what it learned from, whom that is owed to, and how to make it again."""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from hammer.training.report import fit_summary, markdown_table
from hammer.training.run import Proof


def portable_command(words: Iterable[str]) -> str:
    """Absolute paths are cut to their last part: a card travels, and should not show folders."""
    return shlex.join(re.sub(r"^(--[\w-]+=)?/(?:.*/)?(?=.)", r"\1", word) for word in words)


def write_card(
    method: str,
    strategy: str,
    proofs: Sequence[Proof],
    library: Sequence[Path],
    credit: str,
    commands: Sequence[str],
    figures: Mapping[str, float],
) -> str:
    by_folder = defaultdict(list)
    for proof in proofs:
        by_folder[proof.attempt.folder].append(proof.attempt.problem)
    rows = [(name, len(set(each)), len(each)) for name, each in sorted(by_folder.items())]
    read = sorted(Counter(path.parent.name for path in library).items())
    sections = [
        f"# A model of the method `{method}`, for `{strategy}`",
        "## Data",
        "The labels come from this prover's own checked proofs of these problems.",
        markdown_table(("Folder", "Problems proved", "Proofs"), rows),
        "The premise selector also read these problems." if read else "",
        markdown_table(("Folder", "Problems read"), read) if read else "",
        credit,
        "## Commands",
        "\n".join(f"    {line}" for command in commands for line in command.splitlines()),
        f"## Fit\n\n{fit_summary(figures)}." if figures else "",
    ]
    return "\n\n".join(filter(None, sections)) + "\n"
