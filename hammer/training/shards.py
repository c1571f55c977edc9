"""A shard is all that training keeps of one proof: its examples, and the notes of the extras.

It is a zip file of plain arrays, so a damaged one fails its checksum, and a fit can read the labels
without the rows. Workers write shards, and need no numpy for it.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path

from hammer import _prover
from hammer.errors import InputError
from hammer.guidance.training_settings import Settings
from hammer.search.request import Refutation
from hammer.training.methods import EXTRAS, PREMISES


def make_shard(
    name: str, refutation: Refutation, settings: Settings, extras: Iterable[str]
) -> bytes:
    examples = refutation.search.training_examples(refutation.core, settings.unpicked)
    as_processed = settings.form == "processed"
    members = _prover.example_rows(examples, settings.skolems, as_processed, settings.picked)
    symbols = map(refutation.clauses.symbol, range(refutation.clauses.symbol_count))
    own = [text for text, kind, origin, *_ in symbols if origin == "input" and kind != "equality"]
    members["symbols"] = json.dumps(own).encode()
    for extra in dict.fromkeys((PREMISES, *extras)):
        members[extra] = EXTRAS[extra].take_note(name, refutation, examples)
    return pack_shard(members)


def pack_shard(members: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for member, array in members.items():
            archive.writestr(member, array)
    return content.getvalue()


def read_shard(path: Path, members: Iterable[str]) -> dict[str, bytes]:
    """Those of the members that it has."""
    try:
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in members if name in archive.namelist()}
    except (OSError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(
            f"{path} is damaged: {error}. Delete it, and training finds its proof again"
        ) from None
