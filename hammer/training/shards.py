"""A shard is all that training keeps of one proof: its examples, and the notes of the extras.

It is a zip file of plain arrays, so a damaged one fails its checksum, and a fit can read the labels
without the rows.
"""

import io
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path

from hammer.errors import InputError


def pack_shard(members: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for member, array in members.items():
            archive.writestr(member, array)
    return content.getvalue()


def read_shard(path: Path, members: Iterable[str]) -> dict[str, bytes]:
    """Returns those of the members that the shard has."""
    try:
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in members if name in archive.namelist()}
    except (OSError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(
            f"{path} is damaged: {error}. Delete it, and training finds its proof again"
        ) from None
