"""Makes candidates for one library: models fitted to its proofs, and a schedule tuned with them.

A model looks better than it is on the goals that it learned from. So the tuner works with two
stand-ins, each fitted to half of the goals and run on the other half.
"""

import math
import shutil
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from pathlib import Path
from typing import Self

from hammer.base.result import Result
from hammer.guidance.bundle import shipped_names
from hammer.learning.attempts import Attempt, attempt
from hammer.learning.context import Context
from hammer.learning.goals import Goal, vocabulary_of
from hammer.learning.models import SETTINGS, Shards, fit_models
from hammer.runs.tuning_log import Log, Run
from hammer.search.learned import SCHEDULE, SHIPPED_SHARE, VOCABULARY
from hammer.search.request import Request
from hammer.strategies.catalog import shipped_schedule
from hammer.strategies.compact_file import compact_text
from hammer.strategies.strategy import WORK_PER_SECOND, Schedule, Strategy
from hammer.training.methods import EXTRAS
from hammer.tuning.folds import Folds
from hammer.tuning.tuner import Objective, Tuner

# Of the time limit, for each of the tuner's runs. A goal that some strategy proves in time, the
# right one nearly always proves at once, so it pays to try many.
RUN_SHARE = 0.012
PROOFS_PER_GOAL = 3
STARTS_WITH_MODELS = 10
# Tuning counts CPU time in searches. It also ends if reading or a busy machine makes it this many
# times as long by the clock, where a longer gap between two runs is taken for a pause.
MOST_OVERHEAD, LONGEST_GAP = 3, 0.5
REPLAY_SECONDS = 30.0  # A win is limited by its work. This only ends a replay that went astray.


class Candidates:
    """Each candidate builds on all the runs and proofs behind the earlier ones."""

    def __init__(
        self,
        context: Context,
        folder: Path,
        goals: Sequence[Goal],
        time_limit: float,
        inherited: Sequence[Strategy],
    ) -> None:
        """`goals` has none that is held out. The tuner also starts from the `inherited`."""
        self._context, self._folder, self._time_limit = context, folder, time_limit
        self._goals = {goal.path: goal for goal in goals}
        [(self._shipped, _)] = Counter(goal.schedule for goal in goals).most_common(1)
        self._starts = [*inherited, *(each.strategy for each in shipped_schedule(self._shipped))]
        named = {name for each in self._starts for name in each.models if name in shipped_names()}
        self._shipped_models = [Folds(name, [name]) for name in sorted(named)]
        self._own_models: list[Folds] = []
        self._shards: dict[Path, dict[Path, int]] = {}  # Of each goal, with the work of each.
        self._replayed: set[tuple[int, str]] = set()
        self._fits = 0
        self._schedule = Schedule("", ())
        (folder / "shards").mkdir(parents=True)
        self._log = Log(folder / "tuning.log")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._log.close()
        shutil.rmtree(self._folder)

    def tune(self, seconds: float) -> None:
        """Tunes with the latest stand-ins, if there are any, and records the new proofs."""
        context, limit = self._context, self._time_limit
        has_selector = any(each.ranks for each in self._own_models)  # The tuner takes only one.
        shipped = [each for each in self._shipped_models if each.guides or not has_selector]
        objective = Objective(
            time_limit=limit * (1 - SHIPPED_SHARE),
            run_work=max(1, int(limit * RUN_SHARE * WORK_PER_SECOND)),
            single=False,
            starts=self._starts,
            models=[*shipped, *self._own_models],
            seed=0,
            translates=self._shipped in ("typed", "arithmetic"),
            computes=self._shipped == "arithmetic",
        )
        tuner = Tuner(list(self._goals), objective, self._log, context.pool, context.warn)
        searched, elapsed, last = 0.0, 0.0, time.monotonic()
        for run in tuner.explore(math.inf):
            searched += (run.setup + run.search) / 1e6
            elapsed += min(time.monotonic() - last, LONGEST_GAP) * context.jobs
            last = time.monotonic()
            if searched > seconds or elapsed > MOST_OVERHEAD * seconds:
                break
        if tuner.scores.wins:
            self._schedule = tuner.schedule(tuner.pieces())
            self._starts = [each.strategy for each in self._schedule][:STARTS_WITH_MODELS]
        self._record_wins()

    def fit_stand_ins(self) -> float | None:
        """Returns the AUC of their clause models, each on the other half's proofs."""
        self._fits += 1
        halves = [
            sorted(path for path, goal in self._goals.items() if goal.identity % 2 == half)
            for half in (0, 1)
        ]
        folders = [self._folder / f"{self._fits}{letter}" for letter in "ab"]
        aucs = [
            fit_models(folder, self._of(own), self._of(other), own, self._context.jobs)
            for folder, own, other in zip(folders, halves, reversed(halves), strict=True)
        ]
        names = set.intersection(*({each.name for each in x.iterdir()} for x in folders))
        self._own_models = [Folds(x, [str(half / x) for half in folders]) for x in sorted(names)]
        known = [auc for auc in aucs if auc is not None]
        return sum(known) / len(known) if known else None

    @property
    def proved_goals(self) -> int:
        won = {Path(run.problem) for run in self._log.runs if run.won}
        return len({self._goals[path].identity for path in won})

    def write(self, folder: Path) -> None:
        """Fits the final models, and writes a folder that `load_learned` reads."""
        paths = sorted(self._goals)
        fit_models(folder, self._of(paths), {}, paths, self._context.jobs)
        used = {name for piece in self._schedule for name in piece.strategy.models}
        for bundle in folder.iterdir():
            if bundle.name not in used:
                shutil.rmtree(bundle)
        vocabulary = vocabulary_of(list(self._goals.values()))
        (folder / VOCABULARY).write_text(vocabulary.to_json(), encoding="utf-8")
        (folder / SCHEDULE).write_text(compact_text(self._schedule), encoding="utf-8")

    def _of(self, paths: Sequence[Path]) -> Shards:
        own = {path: self._shards[path] for path in paths if path in self._shards}
        return {path: sorted(works, key=works.__getitem__) for path, works in own.items()}

    def _record_wins(self) -> None:
        """The tuner keeps no proofs, but a search is counted in work, so it can be repeated."""
        for job, result in self._context.pool.run(attempt, self._replays()):
            if isinstance(result, Result) and result.proved:
                self._context.keep_proof(self._goals[job.problem], result)
                if job.shard and job.shard.exists():  # Only a saturation leaves examples.
                    self._shards.setdefault(job.problem, {})[job.shard] = result.statistics.work

    def _replays(self) -> Iterator[Attempt]:
        wins = sorted((x for x in self._log.runs if x.won), key=lambda x: (x.problem, x.work))
        for problem, own in groupby(wins, key=lambda run: run.problem):
            for run in islice(own, PROOFS_PER_GOAL):
                if (run.strategy, problem) not in self._replayed:
                    self._replayed.add((run.strategy, problem))
                    shard = self._folder / "shards" / f"{len(self._replayed)}.zip"
                    yield Attempt(Path(problem), self._again(run), shard, SETTINGS, list(EXTRAS))

    def _again(self, run: Run) -> Request:
        strategy = self._log.strategies[run.strategy]
        strategy = replace(strategy, model=run.model, selector=run.selector)
        return self._context.request(
            REPLAY_SECONDS, strategy=strategy, work_limit=2 * run.work + 1000
        )
