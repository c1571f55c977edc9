"""Reads all the formulas of a problem, in any language, as typed terms."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hammer.checker.logic import Invalid
from hammer.checker.reader.problem import GOAL_ROLES, ProblemTexts
from hammer.checker.reader.statements import Statement
from hammer.checker.reader.tokens import Poll, is_number
from hammer.checker.typed.reader import Reader
from hammer.checker.typed.syntax import Tree, parse
from hammer.checker.typed.terms import Term, Terms, Type

UNTYPED = ("cnf", "fof")
# A numeral of an untyped formula is a plain constant. No word starts with this and a digit.
PLAIN_NUMERAL = "`"


class Formula(NamedTuple):
    statement: Statement
    tree: Tree
    term: Term

    @property
    def is_goal(self) -> bool:
        return self.statement.role in GOAL_ROLES


class Formulas:
    """Raises `Invalid` for a polymorphic premise, which speaks of infinitely many types.

    A conjecture is false if it is false at some types, so its type variables become `goal_types`.
    """

    def __init__(self, texts: ProblemTexts, poll: Poll) -> None:
        self.terms, self.statements = Terms(poll), texts.statements(poll)
        self.reader = Reader(self.terms, self.statements)
        self.reader.signature.reads_in_order = True
        self.goal_types: list[Type] = []
        self.all = [self._read(statement) for statement in self.statements.formulas().values()]
        self.names = frozenset(self.reader.signature.in_formulas)

    def _read(self, statement: Statement) -> Formula:
        types = self._new_types() if statement.role in GOAL_ROLES else iter(())
        try:
            tree = parse_line(statement, self.terms.poll)[0]
            return Formula(statement, tree, self.reader.instance(tree, types))
        except Invalid as error:
            raise Invalid(f"the formula {statement.name} cannot be evaluated: {error}") from None

    def _new_types(self) -> Iterator[Type]:
        while True:
            name = f"goal_type_{len(self.goal_types) + 1}"
            while self.statements.declarations(name):
                name += "_"
            self.goal_types.append(self.terms.type(name))
            yield self.goal_types[-1]


def is_object(name: str) -> bool:
    """Whether it differs from all others of its kind, as TPTP's numerals do in any language."""
    is_numeral = name[0] == PLAIN_NUMERAL and is_number(name[1:])
    if is_numeral and not re.fullmatch("0|-?[1-9][0-9]*", name[1:]):
        raise Invalid(f"the plain numeral {name[1:]} may be the same number as another")
    return is_numeral or name[0] == '"'


def parse_line(statement: Statement, poll: Poll) -> list[Tree]:
    """The formula or declaration, and then any annotations."""
    tokens = list(statement.tokens(poll))
    if statement.language in UNTYPED:
        tokens = [PLAIN_NUMERAL + token if is_number(token) else token for token in tokens]
    return parse(tokens, statement.language == "thf", poll)
