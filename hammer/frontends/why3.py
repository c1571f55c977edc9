"""Why3 matches the output against a driver's patterns, and trusts the verdict without a proof.

Our driver extends Why3's own for TF1, which sends numbers and polymorphic types as they are. It
adds the statuses that are missing there. Each of these patterns is anchored at a line's start, so
that no text of a goal can pass for a verdict.
"""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from hammer.errors import InputError
from hammer.frontends.calls import Dialect
from hammer.frontends.connection import STAMP, TRIAL_SECONDS, Connection, FrontEnd, Trial, which

PROGRAM = "hammer-why3"
_DIALECT = Dialect("why3", "%", "--time-limit", 0.1, lambda inputs: ())

_DEBIAN_DATA = Path("/usr/share/why3")
_PATTERNS = """\
outofmemory "^% SZS status MemoryOut"
unknown "^% SZS status ResourceOut" "resource limit"
unknown "^% SZS status User" "stopped"
unknown "^% SZS status Inappropriate" "unsupported logic"
fail "^% SZS status SyntaxError" "syntax error"
fail "^% SZS status InputError" "input error"
"""
# Hammer knows the axiom that is removed, and would only instantiate it in vain.
_ADDITIONS = """\
transformation "eliminate_let"

theory int.Int
  remove prop CompatOrderMult
end

theory real.Real
  remove prop CompatOrderMult
end
"""
_TRIAL = """\
module Trial
  use int.Int
  function f int : int
  axiom step: forall x. f x > x
  goal twice: forall x. f (f x) >= x + 2
end
"""


def _describe(folder: Path, slots: Sequence[str]) -> Connection:
    if not str(folder).isprintable():
        raise InputError(f"Why3's configuration cannot name the folder {str(folder)!r}")
    program, driver, config = (folder / name for name in (PROGRAM, "hammer.drv", "hammer.conf"))
    why3 = which("why3")
    drivers = (_data_folder(why3) if why3 else _DEBIAN_DATA) / "drivers"
    connection = Connection(
        files={driver: _driver(drivers), config: _config(program, driver)},
        next_step="Give Why3 the configuration, and choose the prover Hammer:\n"
        f"  why3 --extra-config {shlex.quote(str(config))} prove -P Hammer FILE.mlw",
    )
    if why3 is None:
        connection.missing.append("why3 is not on PATH (Debian: why3)")
    else:
        command = [str(Path(why3).absolute()), "--extra-config", str(config), "prove"]
        command += ["-P", "Hammer", "-t", str(TRIAL_SECONDS)]
        connection.trials.append(Trial("why3", command, "Valid", "trial.mlw", _TRIAL))
    return connection


def _data_folder(why3: str) -> Path:
    import subprocess

    ran = subprocess.run([why3, "--print-datadir"], capture_output=True, text=True)
    if ran.returncode:
        raise InputError(f"{why3} --print-datadir failed: {ran.stderr.strip()}")
    return Path(ran.stdout.strip())


def _driver(drivers: Path) -> str:
    # Why3 looks for a relative import beside the importing file.
    base = f"import {_string(drivers / 'tptp-tff1.drv')}\n"
    return f"(* {STAMP} *)\n\n{_PATTERNS}\n{base}\n{_ADDITIONS}"


def _config(program: Path, driver: Path) -> str:
    # Why3 splits the command much as a shell does, and then expands each % sign.
    word = re.sub(r"""[\s'"\\]""", r"\\\g<0>", str(program)).replace("%", "%%")
    # Sessions record the version: a new one would mark the user's proofs as another prover's.
    return f"""\
# {STAMP}
[prover]
name = "Hammer"
version = "1"
command = {_string(f"{word} --time-limit %t --memory-limit %m %f")}
driver = {_string(driver)}
"""


def _string(text: str | Path) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", str(text)) + '"'


FRONT_END = FrontEnd({PROGRAM: _DIALECT}, _describe)
