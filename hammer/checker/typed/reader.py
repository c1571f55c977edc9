"""Reads the formulas of a typed problem, and the terms and types of a proof about it."""

from collections.abc import Iterable, Iterator
from itertools import count

from hammer.checker.logic import Invalid
from hammer.checker.numbers import NUMBER_SORTS, OPERATIONS
from hammer.checker.reader.problem import Statements
from hammer.checker.reader.statements import Statement
from hammer.checker.reader.tokens import is_number
from hammer.checker.typed.elaboration import Elaboration
from hammer.checker.typed.signature import FirstUseUnknown, Signature
from hammer.checker.typed.syntax import Tree, parse_content
from hammer.checker.typed.terms import FUNCTION, TUPLE, Term, Terms, Type

# TF1's type variables need not range over these, so a proof may use them as type arguments only if
# the problem's language has them as the types of terms.
_SPECIAL = frozenset(("$o", FUNCTION, TUPLE))


class Reader:
    def __init__(self, terms: Terms, statements: Statements) -> None:
        self._terms, self._statements = terms, statements
        self.signature = Signature(terms, statements)
        self._trees: dict[Statement, Tree] = {}
        self._noted: set[Type] = set()
        self._available: set[str] = set()
        self._admitted: set[Type] = set()

    def tree(self, statement: Statement) -> Tree:
        """A formula of the problem. It is first read with unknown types for its type variables."""
        if statement not in self._trees:
            tree = parse_content(statement, self._terms.poll)
            if untyped := statement.language in ("fof", "cnf"):
                _refuse_numbers(tree)
            try:
                self.instance(tree, (self._terms.type(f"?{n}") for n in count()), untyped)
            except FirstUseUnknown:
                self._read_all()
            self._trees[statement] = tree
            if statement.language == "thf":
                self._available |= _SPECIAL
        return self._trees[statement]

    def instance(self, tree: Tree, types: Iterator[Type], untyped: bool = False) -> Term:
        """A formula of the problem, which takes as many of the types as it has type variables."""
        terms, note = self._terms, self._note
        return Elaboration(terms, self.signature, True, types, note, note, untyped).formula(tree)

    def of_proof(self, types: Iterable[Type] = ()) -> Elaboration:
        return Elaboration(self._terms, self.signature, False, iter(types), _ignore, self.admit)

    def admit(self, argument: Type) -> None:
        """Raises unless the problem's type variables range over the type."""
        names = _names(argument, self._admitted)
        # Without arithmetic, a problem may well say that every type is finite.
        for sort in filter(NUMBER_SORTS.__contains__, names):
            if not self.has_object(sort):
                raise Invalid(f"the problem has no {sort} to take as a type argument")
        needed = _SPECIAL.intersection(names)
        if not needed <= self._available and self._statements.any_in("thf"):
            self._available |= _SPECIAL
        if not needed <= self._available:
            self._read_all()
        if not needed <= self._available:
            raise Invalid(f"the problem's language has no type argument with {min(needed)}")

    def has_object(self, name: str) -> bool:
        if name not in self.signature.in_formulas:
            self._read_all()
        return name in self.signature.in_formulas

    def _read_all(self) -> None:
        if not self.signature.reads_in_order:
            self.signature.reads_in_order = True
            for statement in self._statements.formulas().values():
                self.tree(statement)

    def _note(self, type_: Type) -> None:
        if type_ not in self._noted:
            self._available.update(_names(type_, self._noted))


def _refuse_numbers(tree: Tree) -> None:
    """In FOF and CNF a numeral is a plain constant, which typed terms have no name for."""
    stack = [tree]
    while stack:
        kind, text, children = stack.pop()
        if kind == "name" and (is_number(text) or text in OPERATIONS):
            raise Invalid(f"{text} stands in an untyped formula of a typed problem")
        stack += children


def _names(root: Type, seen: set[Type]) -> list[str]:
    """The constructors of those parts of the type that are not in `seen`, which grows."""
    names, stack = [], [root]
    while stack:
        if (part := stack.pop()) not in seen:
            seen.add(part)
            names.append(part.name)
            stack += part.args
    return names


def _ignore(_: Type) -> None:
    pass
