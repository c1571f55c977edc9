"""Works out the value of a term with the equations among the premises.

`?[X]: seat(norway) = X` is proved by taking `seat(norway)` for `X`, which tells the asker nothing.
Any term that the premises make equal to a witness is a witness too.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property

from hammer import _prover
from hammer.checker.logic import AND, EQUAL, FORALL, Bank, Expr, Symbol, parts, strip
from hammer.proofs.premises import ProblemPremises

# A proof is in hand, so little time may go into this.
LARGEST_PROBLEM = 20_000  # Symbols and connectives.
MOST_WORK = 50_000  # Subterms visited, and equations tried on them.

_Rules = dict[Symbol, list[tuple[Expr, Expr]]]


class Evaluator:
    def __init__(self, bank: Bank, problem: _prover.Problem) -> None:
        self._bank, self._problem = bank, problem

    def value(self, term: Expr) -> Expr:
        """Equations are used from left to right. If that gives nothing, names of terms are used."""
        equations = self._equations
        definitions = _rules(equations)
        names = _rules([(right, left) for left, right in equations if not left.args and right.args])
        value = self._normal_form(term, definitions)
        return self._normal_form(term, names) if value is term else value

    @cached_property
    def _equations(self) -> list[tuple[Expr, Expr]]:
        problem = self._problem
        if problem.needs_translation or problem.figures()["size"] > LARGEST_PROBLEM:
            return []
        premises, goals = ProblemPremises(problem, self._bank), set(problem.conjectures())
        formulas = [premises[index].formula for index in range(len(problem)) if index not in goals]
        return [(x.args[0], x.args[1]) for x in _conjuncts(formulas) if x.head is EQUAL]

    def _normal_form(self, start: Expr, rules: _Rules) -> Expr:
        """It is the term itself if rewriting does not end soon."""
        term, work = start, 0
        while work < MOST_WORK:
            self._bank.poll()
            within = list(parts([term]))
            work += sum(1 + len(rules.get(part.head, ())) for part in within)
            steps = (
                {part: self._bank.substitute(right, substitution)}
                for part in within
                for left, right in rules.get(part.head, ())
                if (substitution := _match(left, part)) is not None
            )
            if (step := next(steps, None)) is None:
                return term
            term = replaced(self._bank, within, step)[term]
        return start


def replaced(bank: Bank, within: list[Expr], images: Mapping[Expr, Expr]) -> dict[Expr, Expr]:
    """What becomes of each of the terms, among which are all their subterms."""
    results = dict(images)
    for part in sorted(within, key=lambda part: part.size):
        if part not in results:
            results[part] = bank.make(part.head, *[results[x] for x in part.args])
    return results


def _conjuncts(formulas: list[Expr]) -> Iterator[Expr]:
    stack = formulas[::-1]
    while stack:
        _, body = strip(FORALL, stack.pop())
        if body.head is AND:
            stack += reversed(body.args)
        else:
            yield body


def _rules(equations: list[tuple[Expr, Expr]]) -> _Rules:
    """Leaves out those that invent a variable or, like commutativity, apply to their own result."""
    rules: _Rules = {}
    for left, right in equations:
        if not (left.is_variable or right.free & ~left.free) and _match(left, right) is None:
            rules.setdefault(left.head, []).append((left, right))
    return rules


def _match(pattern: Expr, term: Expr) -> dict[Expr, Expr] | None:
    substitution: dict[Expr, Expr] = {}
    stack = [(pattern, term)]
    while stack:
        pattern, term = stack.pop()
        if pattern.is_variable:
            if substitution.setdefault(pattern, term) is not term:
                return None
        elif pattern.head is term.head:
            stack += zip(pattern.args, term.args, strict=True)
        else:
            return None
    return substitution
