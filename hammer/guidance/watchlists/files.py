"""Hint files: proofs as provers print them, or any TPTP clauses. Each file is one list."""

import re
from collections.abc import Iterable
from pathlib import Path

from hammer._prover import Control, Hints
from hammer.errors import InputError, Location
from hammer.reading import Includes, Problem, read_text
from hammer.reading.source import Source

# E's own role for hints, which is not TPTP. `axiom` and spaces keep the columns of errors right.
_WATCHLIST_ROLE = re.compile(rb"(\b(?:cnf|tcf|fof)\s*\(\s*(?:\w+|'[^'\n]*')\s*,\s*)watchlist\b")
# E starts its comments with #.
_HASH_COMMENT = re.compile(rb"^#", re.MULTILINE)
_DICTIONARY_START = re.compile(rb"^tff\(t1, type,", re.MULTILINE)


def read_hints(paths: Iterable[Path], control: Control) -> Hints:
    """Reads one list from each file. A folder stands for its files, in the order of their names."""
    return Hints.join([_read_list(file, control) for path in paths for file in _files(path)])


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(f for f in path.iterdir() if f.is_file() and not f.name.startswith("."))
    if not files:
        raise InputError(f"{path}: this folder has no hint files")
    return files


def _read_list(path: Path, control: Control) -> Hints:
    source = Source.load(path)
    text = _HASH_COMMENT.sub(b"%", _WATCHLIST_ROLE.sub(rb"\1axiom    ", source.data))
    file = read_text(text, control, name=source.name, includes=Includes.local(path.parent))
    if file.needs_translation:
        file = read_text(_first_order_steps(text), control, name=source.name)
    if file.has_arithmetic:
        raise InputError(f"{source.name}: hints cannot have arithmetic")
    if file.needs_translation:
        raise InputError(f"{source.name}: hints must be first-order clauses, or Hammer's own proof")
    hints, unusable, refutation = Hints.from_problem(Path(source.name).stem, file)
    # A proof starts from formulas. Anywhere else, one would be a hint that is silently lost.
    if unusable and not refutation:
        raise _not_a_clause(file, unusable[0])
    if not refutation and hints.sizes() == [0]:
        raise InputError(f"{source.name}: this hint file has no clauses")
    return hints


def _first_order_steps(text: bytes) -> bytes:
    """The proof of a typed problem from its dictionary on. Any other text stays whole."""
    dictionary = _DICTIONARY_START.search(text)
    return text[dictionary.start() :] if dictionary else text


def _not_a_clause(file: Problem, index: int) -> InputError:
    name, _, _, origin, line = file.formula(index)
    message = f"the hint {name} is not a clause, and the file is not a proof that ends in $false"
    return InputError(message, Location(origin, line, 1))
