"""What all parts of the learner share: its workers, and its line to the daemon."""

from collections.abc import Callable
from typing import Any

from hammer.base.result import Result
from hammer.learning.goals import Goal
from hammer.learning.messages import Message, Orders, Proved, Trouble
from hammer.runs.pool import Pool
from hammer.search.request import Request


class Context:
    def __init__(self, pool: Pool, orders: Orders, send: Callable[[Message], Any]) -> None:
        self.pool, self.jobs, self.send = pool, orders.jobs, send
        self._memory_limit = orders.memory_limit
        self._reported: set[str] = set()

    def request(self, time_limit: float, **options: Any) -> Request:
        return Request(time_limit, self._memory_limit, **options)

    def warn(self, text: str) -> None:
        self.send(Trouble(text))

    def is_proved(self, goal: Goal) -> bool:
        return goal.row.proved or goal.row.key in self._reported

    def keep_proof(self, goal: Goal, result: Result) -> None:
        if result.proved and not self.is_proved(goal):
            self._reported.add(goal.row.key)
            self.send(Proved(goal.row.key, result))

    def forget_reports(self) -> None:
        """Call it with a new list of goals, which says itself what is proved."""
        self._reported.clear()
