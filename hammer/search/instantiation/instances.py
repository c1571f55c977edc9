"""Chooses the instances that one round adds. None is made that the model already satisfies.

Those that the model falsifies come first (Reynolds, Tinelli and de Moura, 2014), and then those of
the oldest terms. When triggers give nothing, the terms are enumerated (Reynolds, Barbosa and
Fontaine, 2018).
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

from hammer.checker.logic import Expr, Symbol
from hammer.checker.numbers import NUMBER_SORTS
from hammer.proofs.arithmetic import Arithmetic, compares_numbers
from hammer.search.instantiation.ground_set import GroundSet
from hammer.search.instantiation.matching import Continuation, Exhausted, Match, compile_trigger
from hammer.search.instantiation.model import Model, Value
from hammer.search.instantiation.quantified import Quantified
from hammer.search.instantiation.triggers import Trigger, choose_triggers
from hammer.search.instantiation.work import Work
from hammer.strategies.strategy import Strategy

_MOST_CASES = 48  # Of one clause, at the bounds of its variables.
_ENUMERATED = 2  # Instances of one clause in one round.
_FIRST_TRIES = 1000  # For one trigger in one round.
_WORK_PER_TRY = 2
_WORK_PER_SYMBOL = 8  # To prepare a clause.


class Candidate(NamedTuple):
    is_open: bool  # False if the model falsifies it.
    generation: int
    cost: int  # It grows with the new terms, and with the clause's earlier candidates.
    clause: Quantified
    terms: tuple[Expr, ...]


class _Pattern:
    def __init__(self, clause: Quantified, trigger: Trigger, delay: int) -> None:
        self.clause, self.trigger, self.delay = clause, trigger, delay
        self.heads: list[Symbol] = [term.head for term in trigger]
        self.compiled: Continuation | None = None


class Instances:
    def __init__(
        self, arithmetic: Arithmetic, ground: GroundSet, strategy: Strategy, work: Work
    ) -> None:
        self._arithmetic, self._ground, self._work = arithmetic, ground, work
        self._choice, self._has_bounds = str(strategy["triggers"]), strategy["bound_instances"]
        self._is_eager = strategy["satisfied_instances"]
        self._clauses: list[tuple[Quantified, int, bool]] = []
        self._first: list[_Pattern] = []
        self._spare: list[_Pattern] = []
        self._unprepared: list[tuple[Quantified, int]] = []
        self._match = Match(arithmetic)
        self._match.generations = ground.generations
        self._tries = _FIRST_TRIES
        self._was_cut = False

    def add(self, clause: Quantified, delay: int, is_goal: bool) -> None:
        """Its instances count as `delay` generations later than their terms say."""
        self._clauses.append((clause, delay, is_goal))
        self._unprepared.append((clause, delay))
        cases = [clause]
        if self._has_bounds and clause.loose_numbers():
            cases = list(islice(clause.without_loose_numbers(), _MOST_CASES))
            self._clauses += [(case, delay, is_goal) for case in cases if case.variables]
        for case in cases:
            first, spare = self._patterns(case, delay)
            self._first += first
            self._spare += spare

    def _patterns(self, clause: Quantified, delay: int) -> tuple[list[_Pattern], list[_Pattern]]:
        self._work.spend(_WORK_PER_SYMBOL * sum(atom.size for atom in clause.atoms))
        first, spare = choose_triggers(clause.candidates, self._choice)
        return [_Pattern(clause, x, delay) for x in first], [
            _Pattern(clause, x, delay) for x in spare
        ]

    def try_harder(self) -> bool:
        """Allows more tries. Returns whether any search has lacked them."""
        was_cut, self._was_cut = self._was_cut, False
        self._tries *= 2
        return was_cut

    def matched(self, model: Model, horizon: int) -> list[Candidate]:
        return self._matches(self._first, model, horizon)

    def matched_loosely(self, model: Model, horizon: int) -> list[Candidate]:
        """By the spare triggers, and with a variable at one of its bounds."""
        while self._unprepared and self._has_bounds:
            clause, delay = self._unprepared.pop()
            loose = clause.loose_numbers()
            numbers = [
                x for x in clause.variables if x.head.sort in NUMBER_SORTS and x not in loose
            ]
            cases = (case for variable in numbers for case in clause.at_bounds(variable))
            cases = (each for case in cases for each in case.without_loose_numbers())
            for case in islice(cases, _MOST_CASES // 4):
                self._spare += self._patterns(case, delay)[0]
        return self._matches(self._spare, model, horizon)

    def _matches(self, patterns: Sequence[_Pattern], model: Model, horizon: int) -> list[Candidate]:
        match, found = self._match, list[Candidate]()
        match.model = model
        self._work.spend(len(patterns) // 2)
        last, rank = None, 0

        def consider(generation: int) -> None:
            nonlocal rank
            terms = tuple([match.terms[variable] for variable in clause.variables])
            match.tries_left -= 1
            if terms not in clause.used and terms not in seen:
                seen.add(terms)
                match.tries_left -= len(clause.atoms)
                if (novelty := self._novelty(clause, model, match.values)) is not None:
                    rank += 1
                    generation += pattern.delay + 1
                    found.append(Candidate(novelty > 0, generation, novelty + rank, clause, terms))

        match.found = consider
        for pattern in patterns:
            if pattern.delay > horizon or not all(x in model.by_head for x in pattern.heads):
                continue
            if (clause := pattern.clause) is not last:
                last, rank, seen = clause, 0, set[tuple[Expr, ...]]()
                is_true = self._holds_anyway(clause, model)
            if is_true:
                continue
            if not pattern.compiled:
                self._work.spend(_WORK_PER_SYMBOL * sum(term.size for term in pattern.trigger))
                pattern.compiled = compile_trigger(
                    match, pattern.trigger, clause.variables, self._deciding(clause)
                )
            allowed = match.tries_left = self._tries + 4 * len(clause.used)
            match.horizon = horizon - pattern.delay
            try:
                pattern.compiled(0)
            except Exhausted:
                self._was_cut = True
            self._work.spend(4 + _WORK_PER_TRY * (allowed - match.tries_left))
        return found

    def _deciding(self, clause: Quantified) -> list[tuple[Expr, bool]]:
        """The literals whose truth makes an instance needless."""
        return [x for x in clause.signed if not (self._is_eager and compares_numbers(x[0]))]

    @staticmethod
    def _holds_anyway(clause: Quantified, model: Model) -> bool:
        return any(not x.free and model.evaluate(x, {}) == sign for x, sign in clause.signed)

    def _novelty(
        self, clause: Quantified, model: Model, values: Mapping[Expr, Value]
    ) -> int | None:
        """How many terms of the instance the model lacks. None if it is not worth adding."""
        model.unknown_terms, is_true = 0, False
        for atom, sign in clause.signed:
            if model.evaluate(atom, values) == sign:
                if not (self._is_eager and compares_numbers(atom)):
                    return None
                is_true = True
        if is_true:
            return None if model.unknown_terms else 1
        return model.unknown_terms

    def enumerated(self, model: Model, of_goal: bool) -> list[Candidate]:
        """For each clause, the first few tuples of old terms at which it may be false."""
        generations, found = self._ground.generations, []
        domains = {
            sort: sorted(terms.items(), key=lambda each: (generations[each[1]], each[1].size))
            for sort, terms in model.domains.items()
        }
        self._work.spend(len(model.relevant) // 2)
        for clause, delay, is_goal in self._clauses:
            if (of_goal and not is_goal) or self._holds_anyway(clause, model):
                continue
            columns = [domains.get(variable.head.sort, []) for variable in clause.variables]
            rank, tries = 0, self._tries // 8 + len(clause.used)
            for positions in _tuples([len(column) for column in columns]):
                chosen = [column[x] for column, x in zip(columns, positions, strict=True)]
                terms = tuple([term for _, term in chosen])
                if (tries := tries - 1) < 0:
                    self._was_cut = True
                    break
                self._work.spend(6 + 4 * len(clause.atoms))
                if terms in clause.used:
                    continue
                values = {x: value for x, (value, _) in zip(clause.variables, chosen, strict=True)}
                if (novelty := self._novelty(clause, model, values)) is not None:
                    generation = max((generations[term] for term in terms), default=0) + delay + 1
                    cost = novelty + len(clause.used) + rank
                    found.append(Candidate(novelty > 0, generation, cost, clause, terms))
                    if (rank := rank + 1) == _ENUMERATED * (2 if of_goal else 1):
                        break
        return found


def _tuples(sizes: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """All tuples of positions below the sizes, in the order of their greatest position."""
    for greatest in range(max(sizes, default=0) if all(sizes) else 0):
        for first, size in enumerate(sizes):  # The first column that has it.
            if greatest < size:
                before = [range(min(each, greatest)) for each in sizes[:first]]
                after = [range(min(each, greatest + 1)) for each in sizes[first + 1 :]]
                yield from product(*before, (greatest,), *after)
