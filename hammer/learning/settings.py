"""Every setting of training, declared once: `--set`, the manual and the bundles read this class.

Settings marked `recorded` shape the examples on disk. The others only shape a fit, so they can be
changed afterwards with no proving.
"""

import dataclasses
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from hammer.errors import UsageError

_Value = TypeVar("_Value")

NAMED_BLOCKS = ("vertical", "horizontal", "symbols")
PAPER_BLOCKS = (*NAMED_BLOCKS, "lengths", "conjecture")
DENSE_BLOCKS = ("lengths", "occurrences", "derivation", "shape")
# The method enigmawatch adds "proof_state".
BLOCKS = (*NAMED_BLOCKS, *DENSE_BLOCKS, "anonymous", "conjecture", "problem")


def _setting(
    default: _Value,
    help_text: str,
    *,
    choices: Iterable[str] = (),
    within: tuple[float, float] = (0, 1e9),
    recorded: bool = False,
) -> _Value:
    about = {"help": help_text, "choices": tuple(choices), "within": within, "recorded": recorded}
    return dataclasses.field(default=default, metadata=about)


@dataclass(frozen=True)
class Settings:
    skolems: Literal["merged", "classes", "keyed"] = _setting(
        "keyed",
        "Fresh symbols in named features: all `?`; by kind and arity, with the goal's apart; or "
        "also the axioms' by the formula that they come from.",
        choices=("merged", "classes", "keyed"),
        recorded=True,
    )
    form: str = _setting(
        "scored",
        "An example is the clause as it waited, or as it was processed.",
        choices=("scored", "processed"),
        recorded=True,
    )
    picked: int = _setting(
        600, "Picked negatives recorded per proof, evenly spread. 0 takes all.", recorded=True
    )
    unpicked: int = _setting(200, "Clauses never picked, recorded as negatives.", recorded=True)

    blocks: tuple[str, ...] = _setting(
        (*NAMED_BLOCKS, *DENSE_BLOCKS), "The blocks of features.", choices=BLOCKS
    )
    hash_base: int = _setting(0, "Hash features into this many columns. 0 numbers them serially.")
    min_problems: int = _setting(
        4, "Drop a column that occurs in fewer problems.", within=(1, 1e9)
    )
    max_columns: int = _setting(4000, "Keep the columns that occur in most problems. 0 keeps all.")
    proofs_per_problem: int = _setting(
        4, "Learn from at most this many proofs of a problem, quickest first. 0 takes all."
    )
    negatives: int = _setting(300, "Negatives kept per problem, at random. 0 keeps all.")
    rows: int = _setting(0, "Thin the negatives until this many rows are left. 0 sets no limit.")
    reconcile: bool = _setting(
        True, "Drop repeated rows, and negatives that some proof of the same problem uses."
    )
    balance: str = _setting(
        "problem",
        "Positives weigh as much as negatives: within each problem, over all, or not at all.",
        choices=("problem", "global", "none"),
    )
    size_power: float = _setting(
        0.5,
        "Under balance=problem, a problem weighs its number of rows to this power.",
        within=(0, 1),
    )
    trees: int = _setting(200, "Trees. 0 gives the control: the same score for every clause.")
    depth: int = _setting(9, "The depth of a tree.", within=(1, 20))
    learning_rate: float = _setting(0.15, "XGBoost's eta.", within=(1e-4, 1))
    bins: int = _setting(32, "Thresholds tried per column.", within=(2, 1024))
    min_child_weight: float = _setting(10.0, "The least second derivative in a leaf.")
    l2: float = _setting(5.0, "The L2 penalty of tree leaves. A linear model takes C = 1 / l2.")
    row_share: float = _setting(0.7, "The share of rows that each tree sees.", within=(0.01, 1))
    column_share: float = _setting(
        0.5, "The share of columns that each tree sees.", within=(0.01, 1)
    )
    memory: int = _setting(
        3500, "MB that a fit may use. Past it, examples are thinned.", within=(400, 1e9)
    )
    seed: int = _setting(0, "Seeds the sampling and the trees.")

    def table(self) -> dict[str, Any]:
        """As JSON would give it back."""
        return {**dataclasses.asdict(self), "blocks": list(self.blocks)}

    def recorded(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name, field in FIELDS.items() if field["recorded"]}

    def changed(self, assignments: Iterable[str]) -> "Settings":
        """With each `NAME=VALUE` applied."""
        values = dict(_parse(assignment) for assignment in assignments)
        return dataclasses.replace(self, **values)


FIELDS: dict[str, Mapping[str, Any]] = {
    field.name: {**field.metadata, "default": field.default}
    for field in dataclasses.fields(Settings)
}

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
        max_columns=0,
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


def _parse(assignment: str) -> tuple[str, Any]:
    name, equals, text = assignment.partition("=")
    if not equals or name not in FIELDS:
        raise UsageError(f"'{assignment}' is not NAME=VALUE with a name of: {', '.join(FIELDS)}")
    field = FIELDS[name]
    kind = type(field["default"])
    if kind in (int, float):
        least, greatest = field["within"]
        try:
            number = kind(text)
        except ValueError:
            number = math.nan
        if not least <= number <= greatest:
            noun = "a whole number" if kind is int else "a number"
            raise UsageError(f"{name} takes {noun} from {least:g} to {greatest:g}, not '{text}'")
        return name, number
    choices = ("true", "false") if kind is bool else field["choices"]
    words = text.split(",") if kind is tuple else [text]
    for word in words:
        if word not in choices:
            raise UsageError(f"{name} takes {', '.join(choices)}, not '{word}'")
    if kind is tuple:
        return name, tuple(word for word in choices if word in words)
    return name, (text == "true" if kind is bool else text)
