"""Compares a candidate with the shipped default, and with the model in use, on held-out goals.

Each runs with the schedule that a request to the daemon would get. Failed goals are included.
"""

from collections.abc import Sequence
from pathlib import Path

from hammer.base.result import Result
from hammer.learning.attempts import Attempt, attempt
from hammer.learning.context import Context
from hammer.learning.goals import Goal
from hammer.training.verdict import Comparison, Verdict, against_shipped


class Gate:
    def __init__(self, context: Context, goals: Sequence[Goal], time_limit: float) -> None:
        self._context, self._goals, self._time_limit = context, goals, time_limit
        self._proved: dict[Path | None, set[Path]] = {}

    def judge(self, candidate: Path, in_use: Path | None) -> tuple[Verdict, Comparison]:
        comparison = self._compare(None, candidate)
        verdict = against_shipped(comparison)
        if not (verdict.better and in_use):
            return verdict, comparison
        with_last = self._compare(in_use, candidate)
        if with_last.after < with_last.before:
            return Verdict(False, f"worse: {with_last.against(in_use.name)}"), comparison
        last = f"The model before it, {in_use.name}, proves {with_last.before:,}"
        return Verdict(True, f"{verdict.text}. {last}"), comparison

    def note_copy(self, candidate: Path, copy: Path) -> None:
        """The copy, which the daemon now uses, need not be run again."""
        self._proved[copy] = self._proved[candidate]

    def _compare(self, old: Path | None, new: Path) -> Comparison:
        before, after = self._proved_with(old), self._proved_with(new)
        return Comparison.of((goal.path in before, goal.path in after) for goal in self._goals)

    def _proved_with(self, learned: Path | None) -> set[Path]:
        if learned not in self._proved:
            request = self._context.request(self._time_limit, learned=[learned] if learned else ())
            goals = {goal.path: goal for goal in self._goals}
            jobs, proved = (Attempt(path, request) for path in goals), set()
            for job, result in self._context.pool.run(attempt, jobs):
                if not isinstance(result, Result):
                    self._context.warn(result.message)
                elif result.proved:
                    proved.add(job.problem)
                    self._context.keep_proof(goals[job.problem], result)
            self._proved[learned] = proved
        return self._proved[learned]
