"""HolyHammer runs a program named `eprover` that its user supplies, so we stand in for E.

The older HolyHammer takes all that follows `# SZS status` for the status, and loses a premise whose
name is quoted. The rewritten one accepts the same lines.
"""

import shlex
from collections.abc import Sequence
from pathlib import Path

from hammer.frontends.calls import Dialect
from hammer.frontends.connection import Connection, FrontEnd
from hammer.frontends.proving import Input


def _input_lines(inputs: Sequence[Input]) -> list[str]:
    return [
        f"fof(input_{number}, {used.role}, $true, file('problem', {used.name}))."
        for number, used in enumerate(inputs, 1)
    ]


_E = Dialect("hol4", "#", "--cpu-limit", 0.3, _input_lines, always_theorem=True)


def _describe(folder: Path, slots: Sequence[str]) -> Connection:
    program = shlex.quote(str(folder / "eprover"))
    return Connection(
        files={},
        next_step="Put the program where HolyHammer looks for E, and use `hh` or `holyhammer`:\n"
        f'  ln -s {program} "$HOLDIR/src/holyhammer/provers/eprover"\n'
        "If your HOL4 has the file src/holyhammer/hhProver.sml, start it with this instead:\n"
        f"  export HOL4_EPROVER_EXECUTABLE={program}",
    )


FRONT_END = FrontEnd({"eprover": _E}, _describe)
