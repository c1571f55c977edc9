"""Learns from the goals of one library, for as long as new candidates prove more."""

import statistics
import time
import traceback
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from hammer.learning.candidate import Candidates
from hammer.learning.context import Context
from hammer.learning.gate import Gate
from hammer.learning.goals import Goal, distinct
from hammer.learning.messages import Activity, ListModels, Trained
from hammer.search.learned import best_fit, load_learned
from hammer.store.learned_models import Training, archive_of
from hammer.strategies.strategy import Strategy
from hammer.training.verdict import FEWEST_TRAINING_PROOFS, Comparison, Verdict, doubt

TIME_LIMITS = (0.1, 5.0)  # It tunes for its user's usual limit, within these.
# A spell of tuning has this share of that limit for each goal, but at most so many limits a worker.
TUNING_SHARE, LONGEST_TUNING = 0.25, 200
MOST_HELD_OUT = 300
MOST_CANDIDATES = 6
PATIENCE = 2  # It ends after so many candidates in a row that prove no more than an earlier one.
_SYMBOLS_SHOWN = 3


class Study:
    def __init__(
        self, context: Context, goals: Sequence[Goal], others: Sequence[Goal], folder: Path
    ) -> None:
        """The folder must be new, as workers know a model by its path."""
        self._context, self._goals, self._others, self._folder = context, goals, others, folder
        self._own = [goal for goal in goals if not goal.held_out]
        usual = statistics.median(goal.row.time_limit for goal in goals)
        self._time_limit = min(max(usual, TIME_LIMITS[0]), TIME_LIMITS[1])
        symbols = Counter(symbol for goal in goals for symbol in goal.symbols)
        self._label = ", ".join(symbol for symbol, _ in symbols.most_common(_SYMBOLS_SHOWN))

    def run(self) -> None:
        try:
            self._learn()
        except (EOFError, ConnectionError):  # The daemon has gone.
            raise
        except Exception:  # Without a verdict, it would fail on this library for ever.
            self._context.warn(traceback.format_exc())
            self._report(Verdict(False, "none: the training failed, and the log says why"))

    def _learn(self) -> None:
        if verdict := doubt(len(distinct(filter(self._context.is_proved, self._own)))):
            self._report(verdict)
            return
        context, limit = self._context, self._time_limit
        held_out = distinct(goal for goal in self._goals if goal.held_out)
        gate = Gate(context, held_out[:MOST_HELD_OUT], limit)
        seconds = limit * min(TUNING_SHARE * len(self._own), LONGEST_TUNING * context.jobs)
        with Candidates(context, self._folder, self._own, limit, self._inherited()) as candidates:
            self._say("tuning")
            candidates.tune(seconds / 2)
            best = misses = 0
            for number in range(MOST_CANDIDATES):
                self._say("training")
                auc = candidates.fit_stand_ins()
                if verdict := doubt(candidates.proved_goals, auc):
                    self._report(verdict)
                    return
                proved = self._try_next(candidates, gate, seconds, self._folder / f"try-{number}")
                best, misses = (proved, 0) if proved > best else (best, misses + 1)
                if misses == PATIENCE:
                    return

    def _try_next(self, candidates: Candidates, gate: Gate, seconds: float, folder: Path) -> int:
        """Returns how many held-out goals the candidate proves, or 0 if it is not adopted."""
        self._say("tuning")
        candidates.tune(seconds)
        self._say("training")
        candidates.write(folder)
        self._say("testing")
        replaced, in_use = self._in_use()
        verdict, comparison = gate.judge(folder, in_use)
        if in_use and self._is_needed_elsewhere(in_use, folder):
            replaced = None
        archive = archive_of(folder) if verdict.better else b""
        if not (number := self._report(verdict, comparison, archive, replaced)):
            return 0
        gate.note_copy(folder, self._context.send(ListModels())[number])
        return comparison.after

    def _in_use(self) -> tuple[int | None, Path | None]:
        """Returns the model that serves most of these goals, if most have one."""
        folders: dict[int, Path] = self._context.send(ListModels())
        served = Counter(best_fit(folders.values(), x.language, x.symbols) for x in self._goals)
        [(commonest, _)] = served.most_common(1)
        return next((each for each in folders.items() if each[1] == commonest), (None, None))

    def _is_needed_elsewhere(self, in_use: Path, candidate: Path) -> bool:
        """A model may serve these goals although it was learned for a library that is like them."""
        fits = (best_fit((candidate, in_use), x.language, x.symbols) for x in self._others)
        return sum(fit == in_use for fit in fits) >= FEWEST_TRAINING_PROOFS

    def _inherited(self) -> list[Strategy]:
        in_use = self._in_use()[1]
        return [each.strategy for each in load_learned(in_use).schedule] if in_use else []

    def _say(self, doing: str) -> None:
        self._context.send(Activity(f"{doing} for {len(self._goals):,} goals with {self._label}"))

    def _report(
        self,
        verdict: Verdict,
        comparison: Comparison | None = None,
        archive: bytes = b"",
        replaces: int | None = None,
    ) -> int | None:
        counts = (comparison.goals, comparison.before, comparison.after) if comparison else ()
        training = Training(time.time(), self._label, len(self._goals), verdict.text, *counts)
        keys = [goal.row.key for goal in self._goals]
        number: int | None = self._context.send(Trained(training, keys, archive, replaces))
        return number
