"""Picks a schedule and a model for a problem by the rules of models/defaults.toml."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hammer import _prover
from hammer.guidance.bundle import load_bundle
from hammer.reading import Problem
from hammer.strategies.catalog import shipped_schedule
from hammer.strategies.strategy import Schedule, Slice
from hammer.strategies.strategy_file import parse_toml
from hammer.strategies.turns import taking_turns

MOST_EQUATION_SIZE = 10_000  # Of all formulas. A larger problem needs premise selection first.
GUIDED_SHARE = 0.5  # Of the work, for as long as the guided turns last.


class Rule(NamedTuple):
    """One row of the file, which explains the keys."""

    schedule: str = ""
    guided_turns: str = ""
    model: str = ""
    countermodel_share: float = 0.0
    late_share: float = 0.0
    strategy: str = ""
    translated: bool = False
    arithmetic: bool = False
    min_formulas: int = 0
    min_sorts: int = 0
    min_known: float = 0.0
    unit_equality: bool = False  # It fits only if each clause is one equation, or its negation.
    applicative: bool = False
    soft_typed: bool = False

    def fits(self, problem: Problem) -> bool:
        if len(problem) < self.min_formulas or (self.translated and not problem.needs_translation):
            return False
        if self.arithmetic and not problem.has_arithmetic:
            return False
        if self.unit_equality and not _is_unit_equality(problem):
            return False
        if self.min_sorts and len(problem.sorts()) < self.min_sorts:
            return False
        if self.soft_typed and not _prover.has_soft_types(problem):
            return False
        if self.applicative and not _prover.is_applicative(problem):
            return False
        if not self.min_known:
            return True
        bundle = load_bundle(self.model)
        if self.min_known * problem.symbol_count > len(bundle.symbols):
            return False  # To copy a huge signature would hold up every other thread.
        return bundle.known_share(problem.symbol_names()) >= self.min_known


def _is_unit_equality(problem: Problem) -> bool:
    if problem.needs_translation or len(problem) > MOST_EQUATION_SIZE:
        return False  # The figures take a pass over the whole problem.
    figures = problem.figures()
    if figures["predicates"] or figures["size"] > MOST_EQUATION_SIZE:
        return False
    rows, roots, _ = problem.export(range(len(problem)))
    goals = set(problem.conjectures())
    waiting = [(root, index not in goals) for index, root in enumerate(roots)]
    while waiting:
        row, asserted = waiting.pop()
        kind, *_, children = rows[row]
        if kind in ("forall", "exists"):
            waiting.append((children[-1], asserted))
        elif kind == "negation":
            waiting.append((children[0], not asserted))
        elif kind == ("conjunction" if asserted else "disjunction"):
            waiting += [(child, asserted) for child in children]
        elif kind == "implication" and not asserted:
            waiting += [(children[0], True), (children[1], False)]
        elif kind != "equality":
            return False
    return len(goals) <= 1  # The negation of several is a disjunction.


@functools.cache
def shipped_rules() -> Sequence[Rule]:
    path = Path(__file__).parent.parent / "models" / "defaults.toml"
    table = parse_toml(path.read_text(encoding="utf-8"), path.name)
    return [Rule(**rule) for rule in table["rules"]]


def default_rule(problem: Problem, models: bool) -> Rule:
    """Returns the rule for a request that names no schedule. `models` allows it to use models."""
    rules = (rule for rule in shipped_rules() if rule.schedule and (models or not rule.model))
    return next(rule for rule in rules if rule.fits(problem))


def default_schedule(problem: Problem, models: bool) -> Schedule:
    """Returns the schedule of the default rule, with its guided turns if `models` allows them."""
    rule = default_rule(problem, models)
    schedule = shipped_schedule(rule.schedule)
    if not (models and rule.guided_turns):
        return schedule
    # The schedule's own tiers say when countermodels get more turns.
    turns = (Slice(piece.strategy, piece.work) for piece in shipped_schedule(rule.guided_turns))
    return replace(schedule, slices=tuple(taking_turns(schedule, turns, GUIDED_SHARE)))


def default_model(problem: Problem, strategy_name: str) -> str:
    """Returns the model for a guided strategy that names none."""
    rules = (r for r in shipped_rules() if r.model and r.strategy in ("", strategy_name))
    return next(rule.model for rule in rules if rule.fits(problem))


def countermodel_shares(problem: Problem, models: bool) -> tuple[float, float]:
    """Returns the early and the late share of the work that goes to refuting a conjecture."""
    rules = (r for r in shipped_rules() if r.countermodel_share and (models or not r.model))
    rule = next((rule for rule in rules if rule.fits(problem)), Rule())
    return rule.countermodel_share, rule.late_share or rule.countermodel_share
