"""Runs a run's latest model beside the shipped default, on the held-out problems."""

from hammer.base.version import VERSION
from hammer.runs.pool import Pool
from hammer.training.attempts import Attempts, PlannedAttempt
from hammer.training.loop import TrainingPlan
from hammer.training.run import SHIPPED, TRAINED, Run, Stage, digest
from hammer.training.verdict import Comparison, Verdict, against_shipped, doubt


def judge(plan: TrainingPlan, run: Run, pool: Pool, proved_problems: int) -> Verdict:
    """The model runs as `hammer prove --model` would run it, and both under the run's limits."""
    auc = run.fits[run.latest]["figures"].get("auc")
    if verdict := doubt(proved_problems, auc):
        return verdict
    limits = plan.limits
    series = digest(VERSION, limits.time_limit, limits.work_limit, limits.given_limit)
    sides = Stage(series, 0, SHIPPED), Stage(series, run.latest, TRAINED)
    held_out = [problem for problem in plan.problems if problem.path.name in plan.holdout]
    attempts = Attempts(run, pool, plan.settings, ())
    for stage, title in zip(sides, ("the shipped default", f"model {run.latest}"), strict=True):
        tasks = [PlannedAttempt(stage, problem, limits) for problem in held_out]
        model = run.model_folder(stage.loop) if stage.loop else None
        attempts.make(f"testing {title}", tasks, model)
    pairs = ([run.attempts.get((stage, x.identity)) for stage in sides] for x in held_out)
    both = ((old.proved, new.proved) for old, new in pairs if old and new)
    return against_shipped(Comparison.of(both))
