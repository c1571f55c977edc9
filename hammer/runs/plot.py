"""The plot of problems solved against time."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw_solved(axes: "Axes", times: Mapping[str, Sequence[float]], limit: float) -> None:
    """`times` has, for each label, the seconds that each solved problem took."""
    lines = []
    for seconds in times.values():
        counts = [*range(len(seconds) + 1), len(seconds)]
        lines += axes.step([0, *sorted(seconds), max([limit, *seconds])], counts, where="post")
    # A pair of dollar signs would be read as mathematics.
    labels = [f"{label} ({len(seconds)})".replace("$", r"\$") for label, seconds in times.items()]
    axes.legend(lines, labels, loc="lower right")
    axes.set(xlabel="seconds", ylabel="problems solved", xlim=(0, limit), ylim=(0, None))
    axes.grid(alpha=0.3)


def plot_solved(times: Mapping[str, Sequence[float]], limit: float, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    draw_solved(figure.subplots(), times, limit)
    figure.savefig(path)
