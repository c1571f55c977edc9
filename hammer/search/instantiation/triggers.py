"""Chooses a clause's triggers: the terms that must occur in the model for an instance to be made.

A trigger is one term that has all the variables that any can bind, or else several terms that have
them together (Detlefs, Nelson and Saxe, Simplify, 2005).
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from hammer.checker.logic import EQUAL, Expr, parts
from hammer.checker.numbers import COMPARISONS

Trigger = tuple[Expr, ...]

_LINEAR = frozenset(("$sum", "$difference", "$uminus", "$to_real"))
_MOST_TRIGGERS = 4
_MOST_CANDIDATES = 60


def is_linear(term: Expr) -> bool:
    """Whether its head is an operation that can be undone to solve for a variable."""
    name = term.head.name
    if name == "$product":
        return not all(argument.free for argument in term.args)
    return name in _LINEAR or (name == "$quotient" and not term.args[1].free)


def candidates(atoms: Sequence[Expr]) -> list[Expr]:
    """The smallest come first."""
    terms = dict.fromkeys(atom for atom in atoms if atom.free)
    queue, found = list(terms), []
    for term in queue:
        if term.head is not EQUAL and term.head.name not in COMPARISONS and not is_linear(term):
            found.append(term)
        for argument in term.args:
            if argument.free and argument.args and argument not in terms:
                terms[argument] = None
                queue.append(argument)
    return sorted(found, key=lambda term: term.size)


def covered(terms: Sequence[Expr]) -> int:
    """The bits of their variables."""
    return reduce(or_, (term.free for term in terms), 0)


def choose_triggers(terms: Sequence[Expr], choice: str) -> tuple[list[Trigger], list[Trigger]]:
    """Of the candidates, the triggers that are always used, and those kept in reserve."""
    wanted = covered(terms)
    if len(terms) > _MOST_CANDIDATES:
        terms = _thinned(terms)
    whole = [term for term in terms if term.free == wanted]
    first = smallest = [term for term in whole if not _has_candidate(term.args, wanted)]
    if choice == "largest":
        within = set(parts(argument for term in whole for argument in term.args))
        first = [term for term in whole if term not in within]
    if choice != "all":
        first = [term for term in first if not _loops(term, terms)] or first
    several = _combinations([term for term in terms if term.free != wanted], wanted)
    singles: list[Trigger] = [(term,) for term in first]
    if choice == "all" or not singles:
        return singles + several or [()], []
    return singles, [(term,) for term in smallest if term not in first] + several


def _has_candidate(terms: Sequence[Expr], variables: int) -> bool:
    """Whether a part of the terms could be a trigger for just these variables."""
    return any(
        term.free == variables
        and term.args
        and (not is_linear(term) or _has_candidate(term.args, variables))
        for term in terms
    )


def _thinned(terms: Sequence[Expr]) -> list[Expr]:
    """The smallest few terms for each set of variables."""
    groups: dict[int, list[Expr]] = {}
    for term in terms:
        groups.setdefault(term.free, []).append(term)
    return [term for group in groups.values() for term in group[:_MOST_TRIGGERS]]


def _loops(trigger: Expr, terms: Sequence[Expr]) -> bool:
    """Whether each instance has a larger term that the trigger matches again."""
    return any(
        other.head is trigger.head and other.size > trigger.size and _matches(trigger, other, {})
        for other in terms
    )


def _matches(pattern: Expr, term: Expr, bound: dict[Expr, Expr]) -> bool:
    if pattern.is_variable:  # From f(X), an instance with f(X - 1) is how a recursion unfolds.
        return not is_linear(term) and bound.setdefault(pattern, term) is term
    if pattern.head is not term.head:
        return False
    return all(_matches(x, y, bound) for x, y in zip(pattern.args, term.args, strict=True))


def _combinations(terms: Sequence[Expr], wanted: int) -> list[Trigger]:
    """From each term in turn, adds those that bind most, and share variables if they can."""
    if covered(terms) != wanted:
        return []
    found: dict[frozenset[Expr], Trigger] = {}
    for start in sorted(terms, key=lambda term: -term.free.bit_count())[: 3 * _MOST_TRIGGERS]:
        chosen, bound = [start], start.free
        while bound != wanted:
            gains = [((x.free & ~bound).bit_count(), bool(x.free & bound)) for x in terms]
            chosen.append(terms[gains.index(max(gains))])
            bound |= chosen[-1].free
        if not _has_candidate(start.args, start.free) and covered(chosen[1:]) != wanted:
            found.setdefault(frozenset(chosen), tuple(chosen))
    return list(found.values())[:_MOST_TRIGGERS]
