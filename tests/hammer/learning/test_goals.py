from pathlib import Path

import pytest

from hammer.learning.goals import Goal, GoalFiles, distinct, libraries
from hammer.learning.messages import ListProblems
from hammer.learning.retries import due_retries
from hammer.store.stored_problems import ProblemRow


def goal(key, symbols="", language="fof", time_limit=1.0, retried=0.0, proved=False):
    row = ProblemRow(key, time_limit, retried, proved, False)
    return Goal(row, Path(key), 0, language, tuple(symbols.split()), "general", 1)


def test_libraries_are_told_apart_by_their_symbols_and_language():
    goals = [
        goal("sets 1", "in subset union nil"),
        goal("lists 1", "nil cons append"),
        goal("sets 2", "in subset power"),
        goal("by way of sets 2", "power card"),
        goal("lists 2", "cons append reverse"),
        goal("typed sets", "in subset union", "thf"),
        goal("nothing"),
    ]
    assert sorted([each.row.key for each in group] for group in libraries(goals)) == [
        ["lists 1", "lists 2"],
        ["nothing"],
        ["sets 1", "sets 2", "by way of sets 2"],
        ["typed sets"],
    ]


@pytest.mark.parametrize(
    "text", ["fof(g, conjecture, p(c)).", "cnf(g, negated_conjecture, ~p(c))."]
)
def test_a_goal_with_other_axioms_is_the_same_goal(text, tmp_path):
    texts = {"a": text, "b": f"fof(l, axiom, q). {text}", "c": text.replace("(c)", "(d)")}
    for key, each in texts.items():
        (tmp_path / key).write_text(each)
    goals = [Goal.read(goal(key).row, tmp_path / key) for key in texts]
    assert [each.row.key for each in distinct(goals)] == ["a", "c"]


def test_the_latest_problems_are_kept_within_the_size(tmp_path):
    texts = {"b": "fof(", "a": "fof(g, conjecture, p)."}

    def send(message):
        if isinstance(message, ListProblems):
            return [goal(key).row for key in reversed(texts)]
        return texts[message.key]

    files = GoalFiles(send, tmp_path / "goals", most_bytes=30)
    assert [each.row.key for each in files.refreshed()] == ["a"]
    texts |= {"c": "fof(g, conjecture, q).", "d": "fof(l, axiom, r). fof(g, conjecture, q)."}
    assert [each.row.key for each in files.refreshed()] == ["d"]
    assert [path.name for path in (tmp_path / "goals").iterdir()] == ["d.p"]


def test_retries_grow_to_an_end_and_new_failures_come_first():
    goals = [
        goal("again", retried=4),
        goal("last", retried=16),
        goal("spent", retried=60),
        goal("proved", proved=True),
        goal("new"),
        goal("patient", time_limit=100),
    ]
    due = [(each.row.key, limit) for each, limit in due_retries(goals, most_seconds=300)]
    assert due == [("new", 4), ("patient", 300), ("again", 16), ("last", 60)]
