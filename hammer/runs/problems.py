"""The problems that `PROBLEMS...` means on the command line, and the part that is held out."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from hammer.errors import InputError

SUFFIXES = (".p", ".tptp")


def find_problems(paths: Iterable[Path]) -> list[Path]:
    """Files as given, and the problem files at any depth of folders. Absolute, each once."""
    found: list[Path] = []
    for path in paths:
        if path.is_dir():
            inside = sorted(f for f in path.rglob("*") if f.suffix in SUFFIXES and not f.is_dir())
            if not inside:
                raise InputError(f"{path}: no file in this folder ends in {' or '.join(SUFFIXES)}")
            found += inside
        elif path.exists():
            found.append(path)
        else:
            raise InputError(f"{path}: no such file or folder")
    return list(dict.fromkeys(path.absolute() for path in found))


def lot(path: Path, purpose: str) -> float:
    """A number in [0, 1) that depends only on the file's name, so a draw survives new files."""
    digest = hashlib.sha256(f"{purpose}/{path.name}".encode(errors="replace")).digest()
    return int.from_bytes(digest[:6]) / 2**48


def split_holdout(paths: Sequence[Path], fraction: float) -> tuple[list[Path], list[Path]]:
    """Those to learn from, and those held out. A theorem is on one side in all sets."""
    held = {path for path in paths if lot(path, "holdout") < fraction}
    return [path for path in paths if path not in held], [path for path in paths if path in held]


def sample(paths: Sequence[Path], size: int) -> list[Path]:
    """A smaller sample is part of every larger one."""
    chosen = set(sorted(paths, key=lambda path: lot(path, "sample"))[:size])
    return [path for path in paths if path in chosen]
