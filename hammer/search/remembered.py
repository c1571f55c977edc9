"""Answers a goal with the proof of an earlier attempt, once the checker has confirmed it again."""

import re
from dataclasses import replace

from hammer import _prover
from hammer.base.result import Result, Status
from hammer.errors import InputError
from hammer.proofs.verify import verify
from hammer.reading import Problem
from hammer.reading.names import quote_file
from hammer.search.engines.judge import CONTRADICTORY
from hammer.search.report import szs_text

_QUOTED = r"'(?:[^'\\\n]|\\.)*'"
_SOURCE = rf"(?m), file\({_QUOTED},({_QUOTED}|[^'()\n]+)\)\)\.$"


def recalled(problem: Problem, earlier: Result, control: _prover.Control) -> Result | None:
    """Returns None if the proof does not hold here, as when a lemma has changed since."""

    def todays_source(found: re.Match[str]) -> str:
        files = (problem.formula(index)[3] for index in problem.find(found[1]))
        return f", file({quote_file(next(files, ''))},{found[1]}))."

    result = replace(earlier, proof=re.sub(_SOURCE, todays_source, earlier.proof))
    try:
        verdict = verify(problem, szs_text(result, "problem"), control)  # With status and answers.
    except InputError:
        return None
    if not verdict.valid:
        return None
    contradictory = result.status is Status.THEOREM and not verdict.uses_conjecture
    return replace(
        result,
        used_premises=verdict.used_premises,
        warnings=(CONTRADICTORY,) * contradictory,
        checked=True,
        remembered=True,
    )
