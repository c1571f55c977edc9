"""Builds propositional circuits as clauses. Constants are folded, and equal gates are shared."""

from collections.abc import Iterable, Sequence
from itertools import combinations

TRUE, FALSE = 1, -1


class Circuit:
    """A gate is a SAT literal. `clauses` has those that the solver is yet to be given."""

    def __init__(self) -> None:
        self.clauses: list[Sequence[int]] = [[TRUE]]
        self._variables = TRUE
        self._gates: dict[object, int] = {}

    def fresh(self) -> int:
        self._variables += 1
        return self._variables

    def one_of(self, count: int) -> tuple[int, ...]:
        """New literals, of which exactly one is true."""
        literals = (TRUE,) if count == 1 else tuple(self.fresh() for _ in range(count))
        self.clauses += [literals, *([-x, -y] for x, y in combinations(literals, 2))]
        return literals

    def every(self, inputs: Iterable[int]) -> int:
        """It takes no more of the inputs once one is false."""
        needed = set()
        for each in inputs:
            if each == FALSE or -each in needed:
                return FALSE
            if each != TRUE:
                needed.add(each)
        if len(needed) < 2:
            return needed.pop() if needed else TRUE
        if (key := tuple(sorted(needed))) not in self._gates:
            gate = self._gates[key] = self.fresh()
            self.clauses += [[gate, *(-each for each in key)], *([-gate, each] for each in key)]
        return self._gates[key]

    def some(self, inputs: Iterable[int]) -> int:
        return -self.every(-each for each in inputs)

    def select(self, selectors: tuple[int, ...], inputs: tuple[int, ...]) -> int:
        """The input at the one selector that is true."""
        if len(set(inputs)) == 1:
            return inputs[0]
        pairs = zip(selectors, inputs, strict=True)
        if set(inputs) == {TRUE, FALSE}:
            return self.some(selector for selector, each in pairs if each == TRUE)
        if (selectors, inputs) not in self._gates:
            gate = self._gates[selectors, inputs] = self.fresh()
            for selector, each in pairs:
                self.clauses += [-selector, -each, gate], [-selector, each, -gate]
        return self._gates[selectors, inputs]
