"""Picks a schedule and a model by what can be measured of a problem: see defaults.toml."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hammer.guidance.bundle import load_bundle, shipped_names
from hammer.reading import Problem
from hammer.strategies.catalog import shipped_schedule
from hammer.strategies.strategy import Schedule
from hammer.strategies.strategy_file import parse_toml

GENERAL_MODEL = "general"  # It knows no names, so it suits any problem.
OWN_MODEL_KNOWN = 0.5  # The share of a problem's symbols that a strategy's own model must know.


class Rule(NamedTuple):
    schedule: str
    min_formulas: int = 0
    model: str = ""
    min_known: float = 0.0

    def fits(self, problem: Problem, models: bool) -> bool:
        if len(problem) < self.min_formulas:
            return False
        if self.model and load_bundle(self.model).known_share(problem.signature()) < self.min_known:
            return False
        return models or not shipped_schedule(self.schedule).uses_models


@functools.cache
def shipped_rules() -> Sequence[Rule]:
    path = Path(__file__).parent.parent / "models" / "defaults.toml"
    table = parse_toml(path.read_text(encoding="utf-8"), path.name)
    return [Rule(**rule) for rule in table["rules"]]


def default_schedule(problem: Problem, models: bool) -> Schedule:
    rule = next(rule for rule in shipped_rules() if rule.fits(problem, models))
    return shipped_schedule(rule.schedule)


def default_model(problem: Problem, strategy_name: str) -> str:
    """A shipped model of the strategy's name was trained for it, and comes before the rules."""
    own = Rule(strategy_name, model=strategy_name, min_known=OWN_MODEL_KNOWN)
    rules = [own, *shipped_rules()] if strategy_name in shipped_names() else shipped_rules()
    fitting = (rule.model for rule in rules if rule.model and rule.fits(problem, True))
    return next(fitting, GENERAL_MODEL)
