"""The space of strategies: drawing, mutating and crossing them.

All values come from the engine's tables. A *trait* is one choice, such as an option's value or a
queue's weight function. Each is drawn in proportion to its `credit`, which is its past success.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias, TypeVar

from hammer import _prover
from hammer.base.request_options import Guidance
from hammer.errors import InputError
from hammer.strategies.strategy import (
    ARITHMETIC_OPTIONS,
    ENGINE,
    INSTANTIATION_OPTIONS,
    NATIVE_OPTIONS,
    PRIORITIES,
    TRANSLATION_OPTIONS,
    Queue,
    Strategy,
    Value,
)

Trait: TypeAlias = tuple[str, object]
T = TypeVar("T")

PARAMETER_SAMPLES = {
    weight: {name: samples for name, _, samples in parameters}
    for weight, _, parameters in _prover.weight_table()
}
# An option that offers one value is not tuned. Tables of choices do not say that the
# default is the likeliest, as tables of samples do.
OPTION_SAMPLES = {
    name: option.samples + ([] if option.bounds else [option.default])
    for name, option in (NATIVE_OPTIONS | INSTANTIATION_OPTIONS).items()
    if len(set(option.samples)) > 1
}
# Models with watchlists add their own priorities.
PRIORITY_SAMPLES = [name for name in PRIORITIES if "watchlist" not in name]
PRIORITY_SAMPLES += ["constant"] * len(PRIORITY_SAMPLES)
# These have no effect while the other option is off.
DEPENDS_ON = {
    "sine_depth": "sine_tolerance",
    "sine_generality": "sine_tolerance",
    "support_selects_all": "set_of_support",
    "chain_new": "chaining",
}
# The native table lists the options that make clauses first, and then those of saturation.
SATURATION_OPTIONS = frozenset(
    list(NATIVE_OPTIONS)[list(NATIVE_OPTIONS).index("erase_guards") :]
) - {"seed"}
INSTANTIATION_SHARE = 0.5  # Of the strategies that are drawn, if some may instantiate.
PICKS = (1, 1, 2, 3, 5, 8)
QUEUE_COUNTS = (2, 2, 3, 3, 4, 5)
MOST_QUEUES = 10
QUEUE_MUTATION_SHARE = 0.35
MODEL_MUTATION_SHARE = 0.08


class ModelUse(NamedTuple):
    name: str
    guides: bool
    ranks: bool


class Space:
    def __init__(
        self,
        chance: random.Random,
        models: Sequence[ModelUse] = (),
        translates: bool = False,
        instantiates: bool = False,
        computes: bool = False,
    ) -> None:
        """`translates` says whether some problems need a translation, whose options then count.
        `computes` says the same of arithmetic.

        With `instantiates`, strategies of that engine are drawn too. No change alters an engine.
        """
        self.instantiation_share = INSTANTIATION_SHARE if instantiates else 0
        self._samples = {
            name: samples
            for name, samples in OPTION_SAMPLES.items()
            if translates or name not in TRANSLATION_OPTIONS
            if computes or name not in ARITHMETIC_OPTIONS
            if instantiates or name not in INSTANTIATION_OPTIONS
        }
        self.ranks = any(model.ranks for model in models)
        if not self.ranks:
            del self._samples["premise_cutoff"]
            rankings = self._samples["premise_ranking"]
            self._samples["premise_ranking"] = [each for each in rankings if each != "learned"]
        self.credit: Mapping[Trait, float] = {}
        self._chance = chance
        self._models = {model.name: model for model in models if model.guides}
        selectors = [model.name for model in models if model.ranks and not model.guides]
        if len(selectors) > 1:
            raise InputError("--model: give at most one that only ranks premises")
        self._selector = selectors[0] if selectors else None

    def allows(self, strategy: Strategy) -> bool:
        if strategy.selector not in (None, self._selector):
            return False
        if strategy.model is None:
            return strategy.guidance == "none"
        return strategy.model in self._models

    def draw(self) -> Strategy:
        count = self._pick("queues", QUEUE_COUNTS)
        queues = tuple(self._queue() for _ in range(count))
        options = {name: self._pick(name, samples) for name, samples in self._samples.items()}
        if self.instantiation_share and self._chance.random() < self.instantiation_share:
            options[ENGINE.name] = "instantiation"
        return self.tidy(self._with_model(Strategy("", queues, options)))

    def mutate(self, strategy: Strategy, changes: int) -> Strategy:
        for _ in range(changes):
            roll = self._chance.random()
            if not _saturates(strategy):
                strategy = self._mutate_option(strategy)
            elif roll < QUEUE_MUTATION_SHARE:
                strategy = replace(strategy, queues=self._mutate_queues(list(strategy.queues)))
            elif roll < QUEUE_MUTATION_SHARE + MODEL_MUTATION_SHARE and self._models:
                strategy = self._with_model(strategy)
            else:
                strategy = self._mutate_option(strategy)
        return self.tidy(strategy)

    def cross(self, first: Strategy, second: Strategy) -> Strategy:
        chance, parents = self._chance, (first, second)
        options = {name: chance.choice(parents)[name] for name in NATIVE_OPTIONS}
        options[ENGINE.name] = first[ENGINE.name]
        if not _saturates(first):
            options |= {name: chance.choice(parents)[name] for name in INSTANTIATION_OPTIONS}
        mixed = [queue for parent in parents for queue in parent.queues if chance.random() < 0.5]
        queues = chance.choice((first.queues, second.queues, tuple(mixed[:MOST_QUEUES])))
        return self.tidy(replace(first, options=options, queues=queues or first.queues))

    def tidy(self, strategy: Strategy) -> Strategy:
        """Drops the settings that have no effect, so that equal searches are equal strategies."""
        model = self._models.get(strategy.model or "")
        options = dict(strategy.options)
        selector = self._selector if strategy.ranks else None
        model_ranks = strategy.ranks and not selector and model and model.ranks
        if not (selector or model_ranks):
            options.pop("premise_cutoff", None)
            if strategy["premise_ranking"] == "learned":
                del options["premise_ranking"]
        guidance = strategy.guidance if model and _saturates(strategy) else "none"
        name = strategy.model if guidance != "none" or model_ranks else None
        strategy = replace(strategy, guidance=guidance, model=name, selector=selector)
        options = {name: value for name, value in options.items() if _matters(name, strategy)}
        queues = strategy.queues if _saturates(strategy) else ()
        return replace(strategy, options=options, queues=queues)

    def _pick(self, kind: str, values: Sequence[T]) -> T:
        weights = [self.credit.get((kind, value), 1.0) for value in values]
        return self._chance.choices(values, weights)[0]

    def _with_model(self, strategy: Strategy) -> Strategy:
        if not self._models:
            return strategy
        model = self._pick("model", list(self._models))
        guidances: Sequence[Guidance] = ("coop", "coop", "coop", "solo", "none")
        return replace(strategy, model=model, guidance=self._pick("guidance", guidances))

    def _mutate_option(self, strategy: Strategy) -> Strategy:
        """Changes are drawn by how much better the new value has done than the present one."""
        changes: list[tuple[str, Value]] = []
        weights = []
        for name, samples in self._samples.items():
            if _matters(name, strategy):
                present = self.credit.get((name, strategy[name]), 1.0)
                for value in samples:
                    if value != strategy[name]:
                        changes.append((name, value))
                        weights.append(self.credit.get((name, value), 1) / present / len(samples))
        name, value = self._chance.choices(changes, weights)[0]
        return replace(strategy, options={**strategy.options, name: value})

    def _queue(self) -> Queue:
        weight = self._pick("weight", list(PARAMETER_SAMPLES))
        parameters = {
            name: self._pick(f"{weight}.{name}", samples)
            for name, samples in PARAMETER_SAMPLES[weight].items()
        }
        picks = self._pick(f"{weight}.picks", PICKS)
        return Queue(weight, picks, self._pick("priority", PRIORITY_SAMPLES), parameters)

    def _mutate_queues(self, queues: list[Queue]) -> tuple[Queue, ...]:
        place = self._chance.randrange(len(queues))
        queue = queues[place]
        samples = PARAMETER_SAMPLES[queue.weight]
        match self._chance.choice(("add", "drop", "picks", "priority", "parameter", "replace")):
            case "add" if len(queues) < MOST_QUEUES:
                queues.append(self._queue())
            case "drop" if len(queues) > 1:
                del queues[place]
            case "picks":
                queues[place] = replace(queue, picks=self._pick(f"{queue.weight}.picks", PICKS))
            case "priority":
                queues[place] = replace(queue, priority=self._pick("priority", PRIORITY_SAMPLES))
            case "parameter" if samples:
                name = self._chance.choice(list(samples))
                value = self._pick(f"{queue.weight}.{name}", samples[name])
                queues[place] = replace(queue, parameters={**queue.parameters, name: value})
            case _:
                queues[place] = self._queue()
        return tuple(queues)


def traits(strategy: Strategy) -> Iterator[Trait]:
    yield from ((name, strategy[name]) for name in OPTION_SAMPLES if _matters(name, strategy))
    yield from (("model", strategy.model), ("guidance", strategy.guidance))
    yield "queues", len(strategy.queues)
    for queue in strategy.queues:
        yield from (("weight", queue.weight), ("priority", queue.priority))
        yield f"{queue.weight}.picks", queue.picks
        yield from ((f"{queue.weight}.{name}", value) for name, value in queue.parameters.items())


def _saturates(strategy: Strategy) -> bool:
    return strategy["engine"] == "saturation"


def _matters(option: str, strategy: Strategy) -> bool:
    if option in (INSTANTIATION_OPTIONS if _saturates(strategy) else SATURATION_OPTIONS):
        return False
    if option in DEPENDS_ON:
        return bool(strategy[DEPENDS_ON[option]])
    if option == "premise_ranking":
        return bool(strategy["premise_limit"] or strategy["premise_cutoff"])
    if option == "premise_cutoff":
        return strategy["premise_ranking"] == "learned"
    if option == "unit_resulting":
        return strategy["resolution"] != "off"
    if option == "erase_extensionality":
        return strategy["erase_guards"] != "off"
    if option == "guard_depth":
        return strategy["conditional_rewriting"] != "off" or strategy["guard_cutting"] != "off"
    if option == "fourier_motzkin":
        return strategy["arithmetic"] == "normal_forms"
    if option in ("abstraction", "theory_factor"):
        return strategy["arithmetic"] != "off"
    if option in ("lambda_use", "lambda_limit"):
        guesses = strategy["primitives"] != "off" or strategy["goal_abstractions"]
        return bool(guesses or (option == "lambda_limit" and strategy["pattern_rounds"]))
    if option in ("layers", "layer_cutoff", "layer_rounds"):
        return strategy.guidance != "solo" and (option == "layers" or strategy["layers"] != "none")
    if option in ("model_share", "model_layers"):
        return strategy.guidance == "coop"
    return strategy.guidance != "none" or not option.startswith("model_")
