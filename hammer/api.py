"""The public functions: `hammer prove` and `hammer check` for Python programs."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from hammer import _prover
from hammer.base.request_options import (
    DEFAULT_MEMORY_LIMIT,
    DEFAULT_TIME_LIMIT,
    PUBLIC_OPTIONS,
    Guidance,
)
from hammer.base.result import Progress, Result
from hammer.errors import InputError
from hammer.reading import Includes, Problem, read_file, read_text
from hammer.reading.premise_list import read_parts
from hammer.search import prove as proving
from hammer.search.request import Hooks, Request

if TYPE_CHECKING:
    from hammer.proofs.verify import Verdict

_NAME = "problem"  # Of a text, in errors and proofs.


def prove(
    problem: str | os.PathLike[str] = "",
    *,
    conjecture: str = "",
    premises: Sequence[str] = (),
    time_limit: float = DEFAULT_TIME_LIMIT,
    memory_limit: int = DEFAULT_MEMORY_LIMIT,
    cores: int | Literal["auto"] = 1,
    given_limit: int = 0,
    strategy: str | os.PathLike[str] | None = None,
    guidance: Guidance | None = None,
    model: str | os.PathLike[str] | None = None,
    watchlists: Sequence[str | os.PathLike[str]] = (),
    watch: Sequence[str] = (),
    minimize: bool = False,
    on_progress: Callable[[Progress], None] | None = None,
    cancelled: Callable[[], bool] | None = None,
) -> Result:
    """Proves a TPTP problem in this process. The options are those of `hammer prove`.

    `problem` is TPTP text or a `Path`. Or give `conjecture` and `premises`, as annotated formulas.
    Failing to find a proof is a result. Bad input raises `InputError`.
    """
    arguments = locals()
    if isinstance(premises, str | os.PathLike):
        raise InputError("premises is a list, even if it has one member")
    request = Request(**{o.name: o.converted(arguments[o.name]) for o in PUBLIC_OPTIONS})
    if bool(problem) == bool(conjecture or premises):
        raise InputError("give either a problem, or a conjecture and premises")

    def read(control: _prover.Control) -> Problem:
        if problem:
            return _read(problem, control)
        includes = Includes.local(Path())
        return read_parts(premises, conjecture, control, name=_NAME, includes=includes)

    return proving.prove(read, request, Hooks(cancelled, on_progress))


def check(problem: str | os.PathLike[str], proof: str) -> "Verdict":
    """Checks a proof or an interpretation, as `prove` gives it, against TPTP text or a `Path`."""
    from hammer.proofs.verify import verify

    return verify(_read(problem, None), proof)


def _read(problem: str | os.PathLike[str], control: _prover.Control | None) -> Problem:
    if isinstance(problem, str):
        return read_text(problem, control, name=_NAME, includes=Includes.local(Path()))
    return read_file(Path(problem), control)
