"""The prove-and-learn loop (Jakubův and Urban, Hammering Mizar, 2019).

Run the strategy; fit a model to all proofs so far; run the strategy with it; fit again. Every step
first asks the run's journal what is still to do, so the same command resumes a run, and a command
with more problems, loops or another strategy extends it.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hammer import _prover
from hammer.base.request_options import Guidance
from hammer.errors import InputError
from hammer.guidance.bundle import THEOREMS, load_bundle, names_part, write_bundle
from hammer.guidance.training_settings import TrainingSettings
from hammer.runs.pool import Pool
from hammer.search.request import Request
from hammer.strategies.strategy import Schedule, Strategy
from hammer.strategies.strategy_file import schedule_text
from hammer.strategies.widths import with_widths
from hammer.training.attempts import Attempts, PlannedAttempt
from hammer.training.card import write_card
from hammer.training.clauses.fitting import Figures, fit
from hammer.training.libraries import Libraries
from hammer.training.methods import EXTRAS, METHODS, PREMISES
from hammer.training.notes import Note
from hammer.training.report import fit_summary, loop_summary
from hammer.training.run import (
    REPLAY,
    WATCH,
    History,
    Proof,
    Run,
    Stage,
    by_problem,
    digest,
    shards_of,
)
from hammer.training.shards import read_shard
from hammer.training.sources import Holdout, ProblemFile, Replay, shuffled, warn

FEWEST_PROBLEMS = 3


@dataclass(frozen=True)
class TrainingPlan:
    """What one `hammer train` command asks for, with its sources gathered."""

    command: str
    method: str
    settings: TrainingSettings
    schedule: Schedule
    limits: Request
    loops: int
    holdout: Holdout
    libraries: Libraries
    problems: Sequence[ProblemFile]
    library: Sequence[ProblemFile]  # Read for premise selection, and not proved.
    replays: Sequence[Replay]
    other_runs: Sequence[History]  # Other runs, whose proofs count as this one's.
    modes: Sequence[Guidance]
    extras: Sequence[str]
    easy_work: float  # A training problem with a proof of less work is not tried again.
    threads: int
    credit: str


class Training:
    def __init__(self, plan: TrainingPlan, run: Run, pool: Pool) -> None:
        self._plan, self._run = plan, run
        self._method = METHODS[plan.method]
        self._extras = list(dict.fromkeys((*self._method.extras, *plan.extras)))
        self._attempts = Attempts(run, pool, plan.settings, self._extras)
        ranks = PREMISES in self._extras
        self._guided_schedule = with_widths(plan.schedule) if ranks else plan.schedule
        replayed = [replay.problem for replay in plan.replays]
        problems = (*plan.problems, *plan.library, *replayed) if ranks else ()
        self._library = {
            p.identity: p.path
            for p in problems
            if p.path.name not in plan.holdout
            and plan.libraries.admit(p.path.parent.name, p.path.name)
        }
        limits = plan.limits
        self._series = digest(
            schedule_text(plan.schedule), limits.time_limit, limits.work_limit, limits.given_limit
        )

    def train(self) -> None:
        self._begin()
        self._replay()
        if "none" in self._plan.modes:
            self._prove(0, ["none"])
        if not self._plan.loops:
            return
        if self._method.proof_state:
            self._record_proof_states()
        guided = [mode for mode in self._plan.modes if mode != "none"]
        if guided and self._plan.problems:
            # Without a model's queue, solo and coop are the same.
            self._loop(guided if self._method.scores_clauses else ["coop"])
        elif self._changed("basis", self._basis()) or self._changed("data", self._data()):
            self._learn(self._run.latest + 1)

    def _loop(self, modes: Sequence[Guidance]) -> None:
        first = self._run.latest + self._changed("basis", self._basis())
        for loop in range(first, max(first, self._plan.loops) + 1):
            if loop > self._run.latest:
                self._learn(loop)
            self._prove(loop, modes)

    def _begin(self) -> None:
        plan = self._plan
        recorded = {"skolems": plan.settings.skolems, "view": plan.settings.view}
        fixed = {"method": plan.method, "holdout": str(plan.holdout), **recorded}
        self._run.require(fixed)
        for other_run in plan.other_runs:
            other_run.require(recorded if self._method.scores_clauses else {})
        fixed_with_version = {**fixed, "features": _prover.FEATURES_VERSION}
        self._run.add({"command": plan.command, "fixed": fixed_with_version})
        limits = [
            f"{plan.limits.time_limit:g} s",
            f"{plan.limits.work_limit} work" if plan.limits.work_limit else "",
            f"{plan.limits.given_limit} given" if plan.limits.given_limit else "",
        ]
        label = ", ".join(filter(None, [self._strategy_name, *limits]))
        self._run.add({"series": self._series, "label": label})

    @property
    def _strategy_name(self) -> str:
        return Path(self._plan.schedule.name).name

    def proved_problems(self) -> int:
        """Counts the problems whose proofs a model may learn from."""
        return len({proof.attempt.problem for proof in self._proofs(held_out=False)})

    def _replay(self) -> None:
        tasks = []
        series: dict[str, str] = {}  # A log has far fewer strategies than wins.
        for replay in self._plan.replays:
            chosen = replay.request.strategy
            assert isinstance(chosen, Strategy | Schedule)
            if (key := repr(chosen)) not in series:
                schedule = Schedule.of(chosen) if isinstance(chosen, Strategy) else chosen
                series[key] = digest(schedule_text(schedule))
            stage = Stage(series[key], 0, REPLAY)
            tasks.append(PlannedAttempt(stage, replay.problem, replay.request))
        self._attempts.make("replaying", tasks)

    def _prove(self, loop: int, modes: Sequence[Guidance]) -> None:
        plan = self._plan
        easy = {
            attempt.problem
            for attempt in (proof.attempt for proof in self._proofs(held_out=False))
            if attempt.work < plan.easy_work and attempt.stage[:2] != (self._series, loop)
        }
        tasks = [
            self._task(Stage(self._series, loop, mode), problem, mode)
            for problem in plan.problems
            if problem.identity not in easy
            for mode in modes
        ]
        self._attempts.make(f"loop {loop}", tasks, self._run.model_folder(loop) if loop else None)
        if tasks:
            warn(loop_summary(self._run, self._series, loop, plan.holdout))

    def _task(self, stage: Stage, problem: ProblemFile, guidance: Guidance) -> PlannedAttempt:
        schedule = self._guided_schedule if stage.loop else self._plan.schedule
        request = replace(self._plan.limits, strategy=schedule, guidance=guidance)
        return PlannedAttempt(stage, problem, request)

    def _record_proof_states(self) -> None:
        """Runs the solved problems again with watchlists, to record their proof states.

        Model 0 holds the watchlists. They stay fixed, since a column stands for each.
        """
        folder = self._run.model_folder(0)
        if not folder.exists():
            proofs = self._proofs(held_out=False)
            self._require_enough(proofs)
            self._write(0, proofs, self._learn_extras(proofs), {})
        solved = {proof.attempt.problem for proof in self._all_proofs()}
        stage = Stage(self._series, 0, WATCH)
        # Steered by its own proof, a search would select few useless clauses to learn from.
        request = replace(
            self._plan.limits, strategy=self._plan.schedule, guidance="coop", watch=["mode=observe"]
        )
        tasks = [
            PlannedAttempt(stage, p, request) for p in self._plan.problems if p.identity in solved
        ]
        self._attempts.make("recording proof states", tasks, folder)

    def _all_proofs(self) -> list[Proof]:
        proofs = (proof for run in (self._run, *self._plan.other_runs) for proof in run.proofs())
        admit = self._plan.libraries.admit
        return [proof for proof in proofs if admit(proof.attempt.folder, proof.attempt.file)]

    def _proofs(self, *, held_out: bool) -> list[Proof]:
        holdout = self._plan.holdout
        proofs = [each for each in self._all_proofs() if (each.attempt.file in holdout) == held_out]
        return sorted(proofs, key=Proof.order)

    def _examples(self, proofs: Sequence[Proof]) -> list[Proof]:
        """Returns the proofs that a clause model can learn from."""
        if not self._method.proof_state:
            return list(proofs)
        own = set(self._run.proofs())
        return [p for p in proofs if p in own and (p.attempt.loop or p.attempt.mode == WATCH)]

    def _data(self, left_out: Container[Proof] = ()) -> str:
        """Returns a digest of all that a fit depends on."""
        shards = [p.shard.name for p in self._proofs(held_out=False) if p not in left_out]
        settings, groups = self._plan.settings.table(), self._plan.libraries.groups
        return digest(settings, self._extras, shards, *sorted(self._library), *groups)

    def _basis(self) -> str:
        """Returns a digest of what a model depends on, apart from this run's own loops.

        When it changes, a new model is needed.
        """
        return digest(self._series, self._data({p for p in self._run.proofs() if p.attempt.loop}))

    def _changed(self, field: str, value: str) -> bool:
        """Whether the latest model, if any, was made from something else."""
        return self._run.fits.get(self._run.latest, {}).get(field) != value

    def _learn(self, number: int) -> None:
        run, proofs, data = self._run, self._proofs(held_out=False), self._data()
        if self._changed("data", data):
            parts, figures = self._fit(number, proofs)
        else:
            warn(f"model {number}: no new proofs, so it equals model {run.latest}")
            parts = load_bundle(run.model_folder(run.latest)).parts()
            figures = run.fits[run.latest]["figures"]
        run.add({"model": number, "basis": self._basis(), "data": data, "figures": figures})
        self._write(number, proofs, parts, figures)

    def _fit(self, number: int, proofs: Sequence[Proof]) -> tuple[dict[str, bytes], Figures]:
        plan, examples = self._plan, self._examples(proofs)
        if plan.settings.trees:
            self._require_enough(examples)
        warn(f"model {number}: learning from {len(examples)} proofs")
        if self._method.proof_state:
            parts = load_bundle(self._run.model_folder(0)).parts()
        else:
            parts = self._learn_extras(proofs)
        if not self._method.scores_clauses:
            return parts, {}
        seen, unseen = by_problem(examples), by_problem(self._examples(self._proofs(held_out=True)))
        libraries = [plan.libraries.of(own[0].attempt.folder) for own in (*seen, *unseen)]
        model, figures = fit(
            shards_of(seen),
            shards_of(unseen),
            plan.settings,
            plan.threads,
            self._run.folder,
            libraries,
        )
        if figures:
            warn(f"model {number}: {fit_summary(figures)}")
        return parts | model, figures

    def _require_enough(self, proofs: Sequence[Proof]) -> None:
        count = len({proof.attempt.problem for proof in proofs})
        if count < FEWEST_PROBLEMS:
            raise InputError(
                f"too few proofs to learn from: {count} of the problems that are not held out "
                f"were proved, and it takes {FEWEST_PROBLEMS}. Add problems, raise --time-limit "
                "or try another --strategy"
            )

    def _learn_extras(self, proofs: Sequence[Proof]) -> dict[str, bytes]:
        plan = self._plan
        paths = shuffled(self._library.values())
        files = {path: plan.libraries.of(path.parent.name) for path in paths}
        parts: dict[str, bytes] = {}
        for extra in self._extras:
            notes = [
                Note(Path(proof.attempt.file).stem, content)
                for proof in proofs
                for content in read_shard(proof.shard, [extra]).values()
            ]
            if not notes:
                raise InputError(f"these proofs were recorded without --extra {extra}")
            parts |= EXTRAS[extra].learn(notes, files, plan.settings, plan.threads)
        return parts

    def _write(
        self, number: int, proofs: Sequence[Proof], parts: dict[str, bytes], figures: Figures
    ) -> None:
        plan = self._plan
        library = list(self._library.values())
        files = (*library, *(Path(proof.attempt.file) for proof in proofs))
        theorems = names_part(file.stem for file in files)
        commands = [command for run in (*plan.other_runs, self._run) for command in run.commands]
        write_bundle(
            self._run.model_folder(number),
            method=plan.method,
            strategy_name=self._strategy_name,
            strategy_text=schedule_text(self._guided_schedule),
            proofs=len(proofs),
            settings=plan.settings.table(),
            parts={**parts, THEOREMS: theorems},
            card=write_card(
                plan.method, self._strategy_name, proofs, library, plan.credit, commands, figures
            ),
        )
