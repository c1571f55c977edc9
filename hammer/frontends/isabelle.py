"""Sledgehammer's list of provers is fixed, so an Isabelle component takes some of their slots.

Isabelle bundles neither iProver nor Leo-III, so the user loses nothing by those two. Only Vampire's
slot gets polymorphic problems. Sledgehammer silently stops at a step that it cannot parse, and
needs only the names of the used facts: we print those, and one step from all of them to `$false`.
"""

import shlex
from collections.abc import Sequence
from pathlib import Path

from hammer.frontends.calls import Dialect
from hammer.frontends.connection import STAMP, Connection, FrontEnd, which
from hammer.frontends.proving import Input

_RESERVE_SECONDS = 0.1


def _refutation(inputs: Sequence[Input]) -> list[str]:
    """A leaf's formula is not compared with the problem's, and a real one may be unreadable."""
    leaves = {f"f{number}": used for number, used in enumerate(inputs, 1)}
    inference = f"inference(hammer, [status(thm)], [{','.join(leaves)}])"
    return [
        # From iProver, Sledgehammer would throw away a block that is called CNFRefutation.
        "% SZS output start Proof",
        *(f"tff({f}, {x.role}, ($true), file(problem, {x.name}))." for f, x in leaves.items()),
        f"tff(f{len(leaves) + 1}, plain, $false, {inference}).",
        "% SZS output end Proof",
    ]


_IPROVER = Dialect(
    "iprover",
    "%",
    "--time_out_real",
    _RESERVE_SECONDS,
    _refutation,
    ignored=("--clausifier", "--clausifier_options"),
)
_LEO3 = Dialect("leo3", "%", "-t", _RESERVE_SECONDS, _refutation, ("--atp",), rounded_up=True)
# The value of --input_file is not ignored: it is the file.
_VAMPIRE = Dialect(
    "isabelle",
    "%",
    "-t",
    _RESERVE_SECONDS,
    _refutation,
    ignored=(
        "--input_syntax",
        "--proof",
        "--output_axiom_names",
        "--mode",
        "--schedule",
        "--proof_extra",
        "--forced_options",
    ),
    rounded_up=True,
)


def _describe(folder: Path, slots: Sequence[str]) -> Connection:
    # A component knows its own folder. Theories of release 0.1.0 find it by the last variable.
    homes = [f'{name.upper()}_HOME="$COMPONENT"\n' for name in (*slots, "enigma_hammer")]
    connection = Connection(
        files={folder / "etc" / "settings": f"# {STAMP}\n{''.join(homes)}"},
        next_step="Register the folder, and restart Isabelle:\n"
        f"  isabelle components -u {shlex.quote(str(folder))}\n"
        f"Then call `sledgehammer [provers = {' '.join(slots)}]`.",
    )
    if not which("isabelle"):
        connection.missing.append("isabelle is not on PATH")
    return connection


FRONT_END = FrontEnd(
    {"iprover": _IPROVER, "leo3": _LEO3, "vampire": _VAMPIRE}, _describe, on_request=["vampire"]
)
