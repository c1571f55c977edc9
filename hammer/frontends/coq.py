"""CoqHammer runs only provers of four fixed names, so we stand in for E, Vampire or CVC4.

It reads the status and the used inputs by character offset. The dialects of E and Vampire differ in
the comment sign and in the space before a premise's name, which must be quoted.
"""

import functools
import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from hammer.errors import InputError
from hammer.frontends.calls import Dialect
from hammer.frontends.connection import Connection, FrontEnd, Trial, which
from hammer.frontends.proving import Input

_HELPERS = ("htimeout", "predict")
_DEBIAN_HELPERS = "/usr/libexec/coq-hammer"  # Debian keeps them off PATH.
_TRIAL = """\
From Hammer Require Import Hammer.
Set Hammer SAutoLimit 0.
Set Hammer GSMode 1.
Goal forall n : nat, n + 0 = n.
Proof. hammer. Qed.
"""


def _quoted(used: Input) -> str:
    return used.name if used.name.startswith("'") else f"'{used.name}'"


def _input_lines(gap: str, inputs: Sequence[Input]) -> list[str]:
    # Numbered, since CoqHammer finds the role after the line's first comma.
    return [
        f"fof(input_{number}, {used.role}, $true, file('problem',{gap}{_quoted(used)}))."
        for number, used in enumerate(inputs, 1)
    ]


_E = Dialect("eprover", "#", "--cpu-limit", 0.3, functools.partial(_input_lines, " "))
_VAMPIRE = Dialect(
    "vampire",
    "%",
    "-t",
    0.3,
    functools.partial(_input_lines, ""),
    ignored=("--mode", "--proof", "--output_axiom_names"),
)
# CoqHammer gives seconds where the real CVC4 expects milliseconds.
_CVC4 = Dialect(
    "cvc4", "%", "--tlimit", 0.3, lambda inputs: [*map(_quoted, inputs)], unproved_exit_code=0
)


def _describe(folder: Path, slots: Sequence[str]) -> Connection:
    if os.pathsep in str(folder):
        raise InputError(f"{folder} cannot be put on PATH, since it has a '{os.pathsep}' in it")
    connection = Connection(
        files={},
        next_step="Start Coq, or your editor, with this setting, and use the tactic `hammer`:\n"
        f'  export PATH={shlex.quote(str(folder))}:"$PATH"',
    )
    path = os.pathsep.join([str(folder), *os.get_exec_path()])
    for name in _HELPERS:
        if helper := which(name, path + os.pathsep + _DEBIAN_HELPERS):
            connection.links[folder / name] = Path(helper).resolve()
        else:
            connection.missing.append(f"{name}, a program of CoqHammer (Debian: libcoq-hammer)")
    if (coqc := which("coqc")) is None:
        connection.missing.append("coqc is not on PATH (Debian: coq)")
    elif not connection.missing:
        connection.trials.append(
            Trial("coqc", [Path(coqc).absolute()], "Replace the", "Trial.v", _TRIAL, {"PATH": path})
        )
    return connection


FRONT_END = FrontEnd(
    {"eprover": _E, "vampire": _VAMPIRE, "cvc4": _CVC4}, _describe, on_request=["cvc4"]
)
