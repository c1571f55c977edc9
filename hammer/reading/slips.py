"""Warnings about legal input that its author probably did not mean.

Exported problems must not drown in them, so each kind is given only a few times, and a goal's
unknown symbol only once the proof has failed.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from hammer import _prover
from hammer.reading.names import shown
from hammer.reading.problems import Problem

EMPTY = "the problem has no formulas"
NO_CONJECTURE = (
    "no formula has the role conjecture, so Hammer only tries to show that the premises "
    "contradict each other"
)
MOST_OF_A_KIND = 3
# In a larger problem, a constant of the goal alone is most likely an exporter's fixed variable.
HAND_WRITTEN_FORMULAS = 30
_LONGEST_EXPLAINED = 1 << 14  # Bytes of a statement. The time may be up already.

_Slip = TypeVar("_Slip")


class _LoneSymbol(NamedTuple):
    conjecture: int
    name: str
    is_constant: bool
    nearest: str


class Slips:
    """Finds them at once, within the time limit, and puts them in words when they are asked for."""

    def __init__(self, problem: Problem, control: _prover.Control) -> None:
        self._problem = problem
        found = problem.slips(problem.origins.free_variables, control)
        self._lacks_goal, self._free_variables, self._namesakes, self._lone_symbols = found

    def warnings(self, proved: bool) -> tuple[str, ...]:
        if not len(self._problem):
            return (EMPTY,)
        found = _few(self._free_variables, self._free_variable)
        if not proved:
            found += self._unknown_symbols()
        found += _few(self._namesakes, self._namesake, 1)
        return (*found, NO_CONJECTURE) if self._lacks_goal else tuple(found)

    def _free_variable(self, found: tuple[int, int]) -> str:
        index, offset = found
        file, begin, end = self._problem.span(index)
        source = self._problem.origins.source(file)
        name = _prover.token_at(source.data, offset)
        bound = _bound_names(source.data[begin:end]) if end - begin < _LONGEST_EXPLAINED else []
        if name in bound:
            mend = f"A quantifier ends at the first connective: write ![{shown(name)}]: (A => B)"
        elif bound:
            mend = f"The formula binds only {shown(', '.join(bound))}"
        else:
            mend = "Bind it, or start a constant with a lower-case letter"
        return (
            f"{source.locate(offset)}: {shown(name)} is a free variable, so "
            f"{shown(self._problem.formula(index)[0])} is read as holding for every {shown(name)}. "
            f"{mend}"
        )

    def _unknown_symbols(self) -> list[str]:
        lone = [_LoneSymbol(*each) for each in self._lone_symbols]
        if misspelled := [each for each in lone if each.nearest]:
            return _few(misspelled, self._unknown_symbol)
        if len(self._problem) > HAND_WRITTEN_FORMULAS:
            lone = [each for each in lone if not each.is_constant]
        return _few(sorted(lone, key=lambda each: each.is_constant), self._unknown_symbol, 1)

    def _unknown_symbol(self, found: _LoneSymbol) -> str:
        place, nearest = self._problem.locate(found.conjecture, found.name), shown(found.nearest)
        advice = f"Did you mean {nearest}?" if nearest else "Is a premise missing?"
        return f"{place}: {shown(found.name)} is in the conjecture, but in no premise. {advice}"

    def _namesake(self, indexes: tuple[int, int]) -> str:
        earlier, later = map(self._problem.locate, indexes)
        name = shown(self._problem.formula(indexes[0])[0])
        return (
            f"{later}: the premise at {earlier} is named {name} too, so the list of used premises "
            "cannot tell them apart"
        )


def _bound_names(statement: bytes) -> list[str]:
    """In postorder, a variable that is used has its tree right after it, and a bound one not."""
    names = (
        str(text)
        for (label, text), (following, _) in pairwise(_prover.syntax_items(statement))
        if label == "UPPER_WORD" and following != "variable"
    )
    return list(dict.fromkeys(names))


def _few(
    slips: Sequence[_Slip], describe: Callable[[_Slip], str], most: int = MOST_OF_A_KIND
) -> list[str]:
    texts = [describe(slip) for slip in slips[:most]]
    if len(slips) > most:
        texts[-1] += f" (and {len(slips) - most:,} more of this kind)"
    return texts
