"""Writes strategies from which to tune a guided schedule: the first of others, given models.

    python benchmarks/guided_starts.py SCHEDULE... --model NAME... --each 12 > STARTS

The tuner would add a model by itself, but to every slice, and always with the same options.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

from hammer.strategies.catalog import load_schedule
from hammer.strategies.compact_file import compact_text
from hammer.strategies.strategy import Schedule, Slice, Strategy, Value
from hammer.tuning.tuner import with_model

MODEL_OPTIONS: Sequence[dict[str, Value]] = (
    {"model_share": 0.8, "model_focus": 0.3},
    {"model_share": 0.9, "model_focus": 0.5, "model_layers": True},
    {"model_share": 0.65, "model_focus": 0.3, "model_layers": True},
    {"model_share": 0.8, "model_focus": 1},
    {"model_share": 0.9, "model_focus": 0.3},
)


def guided(strategy: Strategy, name: str, model: str, options: dict[str, Value]) -> Strategy:
    return with_model(replace(strategy, name=name, options={**strategy.options, **options}), model)


def first_saturations(schedule: Schedule, count: int) -> list[Slice]:
    return [piece for piece in schedule if piece.strategy["engine"] == "saturation"][:count]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("schedules", nargs="+", metavar="SCHEDULE")
    parser.add_argument("--model", nargs="+", required=True, help="the strategies take turns")
    parser.add_argument("--each", type=int, default=12, help="strategies of each schedule")
    arguments = parser.parse_args()
    lists = (first_saturations(load_schedule(x), arguments.each) for x in arguments.schedules)
    pieces = (piece for turn in zip(*lists, strict=False) for piece in turn)
    slices = tuple(
        Slice(guided(piece.strategy, f"s{number}", model, options), piece.work)
        for number, (piece, model, options) in enumerate(
            zip(pieces, cycle(arguments.model), cycle(MODEL_OPTIONS))
        )
    )
    print(compact_text(Schedule("starts", slices)), end="")


if __name__ == "__main__":
    main()
