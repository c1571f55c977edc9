"""Tries failed goals again, each time with a longer limit."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from hammer.base.result import Result
from hammer.learning.attempts import Attempt, attempt
from hammer.learning.context import Context
from hammer.learning.goals import Goal
from hammer.learning.messages import Activity, ListModels, Retried

GROWTH = 4
SHORTEST_SECONDS = 2.0
LONGEST_SECONDS = 60.0  # A goal that was given about as long gets one retry beyond it.


def due_retries(goals: Sequence[Goal], most_seconds: float) -> list[tuple[Goal, float]]:
    """Returns goals with their next limits: the least retried first, and of those the latest."""
    due = []
    for goal in (each for each in goals if not each.row.proved):
        longest = min(max(LONGEST_SECONDS, GROWTH * goal.row.time_limit), most_seconds)
        if (had := max(goal.row.time_limit, goal.row.retried)) < longest:
            due.append((goal, min(max(GROWTH * had, SHORTEST_SECONDS), longest)))
    return sorted(due, key=lambda each: math.ceil(each[0].row.retried))


def retry(context: Context, due: Sequence[tuple[Goal, float]], seconds: float) -> None:
    """Starts no attempt after so many seconds, since newer goals may be waiting by then."""
    context.send(Activity(f"retrying {len(due):,} failed goal{'s' * (len(due) != 1)}"))
    learned: list[Path] = list(context.send(ListModels()).values())
    goals, left = {goal.path: goal for goal, _ in due}, seconds * context.jobs

    def attempts() -> Iterator[Attempt]:
        for goal, limit in due:
            if left > 0:
                yield Attempt(goal.path, context.request(limit, learned=learned))

    for job, result in context.pool.run(attempt, attempts()):
        goal, limit = goals[job.problem], job.request.time_limit
        left -= min(result.statistics.seconds, limit) if isinstance(result, Result) else limit
        if isinstance(result, Result):
            context.keep_proof(goal, result)
            limit = math.inf if result.status.disproved else limit
        else:
            context.warn(result.message)
        context.send(Retried(goal.row.key, limit))
