"""A model's card: what it is for, what it learned from, how it does and where it fails."""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from hammer.training.report import fit_summary, markdown_table
from hammer.training.run import Proof

_PURPOSES = {
    "enigma": "scores clauses with boosted trees, to choose the one that a search works on next",
    "linear": "scores clauses with a linear model, to choose the one that a search works on next",
    "premises": "ranks a problem's premises, so that a search can keep only the likely ones",
    "proofwatch": "holds earlier proofs as watchlists, which a search follows as far as they fit",
    "enigmawatch": "holds earlier proofs as watchlists, and scores clauses by how they fit too",
}
_COLUMNS = {
    "Problems": ("problems", ","),
    "Examples": ("examples", ","),
    "Weight": ("weight", ".0%"),
    "Held-out problems": ("held_out", ","),
    "AUC": ("auc", ".3f"),
}
_LIMITS = (
    "The model only decides what a search tries first, so it cannot make an answer wrong. It may "
    "cost proofs on problems unlike those above, and under other strategies. It looks better than "
    "it is on the problems that it learned from, so judge it by held-out ones."
)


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
    sections = [
        f"# A model of the method `{method}`, for `{strategy}`",
        "## What it is for",
        f"This model {_PURPOSES[method]}. To prove with it and the strategy that it was trained "
        "for, give its folder to `hammer prove --model`.",
        "## What it learned from",
        *_data(proofs, library),
        credit or "No credit or terms were given for these problems.",
        "## Where it fails",
        _LIMITS,
        # A user's model has no script that rebuilds it, and may travel without its run.
        "## How it was made",
        "\n".join(f"    {line}" for command in commands for line in command.splitlines()),
        "## How it does",
        f"The fit: {fit_summary(figures)}." if figures else "",
        "" if "auc" in figures else "No scores of clauses were measured on unseen problems.",
        *_by_library(figures),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def results_section(table: str) -> str:
    """What an exported card gains: a model's searches run only after its card is written."""
    return (
        "\n### Problems proved\n\nS is the strategy alone. In S⊙M the model chooses every clause, "
        "and in S⊕M it takes turns with S. This model is the M with the highest number. The "
        f"held-out problems are those that it has not seen.\n\n{table}\n"
    )


def _by_library(figures: Mapping[str, float]) -> list[str]:
    """A figure of one library has the key `FIGURE of LIBRARY`."""
    libraries = [key.partition(" of ")[2] for key in figures if key.startswith("weight of ")]
    if len(libraries) < 2:
        return []
    rows = []
    for name in libraries:
        cells = ((form, figures.get(f"{figure} of {name}")) for figure, form in _COLUMNS.values())
        rows.append(
            [name, *("" if value is None else format(value, form) for form, value in cells)]
        )
    return [
        "The weight is a library's share in the fit. The AUC is how often, in a held-out proof, "
        "the model ranks a useful clause above a useless one.",
        markdown_table(("Library", *_COLUMNS), rows),
    ]


def _data(proofs: Sequence[Proof], library: Sequence[Path]) -> list[str]:
    by_folder = defaultdict(list)
    for proof in proofs:
        by_folder[proof.attempt.folder].append(proof.attempt.problem)
    rows = [(name, len(set(each)), len(each)) for name, each in sorted(by_folder.items())]
    paragraphs = [
        "It learned from Hammer's own checked proofs of these problems.",
        markdown_table(("Folder", "Problems proved", "Proofs"), rows),
    ]
    if read := sorted(Counter(path.parent.name for path in library).items()):
        paragraphs.append("The premise selector also read these problems.")
        paragraphs.append(markdown_table(("Folder", "Problems read"), read))
    return paragraphs
