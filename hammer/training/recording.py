"""Records a proof as a shard. It runs in the worker that found the proof, and needs no numpy."""

import json
from collections.abc import Iterable

from hammer import _prover
from hammer.guidance.training_settings import TrainingSettings
from hammer.search.request import Refutation
from hammer.training.methods import EXTRAS, PREMISES
from hammer.training.shards import pack_shard


def make_shard(
    name: str, refutation: Refutation, settings: TrainingSettings, extras: Iterable[str]
) -> bytes:
    examples = refutation.search.training_examples(refutation.core, settings.unpicked)
    as_processed, decoded = settings.form == "processed", settings.view == "decoded"
    members = _prover.example_rows(
        examples, settings.skolems, as_processed, settings.picked, decoded
    )
    symbols = map(refutation.clauses.symbol, range(refutation.clauses.symbol_count))
    own = [text for text, kind, origin, *_ in symbols if origin == "input" and kind != "equality"]
    members["symbols"] = json.dumps(own).encode()
    for extra in dict.fromkeys((PREMISES, *extras)):
        members[extra] = EXTRAS[extra].take_note(name, refutation, examples)
    return pack_shard(members)
