"""The table of front-ends. `hammer connect` and `python -m hammer.frontends` both read it."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from hammer.frontends import coq, isabelle, why3
from hammer.frontends.calls import Dialect
from hammer.frontends.connection import Connection


class FrontEnd(NamedTuple):
    connect: Callable[[Path], Connection]  # Describes the files to write into a folder.
    dialects: tuple[Dialect, ...]  # The programs that those files run.


FRONT_ENDS = {
    "coq": FrontEnd(coq.connect, (coq.E, coq.VAMPIRE)),
    "why3": FrontEnd(why3.connect, (why3.DIALECT,)),
    "isabelle": FrontEnd(isabelle.connect, (isabelle.DIALECT,)),
}
DIALECTS = {dialect.name: dialect for each in FRONT_ENDS.values() for dialect in each.dialects}
