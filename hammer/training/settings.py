"""Every setting of training, declared once: `--set`, the manual and the bundles read this class.

Settings marked `recorded` shape the examples on disk. The others only shape a fit, so they can be
changed afterwards with no proving.
"""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from hammer.base.settings import describe, parse_assignments, setting

NAMED_BLOCKS = ("vertical", "horizontal", "symbols")
PAPER_BLOCKS = (*NAMED_BLOCKS, "lengths", "conjecture")
DENSE_BLOCKS = ("shape", "derivation", "occurrences")
# The method enigmawatch adds "proof_state".
BLOCKS = (*NAMED_BLOCKS, "lengths", *DENSE_BLOCKS, "anonymous", "conjecture", "problem")


@dataclass(frozen=True)
class Settings:
    skolems: Literal["merged", "classes", "keyed"] = setting(
        "keyed",
        "Fresh symbols in named features: all `?`; by kind and arity, with the goal's apart; or "
        "also the axioms' by the formula that they come from.",
        choices=("merged", "classes", "keyed"),
        recorded=True,
    )
    form: str = setting(
        "scored",
        "An example is the clause as it waited, or as it was processed.",
        choices=("scored", "processed"),
        recorded=True,
    )
    picked: int = setting(
        600, "Picked negatives recorded per proof, evenly spread. 0 takes all.", recorded=True
    )
    unpicked: int = setting(200, "Clauses never picked, recorded as negatives.", recorded=True)

    blocks: tuple[str, ...] = setting(
        (*NAMED_BLOCKS, *DENSE_BLOCKS), "The blocks of features.", choices=BLOCKS
    )
    hash_base: int = setting(0, "Hash features into this many columns. 0 numbers them serially.")
    min_problems: int = setting(4, "Drop a column that occurs in fewer problems.", within=(1, 1e9))
    max_columns: int = setting(
        4000, "Keep the columns that occur in most problems.", within=(1, 500_000)
    )
    proofs_per_problem: int = setting(
        6, "Learn from at most this many proofs of a problem, quickest first. 0 takes all."
    )
    negatives: int = setting(800, "Negatives kept per problem, at random. 0 keeps all.")
    rows: int = setting(0, "Thin the negatives until this many rows are left. 0 sets no limit.")
    reconcile: bool = setting(
        True, "Drop repeated rows, and negatives that some proof of the same problem uses."
    )
    balance: str = setting(
        "problem",
        "Positives weigh as much as negatives: within each problem, over all, or not at all.",
        choices=("problem", "global", "none"),
    )
    size_power: float = setting(
        0.5,
        "Under balance=problem, a problem weighs its number of rows to this power.",
        within=(0, 1),
    )
    learner: str = setting(
        "trees", "XGBoost, or LIBLINEAR's logistic regression.", choices=("trees", "linear")
    )
    trees: int = setting(200, "Trees. 0 gives the control: the same score for every clause.")
    depth: int = setting(9, "The depth of a tree.", within=(1, 16))
    learning_rate: float = setting(0.15, "XGBoost's eta.", within=(1e-4, 1))
    bins: int = setting(32, "Thresholds tried per column.", within=(2, 1024))
    min_child_weight: float = setting(10.0, "The least second derivative in a leaf.")
    l2: float = setting(5.0, "The L2 penalty of tree leaves. A linear model takes C = 1 / l2.")
    row_share: float = setting(0.7, "The share of rows that each tree sees.", within=(0.01, 1))
    column_share: float = setting(
        0.5, "The share of columns that each tree sees.", within=(0.01, 1)
    )
    memory: int = setting(
        3500,
        "MB that a fit may use. Past it, trees read from disk; linear thins its examples.",
        within=(400, 1e9),
    )
    citations: bool = setting(
        True, "A premise selector also learns which premises the small problems list."
    )
    earlier_only: bool = setting(
        False, "A premise selector uses a proof only for problems with its theorem as a premise."
    )
    seed: int = setting(0, "Seeds the sampling and the trees.")
    watch: tuple[str, ...] = ()  # The assignments of `--watch`.

    def table(self) -> dict[str, Any]:
        return dataclasses.asdict(self)

    def changed(self, assignments: Iterable[str]) -> "Settings":
        """With each `NAME=VALUE` applied."""
        return dataclasses.replace(self, **parse_assignments(assignments, FIELDS))


FIELDS = describe(Settings)

PRESETS = {
    "named": Settings(),
    "general": Settings(blocks=(*DENSE_BLOCKS, "anonymous")),
    "paper": Settings(
        skolems="merged",
        form="processed",
        picked=0,
        unpicked=0,
        blocks=PAPER_BLOCKS,
        hash_base=2**15,
        min_problems=1,
        max_columns=500_000,
        proofs_per_problem=0,
        negatives=0,
        reconcile=False,
        balance="global",
        learning_rate=0.3,
        bins=256,
        min_child_weight=1.0,
        l2=0.0,
        row_share=1.0,
        column_share=1.0,
    ),
}
