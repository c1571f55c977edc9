"""Makes new strategies: from the best so far, or afresh with traits drawn by their past success."""

import random
from collections import defaultdict
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from hammer.runs.tuning_log import Log
from hammer.strategies.strategy import Strategy
from hammer.tuning.scores import PRIOR_SCORE, Standing
from hammer.tuning.space import OPTION_SAMPLES, Space, Trait, traits

CROSSED_SHARE = 0.3
PARENT_RANK_SCALE = 8  # The mean rank of a parent.
CREDIT_CAP = 12.0  # No strategy's expected score counts for more than this towards a trait.
CREDIT_SHARPNESS = 2.5
CREDIT_BOUND = 8.0
CREDIT_RENEWAL = 1.02  # Credit is costly, so it is kept until the runs have grown by this factor.
TESTED_RUNS = 6  # A merit that rests on fewer says little about how merits spread.


class Breeder:
    def __init__(
        self, log: Log, space: Space, chance: random.Random, single: bool, boldness: float = 1
    ) -> None:
        """With a `boldness` above 1, past success counts for less in a draw."""
        self.ranked: list[int] = []  # The strategies that have run, best first.
        self._log, self._space, self._chance = log, space, chance
        self._single, self._boldness = single, boldness
        self._traits: dict[int, set[Trait]] = {}
        self._allowed: list[bool] = []
        self._credited_runs = 0

    def allowed(self) -> NDArray[np.bool_]:
        """Returns, for each strategy of the log, whether it can prove, with today's models."""
        for each in self._log.strategies[len(self._allowed) :]:
            self._allowed.append(self._space.allows(each) and each["engine"] != "finder")
        return np.array(self._allowed)

    def study(self, standing: Standing) -> None:
        candidates = np.flatnonzero(self.allowed() & (standing.runs > 0))
        order = np.argsort(-standing.sure_merit[candidates], kind="stable")
        self.ranked = candidates[order].tolist()
        if (runs := int(standing.runs.sum())) >= CREDIT_RENEWAL * self._credited_runs:
            self._space.credit, self._credited_runs = self._credit(standing, candidates), runs

    def parent(self) -> int:
        return self.ranked[int(self._chance.expovariate(1 / PARENT_RANK_SCALE)) % len(self.ranked)]

    def child(self, fresh_share: float) -> Strategy:
        """Returns a strategy that the log does not have."""
        space, chance, known = self._space, self._chance, self._log.strategies
        while True:
            if chance.random() < fresh_share or not self.ranked:
                child = space.draw()
            elif chance.random() < CROSSED_SHARE:
                child = space.mutate(space.cross(known[self.parent()], known[self.parent()]), 1)
            else:  # A schedule gains from children that differ more.
                parent = known[self.parent()]
                child = space.mutate(parent, chance.randint(1, 3 if self._single else 6))
            if not self._single:
                seed = chance.choice(OPTION_SAMPLES["seed"])
                child = replace(child, options={**child.options, "seed": seed})
            if not self._log.knows(child):
                return child

    def _credit(self, standing: Standing, candidates: NDArray[np.intp]) -> dict[Trait, float]:
        """Weighs each trait by the merit of the strategies that have it, relative to the spread of
        merit.
        """
        if not len(candidates):
            return {}
        scored: dict[Trait, float] = defaultdict(float)
        expected: dict[Trait, float] = defaultdict(float)
        shares = CREDIT_CAP / np.maximum(CREDIT_CAP, standing.expected)
        totals, expectations = standing.scored * shares, standing.expected * shares
        for strategy in map(int, candidates):
            if strategy not in self._traits:
                self._traits[strategy] = set(traits(self._log.strategies[strategy]))
            score, expectation = float(totals[strategy]), float(expectations[strategy])
            for trait in self._traits[strategy]:
                scored[trait] += score
                expected[trait] += expectation
        level = (totals[candidates].sum() + PRIOR_SCORE) / (
            expectations[candidates].sum() + PRIOR_SCORE
        )
        tested = candidates[standing.runs[candidates] >= TESTED_RUNS]
        spread = float(np.std(np.log(standing.merit[tested if len(tested) else candidates])))
        power = CREDIT_SHARPNESS / max(0.05, spread) / self._boldness
        prior = 2 * CREDIT_CAP
        ratios = {t: (scored[t] / level + prior) / (expected[t] + prior) for t in scored}
        return {t: min(max(r**power, 1 / CREDIT_BOUND), CREDIT_BOUND) for t, r in ratios.items()}
