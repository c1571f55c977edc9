"""What a model of a typed problem must make true, as the checker reads it.

A premise that defines a function is unfolded, since a table for that function could be far too
large, or infinite. The interpretation then repeats the definition.
"""

from collections.abc import Iterable
from functools import partial
from itertools import combinations
from typing import NamedTuple

from hammer.checker.logic import Invalid
from hammer.checker.models.evaluation import is_built_in
from hammer.checker.models.interpretation import definition
from hammer.checker.models.problem import PLAIN_NUMERAL, Formulas
from hammer.checker.numbers import NUMBER_SORTS
from hammer.checker.reader.tokens import is_number
from hammer.checker.typed.syntax import Tree
from hammer.checker.typed.terms import FUNCTION, TUPLE, Term, Terms, Type
from hammer.countermodels.meter import Meter
from hammer.countermodels.structure import Steps
from hammer.proofs.translated import formula_text

_POLL_WORK = 1000  # The checker's terms poll about this often.


class Claims(NamedTuple):
    terms: Terms
    formulas: list[Term]
    constants: list[Term]  # Those that need a table.
    types: list[Type]  # Those that need a domain.
    definitions: list[str]
    goal_types: list[Type]


def read_claims(problem: Formulas, meter: Meter) -> Steps[Claims]:
    """Raises `Invalid` if no typed interpretation can be written for the problem."""
    terms, reading = problem.terms, problem.reader.of_proof()
    if any(name[0] == PLAIN_NUMERAL and is_number(name[1:]) for name in problem.names):
        raise Invalid("a typed interpretation cannot name a plain numeral")
    objects = [reading.term(Tree("name", x)) for x in sorted(problem.names) if x[0] == '"']
    formulas = [formula.term for formula in problem.all if not formula.is_goal]
    if goals := [formula.term for formula in problem.all if formula.is_goal]:
        formulas.append(terms.negate(terms.join("and", goals)))
    pairs = (pair for pair in combinations(objects, 2) if pair[0].type is pair[1].type)
    formulas += [terms.negate(terms.equal(*pair)) for pair in pairs]

    waiting, meanings, texts = _definitions(problem), dict[Term, Term](), []
    while ready := [x for x, (_, used, _) in waiting.items() if used.isdisjoint(waiting)]:
        for constant in ready:
            meaning, _, text = waiting.pop(constant)
            meanings[constant] = yield from _unfolded(terms, meaning, meanings, meter)
            texts.append(text)
    for at, formula in enumerate(formulas if meanings else ()):
        formulas[at] = yield from _unfolded(terms, formula, meanings, meter)

    parts = parts_of([*formulas, *objects])
    constants = [part for part in parts if part.kind == "constant" and not is_built_in(part)]
    return Claims(terms, formulas, constants, base_types(parts), texts, problem.goal_types)


def _definitions(problem: Formulas) -> dict[Term, tuple[Term, set[Term], str]]:
    """For each defined constant: its meaning, the parts of that, and the premise's text."""
    found = {}
    for formula in problem.all:
        try:
            defined = not formula.is_goal and definition(formula.tree, problem.reader.of_proof())
        except Invalid:  # It has a free variable, or an undeclared symbol.
            continue
        if defined and defined[0] not in found:
            text = formula_text(formula.statement, problem.terms.poll)
            found[defined[0]] = defined[1], set(parts_of([defined[1]])), text
    return found


def _unfolded(terms: Terms, term: Term, meanings: dict[Term, Term], meter: Meter) -> Steps[Term]:
    poll, terms.poll = terms.poll, partial(meter.spend, _POLL_WORK)
    unfolded = yield from meter.run(partial(terms.replace, term, meanings))
    terms.poll = poll
    return unfolded


def parts_of(roots: Iterable[Term]) -> list[Term]:
    """Each term within the roots, in the order in which they were made."""
    seen, stack = set(), list(roots)
    while stack:
        if (term := stack.pop()) not in seen:
            seen.add(term)
            stack += term.args
    return sorted(seen, key=lambda term: term.number)


def base_types(parts: Iterable[Term]) -> list[Type]:
    """The types that need a domain."""
    found: dict[Type, None] = {}
    stack = [part.head if part.kind == "forall" else part.type for part in parts][::-1]
    while stack:
        if (type_ := stack.pop()) not in found:
            found[type_] = None
            stack += type_.args if type_.name in (FUNCTION, TUPLE) else ()
    return [type_ for type_ in found if type_.name not in (FUNCTION, TUPLE, "$o", *NUMBER_SORTS)]
