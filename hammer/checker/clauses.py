"""The rules on clauses: a chain of instantiation, resolution, rewriting and reflexivity.

After each link, the disjunction of the list of literals follows from the parents cited so far.
"""

from collections.abc import Sequence
from itertools import pairwise

from hammer.checker.cursor import Cursor
from hammer.checker.logic import (
    CONNECTIVES,
    EQUAL,
    FALSE,
    NOT,
    OR,
    QUANTIFIERS,
    Bank,
    Expr,
    Invalid,
    Path,
    Substitution,
)
from hammer.checker.steps import (
    Instantiate,
    Link,
    Reflexivity,
    Resolve,
    Rewrite,
    RewriteAssuming,
    RewriteNext,
)

_COMPOUND = CONNECTIVES | QUANTIFIERS


def literals_of(clause: Expr) -> Sequence[Expr]:
    literals = clause.args if clause.head is OR else () if clause.head is FALSE else (clause,)
    for literal in literals:
        # Rewriting under a quantifier could capture a variable.
        if _atom(literal).head in _COMPOUND:
            raise Invalid("a formula stands where a clause is needed")
    return literals


def follow(bank: Bank, links: Sequence[Link]) -> list[Expr]:
    """The literals that a chain ends with."""
    if not links or not isinstance(links[0], Instantiate):
        raise Invalid("a chain must start with instantiate")
    literals = _instance(bank, links[0])
    cursor = None
    # A run of resolutions drops literals in one pass: each from the list as long as it then was.
    dropped: dict[Expr, int] = {}
    for link, following in pairwise((*links[1:], None)):
        bank.poll()
        if isinstance(link, Resolve):
            side = _instance(bank, link)
            pivot = _pick(side, link.pivot)
            same = (pivot, mirror(bank, pivot))
            dropped |= {complement(bank, each): len(literals) for each in same}
            literals += [literal for literal in side if literal not in same]
            if not isinstance(following, Resolve):
                literals = [x for i, x in enumerate(literals) if i >= dropped.get(x, 0)]
                dropped = {}
        elif isinstance(link, Rewrite):
            old, new, others = _equation(link, _instance(bank, link))
            if _exchange(bank, literals, link.literal, link.path, new) is not old:
                raise Invalid(f"the equation of {link.parent.name} does not fit the term")
            literals += others
        elif isinstance(link, RewriteNext):
            literal = _pick(literals, link.literal)
            cursor = cursor or Cursor(bank, _atom(literal))
            literals += _rewrite_at(bank, cursor, link)
            if not (isinstance(following, RewriteNext) and following.literal == link.literal):
                atom, cursor = cursor.root(), None
                literals[link.literal] = bank.make(NOT, atom) if literal.head is NOT else atom
        elif isinstance(link, Reflexivity):
            literals = [x for x in literals if not (x.head is NOT and _is_trivial(x.args[0]))]
        elif isinstance(link, RewriteAssuming):
            old = _exchange(bank, literals, link.literal, link.path, link.term)
            literals.append(bank.make(NOT, bank.make(EQUAL, old, link.term)))
        else:
            raise Invalid("instantiate stands in the middle of a chain")
    return literals


def require_among(bank: Bank, derived: Sequence[Expr], clause: Expr) -> None:
    stated = set(literals_of(clause))
    for position, literal in enumerate(derived):
        if literal not in stated and mirror(bank, literal) not in stated:
            name = _atom(literal).head.name
            raise Invalid(
                f"its hints lead to a literal that it lacks (number {position}, of {name})"
            )


def complement(bank: Bank, literal: Expr) -> Expr:
    return literal.args[0] if literal.head is NOT else bank.make(NOT, literal)


def mirror(bank: Bank, literal: Expr) -> Expr:
    """An equation or disequation with its sides swapped. Any other literal is its own mirror."""
    atom = _atom(literal)
    if atom.head is not EQUAL:
        return literal
    swapped = bank.make(EQUAL, atom.args[1], atom.args[0])
    return swapped if atom is literal else bank.make(NOT, swapped)


def _atom(literal: Expr) -> Expr:
    return literal.args[0] if literal.head is NOT else literal


def _is_trivial(atom: Expr) -> bool:
    return atom.head is EQUAL and atom.args[0] is atom.args[1]


def _instance(bank: Bank, link: Instantiate | Resolve | Rewrite) -> list[Expr]:
    return bank.substitute_all(literals_of(link.parent.formula), link.substitution)


def _pick(literals: Sequence[Expr], position: int) -> Expr:
    if not 0 <= position < len(literals):
        raise Invalid(f"there is no literal {position}")
    return literals[position]


def _equation(
    link: Rewrite | RewriteNext, literals: Sequence[Expr]
) -> tuple[Expr, Expr, list[Expr]]:
    """The side that is replaced, the side that replaces it, and the parent's other literals."""
    equation = _pick(literals, link.equation)
    if equation.head is not EQUAL:
        raise Invalid(f"literal {link.equation} of {link.parent.name} is not an equation")
    old, new = reversed(equation.args) if link.right_to_left else equation.args
    return old, new, [*literals[: link.equation], *literals[link.equation + 1 :]]


def _rewrite_at(bank: Bank, cursor: Cursor, link: RewriteNext) -> list[Expr]:
    """Moves the cursor, rewrites its term, and returns the parent's other literals."""
    cursor.move(link.up, link.path)
    stated = literals_of(link.parent.formula)
    substitution = _aligned(_equation(link, stated)[0], cursor.part)
    old, new, others = _equation(link, bank.substitute_all(stated, substitution))
    if old is not cursor.part:
        raise Invalid(f"the equation of {link.parent.name} does not fit the term")
    cursor.replace(new)
    return others


def _aligned(pattern: Expr, term: Expr) -> Substitution:
    """The substitution that makes the pattern the term, if any does."""
    found: dict[Expr, Expr] = {}
    stack = [(pattern, term)]
    while stack:
        pattern, term = stack.pop()
        if pattern.free and pattern not in found:
            found[pattern] = term
            stack += zip(pattern.args, term.args, strict=False)
    return {part: image for part, image in found.items() if part.is_variable}


def _exchange(bank: Bank, literals: list[Expr], position: int, path: Path, new: Expr) -> Expr:
    """Puts `new` at the path from a literal's atom, and returns what stood there."""
    literal, displaced = _pick(literals, position), []

    def displace(old: Expr) -> Expr:
        displaced.append(old)
        return new

    literals[position] = bank.replace(
        literal, (0, *path) if literal.head is NOT else path, displace
    )
    return displaced[0]
