"""Decides what to do next with the daemon's idle time."""

import itertools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from hammer.learning.context import Context
from hammer.learning.goals import Goal, GoalFiles, libraries
from hammer.learning.messages import Activity, AwaitProblems, Message, Orders
from hammer.learning.retries import due_retries, retry
from hammer.learning.study import Study
from hammer.runs.local_pool import LocalPool

# A library is studied again once it has this many new goals, and they are this share of it.
FEWEST_NEW_GOALS, LEAST_NEW_SHARE = 10, 0.2
RETRYING_SECONDS = 10.0


def learn(orders: Orders, send: Callable[[Message], Any]) -> None:
    """It never returns."""
    files = GoalFiles(send, orders.scratch / "goals", orders.most_bytes)
    pool = LocalPool(orders.jobs)
    context = Context(pool, orders, send)
    for number in itertools.count():
        context.forget_reports()
        with pool:  # Its workers end here, with all that they have cached.
            busy = _step(context, files.refreshed(), orders, orders.scratch / f"study-{number}")
        if not busy:
            send(Activity("waiting for new goals"))
            send(AwaitProblems())


def _step(context: Context, goals: Sequence[Goal], orders: Orders, folder: Path) -> bool:
    """Returns whether there was anything to do."""
    if retries := due_retries(goals, orders.most_seconds):
        retry(context, retries, RETRYING_SECONDS)
    if library := next(filter(_is_due, libraries(goals)), None):
        own = {goal.path for goal in library}
        Study(context, library, [goal for goal in goals if goal.path not in own], folder).run()
    return bool(retries or library)


def _is_due(library: Sequence[Goal]) -> bool:
    new = sum(not goal.row.studied for goal in library)
    return new >= max(FEWEST_NEW_GOALS, LEAST_NEW_SHARE * len(library))
