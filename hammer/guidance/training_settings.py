"""Every setting of training, declared once: `--set`, the manual and the bundles read this class.

Settings marked `recorded` shape the examples on disk. The others only shape a fit, so they can be
changed afterwards with no proving.
"""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from hammer.base.settings import describe, parse_assignments, setting
from hammer.errors import UsageError

NAMED_BLOCKS = ("vertical", "horizontal", "symbols")
PAPER_BLOCKS = (*NAMED_BLOCKS, "lengths", "conjecture")
DENSE_BLOCKS = ("shape", "derivation", "occurrences")
DECODED_BLOCKS = ("encoding", "ancestry", "style")  # They need `view=decoded`.
# The method enigmawatch adds "proof_state".
BLOCKS = (
    *NAMED_BLOCKS,
    "lengths",
    *DENSE_BLOCKS,
    "anonymous",
    "conjecture",
    "problem",
    *DECODED_BLOCKS,
)
# A table leaves these out at their defaults, so that it stays what earlier versions wrote.
_LATER_SETTINGS = ("votes", "view", "first_trees", "first_depth")


@dataclass(frozen=True)
class TrainingSettings:
    skolems: Literal["merged", "classes", "keyed"] = setting(
        "keyed",
        "How Skolem symbols and introduced definitions appear in features that use names. With "
        "`merged` they all look alike. With `classes` they differ by kind and arity, and by "
        "whether they come from the goal. With `keyed`, the others also differ by the axiom that "
        "they come from. This cannot change once a run has begun.",
        choices=("merged", "classes", "keyed"),
        recorded=True,
    )
    view: str = setting(
        "plain",
        "Whether features see a clause as it is (`plain`), or through apply symbols, truth "
        "predicates and the names that a search invents (`decoded`). This cannot change once a "
        "run has begun.",
        choices=("plain", "decoded"),
        recorded=True,
    )
    form: str = setting(
        "scored",
        "Whether an example is the clause as it was while passive (`scored`), or as it was when "
        "it had been processed.",
        choices=("scored", "processed"),
        recorded=True,
    )
    picked: int = setting(
        600,
        "How many useless given clauses are recorded for each proof, spread evenly over the "
        "search. 0 takes all.",
        recorded=True,
    )
    unpicked: int = setting(
        200,
        "How many clauses that were never chosen are recorded as negative examples.",
        recorded=True,
    )

    blocks: tuple[str, ...] = setting(
        (*NAMED_BLOCKS, *DENSE_BLOCKS),
        "The blocks of features that the model sees.",
        choices=BLOCKS,
    )
    hash_base: int = setting(
        0, "Hashes the features into this many columns. 0 gives each feature its own column."
    )
    min_problems: int = setting(
        4, "Drops a column that occurs in fewer problems than this.", within=(1, 1e9)
    )
    max_columns: int = setting(
        4000,
        "Keeps at most this many columns, those that occur in the most problems.",
        within=(1, 500_000),
    )
    proofs_per_problem: int = setting(
        6, "Learns from at most this many proofs of a problem, the quickest first. 0 takes all."
    )
    negatives: int = setting(
        800, "How many negative examples are kept for each problem, at random. 0 keeps all."
    )
    rows: int = setting(
        0, "Thins the negative examples until this many examples are left. 0 sets no limit."
    )
    reconcile: bool = setting(
        True, "Drops repeated examples, and negative ones that some proof of the same problem uses."
    )
    balance: str = setting(
        "problem",
        "Makes the positive examples weigh as much as the negative ones, within each problem "
        "(`problem`) or over all of them (`global`). With `library`, they do so within each "
        "problem, and all libraries with at least 100 proved problems weigh the same.",
        choices=("problem", "library", "global", "none"),
    )
    size_power: float = setting(
        0.5,
        "Where problems are balanced, each weighs its number of examples to this power.",
        within=(0, 1),
    )
    learner: str = setting(
        "trees",
        "Fits XGBoost's boosted trees, or LIBLINEAR's logistic regression.",
        choices=("trees", "linear"),
    )
    trees: int = setting(
        200, "The number of trees. 0 makes a control, which gives every clause the same score."
    )
    depth: int = setting(9, "The depth of a tree.", within=(1, 16))
    learning_rate: float = setting(
        0.15, "How much each tree adds to the score. XGBoost calls it eta.", within=(1e-4, 1)
    )
    bins: int = setting(32, "How many thresholds are tried for each column.", within=(2, 1024))
    min_child_weight: float = setting(
        10.0,
        "The least evidence that a leaf needs, as the sum of its examples' second derivatives.",
    )
    l2: float = setting(
        5.0, "The L2 penalty on large values in leaves. A linear model takes C = 1 / `l2`."
    )
    row_share: float = setting(
        0.7, "The share of the examples that each tree sees.", within=(0.01, 1)
    )
    column_share: float = setting(
        0.5, "The share of the columns that each tree sees.", within=(0.01, 1)
    )
    first_trees: int = setting(
        0,
        "The number of trees in the first phase, which estimates scores so that a search need not "
        "score every clause in full. 0 fits none.",
        within=(0, 1000),
    )
    first_depth: int = setting(5, "The depth of a tree in the first phase.", within=(1, 16))
    memory: int = setting(
        3500,
        "The megabytes that a fit may use. Beyond it, trees read their examples from disk, and a "
        "linear model thins them.",
        within=(400, 1e9),
    )
    citations: bool = setting(
        True, "A premise selector also learns which premises the small problems list."
    )
    votes: bool = setting(
        True,
        "A premise selector remembers its proofs, and lets those of like theorems vote. Without "
        "votes it needs no names, and so can serve a library that it never saw.",
    )
    earlier_only: bool = setting(
        False, "A premise selector uses a proof only for problems with its theorem as a premise."
    )
    seed: int = setting(0, "Seeds the sampling and the trees.")
    watch: tuple[str, ...] = ()  # The assignments of `--watch`.

    def table(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in dataclasses.asdict(self).items()
            if name not in _LATER_SETTINGS or value != FIELDS[name]["default"]
        }

    def changed(self, assignments: Iterable[str]) -> "TrainingSettings":
        """Returns a copy with each `NAME=VALUE` applied."""
        new = dataclasses.replace(self, **parse_assignments(assignments, FIELDS))
        for block in DECODED_BLOCKS:
            if block in new.blocks and new.view != "decoded":
                raise UsageError(f"the block {block} needs view=decoded")
        return new


FIELDS = describe(TrainingSettings)

PRESETS = {
    "named": TrainingSettings(),
    "general": TrainingSettings(blocks=(*DENSE_BLOCKS, "anonymous")),
    "universal": TrainingSettings(
        view="decoded",
        blocks=("shape", "derivation", "problem", *DECODED_BLOCKS),
        balance="library",
        trees=150,
        depth=8,
        learning_rate=0.18,
        first_trees=30,
    ),
    "specialist": TrainingSettings(
        view="decoded",
        blocks=(*NAMED_BLOCKS, *DENSE_BLOCKS, "encoding", "ancestry"),
        trees=150,
        depth=8,
        learning_rate=0.18,
        first_trees=30,
    ),
    "paper": TrainingSettings(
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
