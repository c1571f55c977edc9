"""Finds the matches of a trigger in a model, modulo its equalities.

A trigger is compiled to a chain of small functions, each of which tries its alternatives and calls
the next. A term such as `X + 1` is matched by solving for its variable.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hammer.checker.logic import Expr
from hammer.checker.numbers import INTEGER, ratio
from hammer.proofs.arithmetic import Arithmetic
from hammer.search.instantiation.bounds import isolate, root
from hammer.search.instantiation.model import Application, Model, Value
from hammer.search.instantiation.triggers import Trigger, is_linear

Continuation = Callable[[int], None]  # It takes the latest generation among the matched terms.


class Exhausted(Exception):
    """Matching has tried as many terms as it may."""


class Match:
    """The state of one round of matching. `found` is called with `terms` and `values` set."""

    def __init__(self, arithmetic: Arithmetic) -> None:
        self.arithmetic = arithmetic
        self.model: Model
        self.found: Continuation
        self.generations: dict[Expr, int] = {}
        self.horizon = 0  # Terms of later generations are not matched.
        self.tries_left = 0
        self.terms: dict[Expr, Expr] = {}  # By variable.
        self.values: dict[Expr, Value] = {}


class _Task(NamedTuple):
    pattern: Expr
    # Where the term that it must equal is kept, and at which argument. None for any term.
    holder: list[Application] | None = None
    position: int = 0


def compile_trigger(
    match: Match, trigger: Trigger, variables: Sequence[Expr], literals: Sequence[tuple[Expr, bool]]
) -> Continuation:
    """A variable that the trigger lacks ranges over all terms of its sort.

    A partial match is dropped as soon as it makes one of the signed atoms true.
    """
    return _Compiler(match, variables, literals).chain([_Task(pattern) for pattern in trigger], 0)


class _Compiler:
    def __init__(
        self, match: Match, variables: Sequence[Expr], literals: Sequence[tuple[Expr, bool]]
    ) -> None:
        self._match, self._variables = match, variables
        self._untested = [literal for literal in literals if literal[0].free]

    def chain(self, tasks: list[_Task], bound: int) -> Continuation:
        """`bound` has the bits of the variables that have values by then."""
        match = self._match
        variable = next((x for x in self._variables if not x.free & bound), None)
        if variable and all(task.holder is None for task in tasks):
            if ready := [x for x in self._untested if not x[0].free & ~bound]:
                self._untested = [x for x in self._untested if x[0].free & ~bound]
                return self._unless_true(ready, self.chain(tasks, bound))
            if not tasks:
                return self._any_term(variable, self.chain([], bound | variable.free))
        if not tasks:
            return lambda generation: match.found(generation)
        task = min(tasks, key=lambda each: self._urgency(each, bound))
        rest = [each for each in tasks if each is not task]
        pattern = task.pattern
        if task.holder is not None and not pattern.free & ~bound:
            return self._compare(task, self.chain(rest, bound))
        if variable := self._solvable(task, bound):
            return self._solve(task, variable, self.chain(rest, bound | variable.free))
        holder: list[Application] = []
        fresh, before = [], bound
        for position, argument in enumerate(pattern.args):
            if argument.is_variable and not argument.free & bound:
                fresh.append((position, argument))
                bound |= argument.free
            else:
                rest.append(_Task(argument, holder, position))
        return self._search(self._source(task, before), holder, fresh, self.chain(rest, bound))

    def _urgency(self, task: _Task, bound: int) -> int:
        pattern = task.pattern
        if task.holder is None:
            return 2 if pattern.free & bound else 3
        if not pattern.free & ~bound:
            return 0
        return 1 if not is_linear(pattern) else 4 if self._solvable(task, bound) else 5

    def _solvable(self, task: _Task, bound: int) -> Expr | None:
        arithmetic, pattern = self._match.arithmetic, task.pattern
        if task.holder is None or not is_linear(pattern):
            return None
        variable, *others = (x for x in self._variables if x.free & pattern.free & ~bound)
        is_alone = not others and variable.head.sort == pattern.head.sort
        linear = is_alone and isolate(arithmetic, arithmetic.polynomials.of(pattern), variable)
        return variable if linear else None

    def _source(self, task: _Task, bound: int) -> Callable[[], Sequence[Application]]:
        """The terms that may match, by the best index."""
        match, (pattern, holder, position) = self._match, task
        head = pattern.head
        if holder is not None:
            return lambda: match.model.by_value.get((head, holder[0].arguments[position]), ())
        known = [x for x in enumerate(pattern.args) if not x[1].free & ~bound]
        if not known:
            return lambda: match.model.by_head[head]
        index, argument = max(known, key=lambda each: bool(each[1].free))
        return lambda: match.model.with_argument(head, index).get(
            match.model.evaluate(argument, match.values), ()
        )

    def _search(
        self,
        source: Callable[[], Sequence[Application]],
        holder: list[Application],
        fresh: Sequence[tuple[int, Expr]],
        proceed: Continuation,
    ) -> Continuation:
        match, terms, values = self._match, self._match.terms, self._match.values

        def search(generation: int) -> None:
            for application in source():
                term, arguments, own = application
                match.tries_left -= 1
                if own > match.horizon:
                    continue
                if match.tries_left < 0:
                    raise Exhausted
                holder[:] = (application,)
                for position, variable in fresh:
                    terms[variable], values[variable] = term.args[position], arguments[position]
                proceed(own if own > generation else generation)

        return search

    def _unless_true(
        self, literals: Sequence[tuple[Expr, bool]], proceed: Continuation
    ) -> Continuation:
        match = self._match

        def unless_true(generation: int) -> None:
            for atom, sign in literals:
                match.tries_left -= 1
                if match.model.evaluate(atom, match.values) == sign:
                    return
            proceed(generation)

        return unless_true

    def _compare(self, task: _Task, proceed: Continuation) -> Continuation:
        match, (pattern, holder, position) = self._match, task
        assert holder is not None

        def compare(generation: int) -> None:
            if match.model.evaluate(pattern, match.values) == holder[0].arguments[position]:
                proceed(generation)

        return compare

    def _solve(self, task: _Task, variable: Expr, proceed: Continuation) -> Continuation:
        match, (pattern, holder, position) = self._match, task
        arithmetic, sort = match.arithmetic, variable.head.sort
        found = isolate(arithmetic, arithmetic.polynomials.of(pattern), variable)
        assert found and holder is not None
        coefficient, rest = found[0], arithmetic.term(found[1], sort)
        others = arithmetic.bank.free_variables(rest)
        solutions: dict[tuple[Expr, ...], Expr] = {}

        def solve(generation: int) -> None:
            if (offset := match.model.evaluate(rest, match.values)) is None:
                return
            value = ratio(holder[0].arguments[position] - offset, coefficient)
            if sort == INTEGER and value.denominator != 1:
                return
            key = holder[0].term.args[position], *[match.terms[each] for each in others]
            if key not in solutions:
                match.tries_left -= 20
                known = arithmetic.bank.substitute(rest, dict(zip(others, key[1:], strict=True)))
                left = arithmetic.polynomials.difference(known, key[0])
                solutions[key] = root(arithmetic, coefficient, left, sort)
            match.terms[variable], match.values[variable] = solutions[key], value
            proceed(generation)

        return solve

    def _any_term(self, variable: Expr, proceed: Continuation) -> Continuation:
        match = self._match

        def any_term(generation: int) -> None:
            for value, term in match.model.domains[variable.head.sort].items():
                match.tries_left -= 1
                if match.tries_left < 0:
                    raise Exhausted
                if (own := match.generations[term]) <= match.horizon:
                    match.terms[variable], match.values[variable] = term, value
                    proceed(max(own, generation))

        return any_term
