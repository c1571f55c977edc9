"""CoqHammer runs only provers of four fixed names, so we stand in for `eprover` and `vampire`.

It reads the status and the used inputs by character offset. The two dialects differ in the comment
sign and in the space before a premise's name, which must be quoted.
"""

import functools
import os
import shlex
import shutil
from pathlib import Path

from hammer.base.result import Result
from hammer.errors import InputError
from hammer.frontends.calls import Dialect
from hammer.frontends.connection import TRIAL_SECONDS, Connection, Trial, launcher
from hammer.frontends.inputs import used_inputs
from hammer.reading.names import quote, quote_file

_HELPERS = ("htimeout", "predict")
_DEBIAN_HELPERS = "/usr/libexec/coq-hammer"  # Debian keeps them off PATH.
_TRIAL = """\
From Hammer Require Import Hammer.
Set Hammer SAutoLimit 0.
Set Hammer GSMode 1.
Goal forall n : nat, n + 0 = n.
Proof. hammer. Qed.
"""
# CoqHammer guards each lemma with types, and gives a function's type only through an alias for its
# application. So unfold the aliases, and use a lemma's conclusion before its guards are proved.
_OPENING = """\
format = 1

[[queues]]
picks = 4
weight = "conjecture_symbol"
function = 5
goal_function = 0.2
goal_predicate = 0.2

[[queues]]
weight = "depth"

[options]
sine_tolerance = 1
sine_depth = 3
unfold_definitions = true
selection = "any_heavy"
prefer_initial = true
nongoal_factor = 3
"""


def _input_lines(gap: str, result: Result, file: Path) -> list[str]:
    # Numbered, since CoqHammer finds the role after the line's first comma.
    return [
        f"{used.language}(input_{number}, {used.role}, {used.formula}, "
        f"file({quote_file(str(file))},{gap}{quote(used.name)}))."
        for number, used in enumerate(used_inputs(result), 1)
    ]


E = Dialect(
    "eprover", "#", "--cpu-limit", 0.3, functools.partial(_input_lines, " "), opening=_OPENING
)
VAMPIRE = Dialect(
    "vampire",
    "%",
    "-t",
    0.3,
    functools.partial(_input_lines, ""),
    ignored=("--mode", "--proof", "--output_axiom_names"),
    opening=_OPENING,
)


def connect(folder: Path) -> Connection:
    if os.pathsep in str(folder):
        raise InputError(f"{folder} cannot be put on PATH, since it has a '{os.pathsep}' in it")
    connection = Connection(
        files={folder / dialect.name: launcher(dialect.name) for dialect in (E, VAMPIRE)},
        next_step="Start Coq, or your editor, with this setting, and use the tactic `hammer`:\n"
        f'  export PATH={shlex.quote(str(folder))}:"$PATH"',
        trials=[
            Trial(
                dialect.name,
                [folder / dialect.name, dialect.time_flag, str(TRIAL_SECONDS)],
                f"{dialect.comment} SZS status Theorem",
            )
            for dialect in (E, VAMPIRE)
        ],
    )
    path = os.pathsep.join([str(folder), *os.get_exec_path()])
    for name in _HELPERS:
        if helper := shutil.which(name, path=path + os.pathsep + _DEBIAN_HELPERS):
            connection.links[folder / name] = Path(helper).resolve()
        else:
            connection.missing.append(f"{name}, a program of CoqHammer (Debian: libcoq-hammer)")
    if (coqc := shutil.which("coqc")) is None:
        connection.missing.append("coqc is not on PATH (Debian: coq)")
    elif not connection.missing:
        connection.trials.append(
            Trial("coqc", [Path(coqc).absolute()], "Replace the", "Trial.v", _TRIAL, {"PATH": path})
        )
    return connection
