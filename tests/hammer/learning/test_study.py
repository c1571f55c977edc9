"""A whole study in this process, with a shipped schedule that gets lost on the high ladders."""

import dataclasses
import io
import zipfile

import pytest

from hammer.learning import candidate, study
from hammer.learning.context import Context
from hammer.learning.goals import Goal
from hammer.learning.messages import ListModels, Orders, Proved, Trained, Trouble
from hammer.runs.local_pool import LocalPool
from hammer.runs.pool import attempt
from hammer.search import plan
from hammer.search.learned import load_learned
from hammer.search.request import Request
from hammer.store.stored_problems import ProblemRow
from hammer.strategies.catalog import load_strategy
from hammer.strategies.strategy import Schedule, Slice
from hammer.training.clauses import dataset

pytestmark = pytest.mark.slow

LADDER = """
fof(ground, axiom, rung(c{number})).
fof(climb, axiom, ![X]: (rung(X) => rung(up(X)))).
fof(seed, axiom, weed(c{number})).
fof(spread, axiom, ![X]: (weed(X) => (weed(left(X)) & weed(right(X))))).
fof(goal, conjecture, rung({top})).
"""


class InlinePool(LocalPool):
    def run(self, function, jobs):
        return ((job, attempt(function, job)) for job in jobs)


class Daemon:
    def __init__(self, folder):
        self.folder, self.models, self.verdicts, self.proved = folder, {}, [], set()

    def answer(self, message):
        match message:
            case ListModels():
                return self.models
            case Proved(key):
                self.proved.add(key)
            case Trouble(text):
                pytest.fail(text)
            case Trained(training, _, archive, replaces):
                self.verdicts.append(training.verdict)
                if archive:
                    assert replaces == next(iter(self.models), None)
                    number = len(self.verdicts)
                    self.models = {number: self.folder / f"learned-{number}"}
                    zipfile.ZipFile(io.BytesIO(archive)).extractall(self.models[number])
                    return number
        return None


@pytest.fixture
def run_study(ladders, tmp_path, monkeypatch):
    shipped = Schedule("general", (Slice(load_strategy(str(ladders.strategy)), 10**9),))
    monkeypatch.setattr(plan, "default_schedule", lambda *_: shipped)
    monkeypatch.setattr(candidate, "shipped_schedule", lambda _: shipped)
    monkeypatch.setattr(study, "MOST_CANDIDATES", 2)
    monkeypatch.setattr(candidate, "MOST_OVERHEAD", 100)
    # The gate's limit is one of work here, so that no verdict rests on the machine.
    monkeypatch.setattr(
        Context, "request", lambda _, __, **given: Request(60, **{"work_limit": 60_000, **given})
    )

    def run(low, high):
        goals = []
        for number in range(low + high):
            height = 3 + number % 4 if number < low else 30 + number % 3
            path = tmp_path / f"{number}.p"
            path.write_text(
                LADDER.format(number=number, top=f"{'up(' * height}c{number}{')' * height}")
            )
            goal = Goal.read(ProblemRow(str(number), 0.1, 0, number < low, False), path)
            goals.append(dataclasses.replace(goal, identity=number))
        daemon = Daemon(tmp_path)
        context = Context(InlinePool(1), Orders(tmp_path, 0, 1, 60, 900), daemon.answer)
        study.Study(context, goals, (), tmp_path / "study").run()
        assert not (tmp_path / "study").exists()
        return daemon

    return run


def test_a_gain_on_goals_that_had_failed_is_adopted(run_study):
    daemon = run_study(low=40, high=35)
    assert daemon.verdicts[0].startswith("better: of 15 held-out goals")
    assert "the shipped default 8" in daemon.verdicts[0]
    assert "learned-1" in daemon.verdicts[1]
    assert len(daemon.proved & {str(number) for number in range(40, 75, 5)}) >= 5
    [folder] = daemon.models.values()
    symbols = load_learned(folder).vocabulary.symbols
    assert {"rung", "c1", "c64"} <= symbols
    assert "c5" not in symbols  # It was held out.


def test_fifteen_proofs_are_too_few(run_study):
    daemon = run_study(low=15, high=50)
    assert not daemon.models
    assert [each.partition(":")[0] for each in daemon.verdicts] == ["too few proofs to tell"]


def test_nothing_is_adopted_from_shuffled_labels(run_study, monkeypatch, benchmark_module):
    monkeypatch.setattr(dataset, "_survey", benchmark_module("shuffled_labels").shuffled_survey)
    daemon = run_study(low=40, high=25)
    assert not daemon.models
    assert [each.partition(":")[0] for each in daemon.verdicts] == ["no better than guessing"]


def test_proofs_that_leave_no_examples_still_tune_a_schedule(run_study, monkeypatch):
    monkeypatch.setattr(study, "MOST_CANDIDATES", 1)
    monkeypatch.setattr(candidate, "PROOFS_PER_GOAL", 0)
    [folder] = run_study(low=40, high=35).models.values()
    assert not load_learned(folder).schedule.uses_models
