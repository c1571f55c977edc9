"""A strategy is one way to search; a schedule gives several of them a slice of work each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from hammer import _prover
from hammer.base.request_options import Guidance
from hammer.strategies import instantiation_options

Value: TypeAlias = bool | int | float | str

WORK_PER_SECOND = 1_000_000  # This is a rough figure.


@dataclass(frozen=True)
class Option:
    """A row of the engine's option table."""

    name: str
    default: Value
    bounds: tuple[float, float] | None  # Only numbers have them.
    samples: list[Value]  # All the choices, or the numbers that the tuner draws from.
    help: str


# Python chooses the engine, so the native table does not have this row.
ENGINE = Option(
    "engine",
    "saturation",
    None,
    ["saturation", "instantiation", "finder"],
    "This is what runs the strategy. With `saturation`, it is the given-clause loop. With "
    "`instantiation`, ground instances of the clauses are added until they have no model. With "
    "`finder`, it is the search for a finite model. These two need no queues, and ignore the "
    "options of the given-clause loop.",
)
NATIVE_OPTIONS = {row[0]: Option(*row) for row in _prover.option_table()}
INSTANTIATION_OPTIONS = {row[0]: Option(*row) for row in instantiation_options.ROWS}
OPTIONS = {ENGINE.name: ENGINE} | NATIVE_OPTIONS | INSTANTIATION_OPTIONS
# These have no effect on a first-order problem.
TRANSLATION_OPTIONS = frozenset(
    (
        *("unfolding", "type_rounds", "type_instances", "type_instance_limit", "type_novelty"),
        *("lambdas", "arities", "function_equations", "function_extensionality"),
        *("boolean_equations", "boolean_cases", "pattern_rounds", "primitives"),
        *("goal_abstractions", "lambda_use", "lambda_limit"),
    )
)
# These have none on a problem without numbers.
ARITHMETIC_OPTIONS = frozenset(("arithmetic", "abstraction", "fourier_motzkin", "theory_factor"))
PRIORITIES = dict(_prover.priority_table())
# Each weight function's parameters with their defaults, in the order that the engine takes them.
WEIGHTS = {
    name: {parameter: default for parameter, default, _ in parameters}
    for name, _, parameters in _prover.weight_table()
}


@dataclass(frozen=True)
class Queue:
    weight: str
    picks: int = 1
    priority: str = "constant"
    parameters: Mapping[str, float] = field(default_factory=dict)  # Others have their defaults.


@dataclass(frozen=True)
class Strategy:
    name: str
    queues: tuple[Queue, ...]
    options: Mapping[str, Value] = field(default_factory=dict)  # Others have their defaults.
    guidance: Guidance = "none"
    model: str | None = None  # A shipped name or a folder.
    selector: str | None = None  # The model that ranks premises, if not `model`.

    def __getitem__(self, option: str) -> Value:
        return self.options.get(option, OPTIONS[option].default)

    @property
    def short_name(self) -> str:
        """The strategy's key in the schedule that holds it."""
        return self.name.rpartition(":")[2]

    @property
    def complete(self) -> bool:
        """Whether running out of clauses can show that a problem is no theorem."""
        if self["engine"] != "saturation" or {self["erase_guards"], self["uncurry"]} != {"off"}:
            return False
        drops_premises = self["sine_tolerance"] or self["premise_limit"] or self.ranks
        selects_freely = str(self["selection"]).startswith("any_")
        selects_freely |= self["polarities"] != "plain"
        restricts = self["set_of_support"] or {self["resolution"], self["superposition"]} != {"all"}
        return not (drops_premises or selects_freely or restricts)

    @property
    def ranks(self) -> bool:
        """Whether it asks for a learned ranking of premises."""
        selects = self["premise_limit"] or self["premise_cutoff"]
        return bool(selects) and self["premise_ranking"] == "learned"

    @property
    def models(self) -> list[str]:
        return [name for name in (self.model, self.selector) if name is not None]

    def relocated(self, places: Mapping[str, str]) -> Strategy:
        """Returns a copy in which each model that `places` lists is replaced by its entry there."""
        model, selector = (name and places.get(name, name) for name in (self.model, self.selector))
        return replace(self, model=model, selector=selector)

    def reseeded(self, seed: int) -> Strategy:
        """Returns a copy that shuffles its input with another seed, under the name `NAME@SEED`."""
        name = f"{split_seed(self.name)[0]}@{seed}"
        return replace(self, name=name, options={**self.options, "seed": seed})

    def native(self) -> _prover.Options:
        queues = [
            (q.picks, q.priority, q.weight, list({**WEIGHTS[q.weight], **q.parameters}.values()))
            for q in self.queues
        ]
        options = {name: value for name, value in self.options.items() if name in NATIVE_OPTIONS}
        return _prover.Options(options, queues)


@dataclass(frozen=True)
class Slice:
    strategy: Strategy
    work: int  # A unit is about a microsecond. 0 runs until the search ends.
    tier: int = 1  # A later tier is for the problems that the earlier ones miss.


@dataclass(frozen=True)
class Schedule:
    name: str
    slices: tuple[Slice, ...]
    # The names of the strategies whose slices all go on with one search. They are of saturation.
    long_runs: tuple[str, ...] = ()

    @classmethod
    def of(cls, strategy: Strategy) -> Schedule:
        return cls(strategy.name, (Slice(strategy, 0),))

    def __iter__(self) -> Iterator[Slice]:
        return iter(self.slices)

    @property
    def endless(self) -> bool:
        """Whether it is a single strategy, which runs without a limit on its work."""
        return not self.slices[0].work

    @property
    def uses_models(self) -> bool:
        return any(piece.strategy.guidance != "none" or piece.strategy.models for piece in self)


def split_seed(name: str) -> tuple[str, int | None]:
    """Splits `NAME@SEED` into its parts. The seed is None if the name has none."""
    stem, at, seed = name.rpartition("@")
    return (stem, int(seed)) if at and seed.isdecimal() and len(seed) < 10 else (name, None)
