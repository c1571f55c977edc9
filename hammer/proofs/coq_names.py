"""Shows the symbols of CoqHammer's problems under Coq's own names.

CoqHammer writes `Coq.Init.Nat.add` as `cCoq_2eInit_2eNat_2eadd`, and ends it in `___24a2` where it
is applied to two arguments.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from hammer.base.result import ProofStep

_GOAL = "'_HAMMER_GOAL'"
_ESCAPED = r"(?:[A-Za-z0-9]|__|_[0-9a-f]{2})+"


def is_from_coq(steps: Sequence[ProofStep]) -> bool:
    """A proof from contradictory hypotheses lacks the goal, but seldom a name of the library."""
    return any(step.premise == _GOAL or "cCoq_2e" in step.formula for step in steps if step.premise)


def with_coq_names(steps: Sequence[ProofStep]) -> list[ProofStep]:
    pattern = re.compile(rf"\b(?:c|(V))({_ESCAPED})\b")
    return [replace(step, formula=pattern.sub(_plain, step.formula)) for step in steps]


def _plain(word: re.Match[str]) -> str:
    """A variable keeps its `V`, since the rest of its name begins with a number."""
    data = re.sub(rb"_(_|..)", _byte, word[2].encode())
    name = re.sub(r"_\$a\d+$", "", data.decode(errors="replace"))
    return (word[1] or "") + name if name.isprintable() else word[0]


def _byte(escape: re.Match[bytes]) -> bytes:
    return b"_" if escape[1] == b"_" else bytes.fromhex(escape[1].decode())
