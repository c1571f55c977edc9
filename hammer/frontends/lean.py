"""lean-auto and LeanHammer run Zipperposition, so we stand in for it. Our own tactic calls it too.

lean-auto parses all of the output, with a parser that refuses most of a real proof. It takes a fact
for used if a statement has the fact's name, so we print one empty statement for each.
"""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from hammer.frontends.calls import Dialect
from hammer.frontends.connection import STAMP, Connection, FrontEnd, Trial, which
from hammer.frontends.proving import Input

_PROGRAM = "zipperposition"
_TACTIC = "EnigmaHammer.lean"
_TRIAL = """\
import EnigmaHammer
example (p q : Nat → Prop) (h : ∀ n, p n → q n) (k : p 1) : q 1 := by enigma_hammer
"""


def _statements(inputs: Sequence[Input]) -> list[str]:
    return [f"thf({used.name}, axiom, $true)." for used in inputs]


_ZIPPERPOSITION = Dialect("zipperposition", "%", "-t", 0.1, _statements, shows_countermodel=True)


def _string(path: Path) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", str(path)) + '"'


def _describe(folder: Path, slots: Sequence[str]) -> Connection:
    program, tactic = _string(folder / _PROGRAM), folder / _TACTIC
    source = Path(__file__).with_name(_TACTIC).read_text(encoding="utf-8")
    connection = Connection(
        files={tactic: f"-- {STAMP}\n" + source.replace(f'"{_PROGRAM}"', program)},
        next_step=f"For the tactic `enigma_hammer`, copy {shlex.quote(str(tactic))}\n"
        "into your project, and import it. For lean-auto or LeanHammer, set these options:\n"
        "  set_option auto.tptp.zipperposition.useDefault false\n"
        f"  set_option auto.tptp.zipperposition.customPath {program}",
    )
    if (lean := which("lean")) is None:
        connection.missing.append("lean is not on PATH")
    else:
        script = 'cp "$1" . && "$0" -o EnigmaHammer.olean EnigmaHammer.lean && "$0" "$2"'
        command = ["/bin/sh", "-c", script, str(Path(lean).absolute()), str(tactic)]
        trial = Trial("lean", command, "Try this", "Trial.lean", _TRIAL, {"LEAN_PATH": "."})
        connection.trials.append(trial)
    return connection


FRONT_END = FrontEnd({_PROGRAM: _ZIPPERPOSITION}, _describe)
