"""The formulas of the problem that a proof uses. Front-ends read these, and prove the rest."""

import re
from typing import NamedTuple

from hammer.base.result import Result
from hammer.reading.names import unquote

_WORD = r"'(?:[^'\\]|\\.)*'|[\w+-]+"
_SOURCE = re.compile(rf", ?file\((?:{_WORD}), ?({_WORD})\)\)\.$")


class Input(NamedTuple):
    language: str
    name: str  # As the problem has it, in plain text.
    role: str
    formula: str


def used_inputs(result: Result) -> list[Input]:
    return [
        Input(line[:3], unquote(source[1]), step.role, step.formula)
        for step, line in zip(result.steps, result.proof.strip().split("\n"), strict=True)
        if step.role != "type" and not step.parents and (source := _SOURCE.search(line))
    ]
