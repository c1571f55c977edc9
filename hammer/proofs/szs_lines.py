"""Holds the `SZS status` and `SZS answers` comments of a printed proof to what it shows.

They are comments to TPTP, but they are the lines that people and programs read.
"""

import re
from collections.abc import Iterator, Sequence

from hammer import _prover
from hammer.checker.logic import Bank
from hammer.checker.proof import BadStep, CheckedProof
from hammer.checker.reader.statements import Statement
from hammer.checker.reader.tokens import BLOCK_COMMENT, LINE_COMMENT, QUOTED
from hammer.checker.steps import needed_for
from hammer.proofs.answer_values import Evaluator
from hammer.proofs.answers import find_answers

_LONGEST_QUOTED = 200


def check_szs_lines(
    bank: Bank,
    problem: _prover.Problem,
    proof: bytes,
    checked: CheckedProof,
    typed_part: Sequence[Statement],
) -> None:
    """Raises `BadStep`, with no step's name. A text may lack either line."""
    answers = _answers(bank, problem, checked, typed_part)
    for kind, claim in _claims(proof):
        bank.poll()
        shown = claim[:_LONGEST_QUOTED]
        if kind == "status":
            _require_status(claim, checked.status)
        else:
            forms = next(answers, ())
            if not any(_states(claim, form) for form in forms):
                given = forms[0][:_LONGEST_QUOTED] if forms else "no answer"
                raise BadStep("", f"its SZS answers line says '{shown}', but it gives {given}")


def check_status_lines(text: bytes, status: str) -> None:
    """For a finite model, which answers no question. Raises `BadStep`."""
    for kind, claim in _claims(text):
        if kind != "status":
            raise BadStep("", "it has an SZS answers line, but a model gives no answer")
        _require_status(claim, status)


def _require_status(claim: str, status: str) -> None:
    if claim.split()[:1] != [status]:
        shown = claim[:_LONGEST_QUOTED]
        raise BadStep("", f"its SZS status line says '{shown}', but it shows {status}")


def _answers(
    bank: Bank, problem: _prover.Problem, checked: CheckedProof, typed_part: Sequence[Statement]
) -> Iterator[tuple[str, ...]]:
    """For each question in turn, its answer with values worked out, and as the proof has it."""
    steps = needed_for(checked.steps[-1], checked.steps)
    if typed_part:
        from hammer.proofs.translated_answers import find_translated_answers

        yield from zip(find_translated_answers(bank, steps, typed_part), strict=True)
        return
    evaluated = find_answers(bank, steps, Evaluator(bank, problem))
    yield from zip(evaluated, find_answers(bank, steps), strict=True)


def _claims(proof: bytes) -> Iterator[tuple[str, str]]:
    """The kind and the rest of each comment line that starts `SZS status` or `SZS answers`."""
    for found in re.finditer(b"%b|(%b|%b)" % (QUOTED, LINE_COMMENT, BLOCK_COMMENT), proof):
        for line in (found[1] or b"").splitlines():
            if claim := re.match(rb"\W*SZS\s+(status|answers)\b(.*)", line):
                yield claim[1].decode(), claim[2].decode().strip()


def _states(claim: str, answer: str) -> bool:
    # A printed comment has `?` for the characters in a name that some viewers take for a line end.
    spellings = (answer, re.sub("[\x85\u2028\u2029]", "?", answer))
    return any(claim == f"Tuple {x}" or claim.startswith(f"Tuple {x} for ") for x in spellings)
