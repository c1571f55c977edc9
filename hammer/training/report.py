"""A run's results as a table and a plot. Problems trained on and held out are counted apart."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from hammer.runs.plot import draw_solved
from hammer.training.run import SHIPPED, TRAINED, WATCH, Attempt, History, Stage
from hammer.training.sources import Holdout

_MODES = {"none": "S", WATCH: "S with watchlists", "solo": "S⊙M", "coop": "S⊕M"}
_SIDES = {False: "trained on", True: "held out"}
LEGEND = """\
S is the strategy alone. In S⊙M1, model 1 chooses every clause, and in S⊕M1 it takes turns with S.
A count is of problems proved. Only those held out, which no model learned from, show a real gain.
Against S, +3 -1 means three problems gained and one lost. The row `any` joins all searches."""


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [[str(cell).replace("|", r"\|") for cell in row] for row in (header, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def fit_summary(figures: Mapping[str, float]) -> str:
    text = (
        "{examples} examples, {positives} of them positive, in {columns} columns; "
        "{seconds:.0f} s of CPU to fit; {bytes} bytes; {error:.1%} error in training"
    )
    if "auc" in figures:
        text += (
            "; in held-out proofs {true_positives:.1%} of positives and {true_negatives:.1%} "
            "of negatives are right, with AUC {auc:.4f}"
        )
    return text.format(**figures)


def stages(run: History) -> dict[Stage, list[Attempt]]:
    """Groups the attempts by stage, in the order of the table. Replays are left out."""
    found = defaultdict(list)
    for attempt in run.attempts.values():
        if attempt.mode in _MODES:
            found[attempt.stage].append(attempt)
    series, modes = list(run.labels), list(_MODES)
    order = sorted(found, key=lambda s: (series.index(s.series), s.loop, modes.index(s.mode)))
    return {stage: found[stage] for stage in order}


def stage_name(stage: Stage) -> str:
    return f"{_MODES[stage.mode]}{stage.loop or ''}"


def loop_summary(run: History, series: str, loop: int, holdout: Holdout) -> str:
    counts = (
        f"{stage_name(stage)} proves {_count(_side(attempts, holdout, held))} {side}"
        for stage, attempts in stages(run).items()
        if stage[:2] == (series, loop)
        for held, side in _SIDES.items()
        if _side(attempts, holdout, held)
    )
    return f"loop {loop}: {'; '.join(counts) or 'no problem could be read'}"


def results_table(run: History, holdout: Holdout) -> str:
    """Returns the table. Gains and losses are relative to S, on the problems that both tried."""
    rows = []
    for stage, attempts in stages(run).items():
        row = [run.labels[stage.series], stage_name(stage)]
        for held in _SIDES:
            side = _side(attempts, holdout, held)
            unguided = Stage(stage.series, 0, "none")
            pairs = [(each, run.attempts.get((unguided, each.problem))) for each in side]
            changes = [ours.proved - base.proved for ours, base in pairs if base]
            compared = changes and stage != unguided
            row += _count(side), f"+{changes.count(1)} -{changes.count(-1)}" if compared else ""
        rows.append(row)
    union = ["any", ""]
    searches = [each for each in run.attempts.values() if each.mode not in (SHIPPED, TRAINED)]
    for held in _SIDES:
        union += _count(_side(searches, holdout, held)), ""
    header = ("Strategy", "Search", "Trained on", "Against S", "Held out", "Against S")
    return markdown_table(header, [*rows, union])


def plot_results(run: History, holdout: Holdout, path: Path) -> None:
    """Plots the last strategy that ran, on the held-out problems if there are any."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    found = stages(run)
    series = list(found)[-1].series
    found = {s: each for s, each in found.items() if s.series == series and s.mode != WATCH}
    held = any(_side(attempts, holdout, True) for attempts in found.values())
    sides = {stage: _side(attempts, holdout, held) for stage, attempts in found.items()}
    figure = Figure(figsize=(11, 4), layout="constrained")
    figure.suptitle(f"{run.labels[series]}: problems {_SIDES[held]}", parse_math=False)
    per_loop, in_time = figure.subplots(1, 2)
    for mode in ("solo", "coop"):
        line = {s.loop: sum(a.proved for a in sides[s]) for s in sides if s.mode in ("none", mode)}
        per_loop.plot(list(line), list(line.values()), marker="o", label=_MODES[mode])
    per_loop.set(xlabel="loop (0 is S alone)", ylabel="problems solved")
    for axis in (per_loop.xaxis, per_loop.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    per_loop.legend()
    last = max(stage.loop for stage in sides)
    times = {
        stage_name(stage): [attempt.seconds for attempt in side if attempt.proved]
        for stage, side in sides.items()
        if stage.loop in (0, last)
    }
    longest = max((attempt.seconds for side in sides.values() for attempt in side), default=1.0)
    draw_solved(in_time, times, longest)
    figure.savefig(path)


def _side(attempts: Iterable[Attempt], holdout: Holdout, held: bool) -> list[Attempt]:
    return [attempt for attempt in attempts if (attempt.file in holdout) == held]


def _count(attempts: Sequence[Attempt]) -> str:
    solved = {attempt.problem for attempt in attempts if attempt.proved}
    return f"{len(solved)} of {len({attempt.problem for attempt in attempts})}" if attempts else ""
