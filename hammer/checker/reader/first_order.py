"""Turns a statement into a closed, well-sorted formula, by the rules of the manual's input page.

A symbol has the type that its declarations agree on. One that is used before any declaration takes
arguments of $i, and gives $i or $o according to its place. A name is one symbol with one type.
"""

from hammer.checker import logic
from hammer.checker.logic import BOOLEAN, INDIVIDUAL, NOT, Bank, Expr, Invalid, Symbol
from hammer.checker.reader.problem import Statements
from hammer.checker.reader.statements import Statement
from hammer.checker.reader.syntax import Tree, parse_formula, parse_type
from hammer.checker.reader.tokens import is_variable, is_word

_BUILT_IN = {symbol.name: symbol for symbol in logic.LOGICAL}
_NEGATED = {"!=": logic.EQUAL, "<~>": logic.IFF, "~|": logic.OR, "~&": logic.AND}
_HEADS = _BUILT_IN | _NEGATED | {"<=": logic.IMPLIES}
_TAKE_FORMULAS = logic.CONNECTIVES | logic.QUANTIFIERS
_SORT_OF_SORTS = "$tType"


class Signature:
    """The sorts and symbols of the formulas read so far. A position is that of a statement."""

    def __init__(self, bank: Bank, statements: Statements) -> None:
        self._bank, self._statements = bank, statements
        self.used: dict[str, Symbol] = {}
        self._types: dict[str, dict[int, tuple[list[str], str]]] = {}
        self._declared: dict[str, tuple[int, Symbol] | None] = {}

    def use(self, name: str, arity: int, result: str, position: int) -> Symbol:
        """The symbol of a name that stands where `result` is the default sort."""
        if name[0] == "$":
            raise Invalid(f"{name} is not supported")
        declared = self.declared(name)
        if declared and declared[0] < position:
            symbol = declared[1]
        else:
            # Numerals and distinct objects are always terms.
            sort = result if is_word(name) else INDIVIDUAL
            symbol = self._bank.symbol(name, (INDIVIDUAL,) * arity, sort)
        if self.used.setdefault(name, declared[1] if declared else symbol) is not symbol:
            raise Invalid(f"{name} has two types")
        return symbol

    def declared(self, name: str) -> tuple[int, Symbol] | None:
        """The position of a symbol's first declaration, and the symbol."""
        if name not in self._declared:
            first = None
            for position, (arguments, result) in self._types_of(name).items():
                if (arguments, result) != ([], _SORT_OF_SORTS):
                    for sort in arguments if result == BOOLEAN else (*arguments, result):
                        self.require_sort(sort, position)
                    symbol = self._bank.symbol(name, arguments, result)
                    first = first or (position, symbol)
                    if symbol is not first[1]:
                        raise Invalid(f"{name} is declared with two types")
            self._declared[name] = first
        return self._declared[name]

    def require_sort(self, name: str, position: int) -> None:
        if name != INDIVIDUAL and not any(
            earlier < position and type_ == ([], _SORT_OF_SORTS)
            for earlier, type_ in self._types_of(name).items()
        ):
            raise Invalid(f"{name} is not a declared sort")

    def _types_of(self, name: str) -> dict[int, tuple[list[str], str]]:
        if name not in self._types:
            self._types[name] = {
                position: parse_type(statement.tokens(self._bank.poll), statement.language)
                for position, statement in self._statements.declarations(name).items()
            }
        return self._types[name]


def read_formula(bank: Bank, signature: Signature, statement: Statement, position: int) -> Expr:
    root = parse_formula(statement.tokens(bank.poll), statement.language)
    scope = _Scope(bank)
    done: list[Expr] = []
    # An entry is a tree, the default sort of its place, and its head once it is entered.
    stack: list[tuple[Tree, str, Symbol | None]] = [(root, BOOLEAN, None)]
    while stack:
        tree, place, head = stack.pop()
        label, arity = tree.label, len(tree.children)
        if is_variable(label):
            done.append(scope.variable(label))
        elif head is None:
            bank.poll()
            head = _HEADS.get(label) or signature.use(label, arity, place, position)
            for name, sort in tree.bindings:
                signature.require_sort(sort, position)
                scope.bind(name, sort)
            stack.append((tree, place, head))
            inner = BOOLEAN if head in _TAKE_FORMULAS else INDIVIDUAL
            stack += [(child, inner, None) for child in reversed(tree.children)]
        elif tree.bindings:
            for name, _ in reversed(tree.bindings):
                done[-1] = bank.make(head, scope.unbind(name), done[-1])
        else:
            arguments = done[len(done) - arity :]
            made = bank.make(head, *(reversed(arguments) if label == "<=" else arguments))
            done[len(done) - arity :] = [bank.make(NOT, made) if label in _NEGATED else made]
    if done[0].head.sort != BOOLEAN:
        raise Invalid(f"{done[0].head.name} is a term, not a formula")
    return done[0]


class _Scope:
    """The bound variables. One whose name an enclosing quantifier has taken is renamed.

    Any unused name would be sound. These are the names that proofs show, so they cannot change.
    """

    def __init__(self, bank: Bank) -> None:
        self._bank = bank
        self._meanings: dict[str, list[Expr]] = {}
        self._taken: set[str] = set()

    def bind(self, written: str, sort: str) -> None:
        name, number = written, len(self._taken)
        while name in self._taken:
            name, number = f"{written}_{number}", (number * 31 + 1) % 2**64
        self._taken.add(name)
        self._meanings.setdefault(written, []).append(self._bank.variable(name, sort))

    def unbind(self, written: str) -> Expr:
        variable = self._meanings[written].pop()
        self._taken.remove(variable.head.name)
        return variable

    def variable(self, written: str) -> Expr:
        return self._meanings[written][-1]
