"""Chooses which proofs to load: those of the nearest goals, or a few that are typical of all.

A goal is a set of features. The nearness of two goals is the cosine of their sets, in which a
feature weighs more the fewer goals have it.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

MEDOID_ROUNDS = 10


class Goals:
    def __init__(self, goals: Sequence[Sequence[int]]) -> None:
        self._goals = goals
        self._holders: dict[int, list[int]] = defaultdict(list)
        for number, goal in enumerate(goals):
            for feature in goal:
                self._holders[feature].append(number)
        # The square of a feature's inverse frequency.
        self._weights = {
            feature: math.log(1 + len(goals) / len(holders)) ** 2
            for feature, holders in self._holders.items()
        }
        self._lengths = [math.sqrt(sum(map(self._weights.__getitem__, g))) or 1 for g in goals]

    def nearest(self, goal: Iterable[int], count: int, excluded: Collection[int] = ()) -> list[int]:
        """Returns the nearest goals first.

        One that shares no feature with this goal is left out.
        """
        nearness = self._nearness(goal)
        candidates = (n for n, near in enumerate(nearness) if near and n not in excluded)
        return heapq.nlargest(count, candidates, key=nearness.__getitem__)

    def medoids(self, count: int) -> list[int]:
        """Returns the centres of `count` clusters.

        Voronoi iteration finds them, starting from goals that are far apart.
        """
        if count >= len(self._goals):
            return list(range(len(self._goals)))
        centres = self._spread(count)
        for _ in range(MEDOID_ROUNDS):
            moved = [self._centre(cluster) for cluster in self._clusters(centres)]
            if moved == centres:
                break
            centres = moved
        return sorted(centres)

    def _nearness(self, goal: Iterable[int]) -> list[float]:
        """Returns the cosine to each goal, multiplied by the length of this goal."""
        sums = [0.0] * len(self._goals)
        for feature in goal:
            if weight := self._weights.get(feature):
                for number in self._holders[feature]:
                    sums[number] += weight
        return [total / length for total, length in zip(sums, self._lengths, strict=True)]

    def _cosines(self, number: int) -> list[float]:
        return [near / self._lengths[number] for near in self._nearness(self._goals[number])]

    def _spread(self, count: int) -> list[int]:
        centres = [self._centre(range(len(self._goals)))]
        covered = [0.0] * len(self._goals)
        while len(centres) < count:
            covered = list(map(max, covered, self._cosines(centres[-1])))
            covered[centres[-1]] = math.inf
            centres.append(covered.index(min(covered)))
        return centres

    def _clusters(self, centres: Sequence[int]) -> list[list[int]]:
        clusters = [[centre] for centre in centres]
        taken = set(centres)
        for number, cosines in enumerate(zip(*map(self._cosines, centres), strict=True)):
            if number not in taken:
                clusters[cosines.index(max(cosines))].append(number)
        return clusters

    def _centre(self, cluster: Sequence[int]) -> int:
        """Returns the member nearest to the members' sum, which has the greatest sum of cosines to
        them.
        """
        total: dict[int, float] = defaultdict(float)
        for number in cluster:
            for feature in self._goals[number]:
                total[feature] += self._weights[feature] / self._lengths[number]
        return max(
            cluster, key=lambda n: sum(map(total.__getitem__, self._goals[n])) / self._lengths[n]
        )
