"""The steps of a proof, and the hints that make checking them free of search.

docs/reference/proof-format.md gives the meaning of each. Free variables of a step are universal.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from hammer.checker.logic import Expr, Path, Substitution, Symbol

if TYPE_CHECKING:
    from hammer.checker.numbers import Number


@dataclass(eq=False, slots=True, repr=False)
class Step:
    name: str
    formula: Expr
    reason: "Reason"


class Branch(NamedTuple):
    part: int  # Of a conjunction, or a half of an equivalence.


class Pair(NamedTuple):
    first: int  # Both are positions in $distinct.
    second: int


class Bind(NamedTuple):
    variable: Expr  # Universal.
    term: Expr


class Use(NamedTuple):
    parent: Step  # A definition or a Skolem axiom: clause extraction crosses to its other side.
    substitution: Substitution


class Instantiate(NamedTuple):
    parent: Step
    substitution: Substitution


class Resolve(NamedTuple):
    parent: Step
    substitution: Substitution
    pivot: int


class Rewrite(NamedTuple):
    parent: Step
    substitution: Substitution
    equation: int
    right_to_left: bool
    literal: int
    path: Path


class RewriteNext(NamedTuple):
    parent: Step
    equation: int
    right_to_left: bool
    literal: int
    up: int  # The position is so many levels above that of the link before, and then down the path.
    path: Path


class RewriteAssuming(NamedTuple):
    term: Expr
    literal: int
    path: Path


class Reflexivity(NamedTuple):
    pass


Choice = Branch | Pair | Bind | Use
Citation = Instantiate | Resolve | Rewrite | RewriteNext
Link = Citation | RewriteAssuming | Reflexivity


class Input(NamedTuple):
    name: str
    role: str
    file: str


class Negation(NamedTuple):
    conjectures: tuple[Step, ...]


class Definition(NamedTuple):
    symbol: Symbol


class Skolem(NamedTuple):
    symbols: tuple[Symbol, ...]


class DistinctObjects(NamedTuple):
    pass


class Restatement(NamedTuple):
    typed_step: str  # Its name, or nothing if the formula holds by the dictionary alone.


class Lemma(NamedTuple):
    rule: str  # It gives a valid clause, so the step has no parents.
    factors: tuple["Number", ...] = ()


class Miniscope(NamedTuple):
    parent: Step
    moves: tuple[Path, ...]


class Clausify(NamedTuple):
    parent: Step
    choices: tuple[Choice, ...]


class Chain(NamedTuple):
    rule: str  # For the reader only: the links say what is checked.
    links: tuple[Link, ...]


Given = Input | Negation | DistinctObjects | Restatement  # These depend on the problem.
Reason = Given | Definition | Skolem | Lemma | Miniscope | Clausify | Chain


def parents(step: Step) -> list[Step]:
    """The steps cited, each once, in order."""
    match step.reason:
        case Chain(_, links):
            cited = [x.parent for x in links if isinstance(x, Citation)]
        case Clausify(parent, choices):
            cited = [parent, *(choice.parent for choice in choices if isinstance(choice, Use))]
        case Miniscope(parent, _):
            cited = [parent]
        case Negation(conjectures):
            cited = list(conjectures)
        case _:
            cited = []
    return list(dict.fromkeys(cited))


def needed_for(last: Step, steps: Sequence[Step]) -> list[Step]:
    """The step and its ancestors, in the order of `steps`, which has parents first."""
    needed = {last}
    for step in reversed(steps):
        if step in needed:
            needed.update(parents(step))
    return [step for step in steps if step in needed]
