"""The problems that `PROBLEMS...` means on the command line, and the part that is held out."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from hammer.errors import InputError

SUFFIXES = (".p", ".tptp")
# The first that matches a file's stem gives its theorem.
_THEOREM_IN_STEM = [
    re.compile(pattern)
    for pattern in (
        r"(?P<article>\w+)__(?P<theorem>[a-z]+\d+_(?P=article))",  # Mizar's xboole_1__t3_xboole_1.
        r"(?P<theorem>[A-Z]{3}\d{3}|HL\d{6})[-+^_=]\d.*",  # TPTP's SET001+1 and SET001^5-lifted.
        r"(?P<theorem>.+?)__.+",  # MODULE__LEMMA: a module's lemmas restate each other.
        r"(?P<theorem>\w+)-[A-Z]\w*-\w+",  # Why3's FILE-Theory-GOAL.
    )
]
_FEWEST_THEOREMS = 20


def find_problems(paths: Iterable[Path]) -> list[Path]:
    """Returns the given files, and the problem files at any depth of the given folders.

    Each path is absolute, and comes once.
    """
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


def name_hash(path: Path, purpose: str) -> float:
    """Hashes the file's name to a number in [0, 1).

    A split made with it stays the same when files are added.
    """
    digest = hashlib.sha256(f"{purpose}/{path.name}".encode(errors="replace")).digest()
    return int.from_bytes(digest[:6]) / 2**48


def theorem_of(stem: str) -> str:
    """Returns what the versions of one theorem, or the lemmas of one module, have in common."""
    matches = (pattern.fullmatch(stem) for pattern in _THEOREM_IN_STEM)
    return next((match["theorem"] for match in matches if match), stem)


def theorem_hash(path: Path, purpose: str) -> float:
    """As `name_hash`, but the same for all files of one theorem."""
    return name_hash(Path(f"{theorem_of(path.stem)}.p"), purpose)


def can_draw_by_theorem(paths: Iterable[Path]) -> bool:
    """A draw among a few theorems or modules would hold out all of their files, or none."""
    return len({theorem_of(path.stem) for path in paths}) >= _FEWEST_THEOREMS


@cache
def draw(file_name: str, purpose: str, by_theorem: bool) -> float:
    return (theorem_hash if by_theorem else name_hash)(Path(file_name), purpose)


def split_holdout(paths: Sequence[Path], fraction: float) -> tuple[list[Path], list[Path]]:
    """Returns the problems to learn from, and those held out.

    The file's name decides, so a theorem is on the same side in all sets and encodings.
    """
    by_theorem = can_draw_by_theorem(paths)
    held = {path for path in paths if draw(path.name, "holdout", by_theorem) < fraction}
    return [path for path in paths if path not in held], [path for path in paths if path in held]


def sample(paths: Sequence[Path], size: int) -> list[Path]:
    """Takes a fixed sample. A smaller sample is part of every larger one."""
    chosen = set(sorted(paths, key=lambda path: name_hash(path, "sample"))[:size])
    return [path for path in paths if path in chosen]
