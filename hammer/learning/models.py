"""Fits a library's three models to the recorded proofs of its goals, and writes their bundles."""

import contextlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from hammer.errors import InputError
from hammer.guidance.bundle import THEOREMS, names_part, write_bundle
from hammer.guidance.training_settings import TrainingSettings
from hammer.strategies.catalog import shipped_schedule
from hammer.strategies.strategy_file import schedule_text
from hammer.training.clauses.fitting import fit
from hammer.training.methods import EXTRAS, PREMISES
from hammer.training.notes import Note
from hammer.training.shards import read_shard

CLAUSES, SELECTOR, WATCHLISTS = "clauses", "selector", "watchlists"
# Slices are short, so a smaller model than `hammer train` makes pays for itself sooner.
SETTINGS = TrainingSettings(
    picked=300, unpicked=100, negatives=400, rows=400_000, trees=80, learning_rate=0.25, memory=1000
)
_STRATEGY = "base"  # A bundle must name one, for when it is used alone.

Shards = Mapping[Path, Sequence[Path]]  # Of each problem, the quickest proof first.


def fit_models(
    folder: Path, shards: Shards, unseen: Shards, problems: Sequence[Path], threads: int
) -> float | None:
    """Returns the clause model's AUC on the unseen proofs, if they have one.

    A model is left out if the proofs have nothing for it, as when no search took a wrong turn.
    """
    folder.mkdir(parents=True)
    if not shards:
        return None
    theorems = {THEOREMS: names_part(problem.stem for problem in problems)}

    def write(name: str, method: str, parts: Mapping[str, bytes]) -> None:
        write_bundle(
            folder / name,
            method=method,
            strategy_name=_STRATEGY,
            strategy_text=schedule_text(shipped_schedule(_STRATEGY)),
            proofs=sum(map(len, shards.values())),
            settings=SETTINGS.table(),
            parts={**parts, **theorems},
            card=f"A daemon learned this model from its proofs of {len(shards)} goals.\n",
        )

    for name, method, extra in (
        (SELECTOR, "premises", PREMISES),
        (WATCHLISTS, "proofwatch", "watchlists"),
    ):
        notes = [
            Note(problem.stem, read_shard(shard, [extra])[extra])
            for problem, own in shards.items()
            for shard in own
        ]
        with contextlib.suppress(InputError):
            write(
                name,
                method,
                EXTRAS[extra].learn(notes, dict.fromkeys(problems, ""), SETTINGS, threads),
            )
    try:
        parts, figures = fit([*shards.values()], [*unseen.values()], SETTINGS, threads, folder)
    except InputError:
        return None
    write(CLAUSES, "enigma", parts)
    return figures.get("auc")
