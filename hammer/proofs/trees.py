"""The syntax trees of a printed proof, and the terms and formulas that they stand for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hammer import _prover
from hammer.checker import logic
from hammer.checker.logic import BOOLEAN, INDIVIDUAL, NOT, Bank, Expr, Invalid, Symbol
from hammer.checker.numbers import NUMBER_SORTS, OPERATIONS, numeral_sort, operation_type
from hammer.reading import Problem
from hammer.reading.source import Source

_CONNECTIVES = {
    "negation": NOT,
    "conjunction": logic.AND,
    "disjunction": logic.OR,
    "implies": logic.IMPLIES,
    "iff": logic.IFF,
}
_QUANTIFIERS = {"forall": logic.FORALL, "exists": logic.EXISTS}
_DEFINED = {symbol.name: symbol for symbol in (logic.TRUE, logic.FALSE, logic.DISTINCT)}
_APPLIED = ("application", "general_function", "numeral", "distinct_object")
_OVERLOADED = Symbol("")  # Stands for an operation until the sort of its arguments is known.
_NEEDLESSLY_QUOTED = re.compile(r"'[a-z][A-Za-z0-9_]*'")


class Tree(NamedTuple):
    """A rule of the grammar with its children, or a token with its text."""

    kind: str
    children: tuple["Tree", ...] = ()
    text: str = ""


def statements(source: Source, control: _prover.Control) -> Iterator[Tree]:
    try:
        items = _prover.syntax_items(source.data)
    except _prover.ReadingError as error:
        from hammer.reading.syntax import explain  # A good proof needs none of this.

        _, _, offset, statement, _ = error.args
        raise explain(source, statement, offset, control) from None
    stack: list[Tree] = []
    for position, (kind, content) in enumerate(items):
        if not position & 4095 and control.stopped:
            raise _prover.Interrupted
        if isinstance(content, str):
            bare = content[0] == "'" and _NEEDLESSLY_QUOTED.fullmatch(content)
            stack.append(Tree(kind, (), content[1:-1] if bare else content))
        elif kind != "start":
            first = len(stack) - content
            stack[first:] = [Tree(kind, tuple(stack[first:]))]
            if kind in ("fof", "cnf", "tff", "thf", "tpi", "include"):
                yield stack.pop()


class Vocabulary:
    """Types come from the problem or the proof's declarations. Other symbols are over $i.

    The first-order steps about a translated problem use none of its names.
    """

    def __init__(self, bank: Bank, problem: Problem, translated: bool = False) -> None:
        translated = translated or problem.needs_translation
        self._bank = bank
        self._type_in_problem = (lambda _: None) if translated else problem.symbol_type
        self._symbols: dict[str, Symbol] = {}
        self._has_numbers = translated

    def declare(self, declaration: Tree) -> None:
        if declaration.kind != "declaration":
            raise Invalid("it declares nothing")
        name, type_ = declaration.children[0].text, declaration.children[1]
        arguments: tuple[Tree, ...] = ()
        if type_.kind == "mapping":
            domain, type_ = type_.children
            arguments = domain.children if domain.kind == "product" else (domain,)
        if _sort(type_) != "$tType":
            declared = self._bank.symbol(name, [*map(_sort, arguments)], _sort(type_))
            if (self.known(name) or declared) is not declared:
                raise Invalid(f"{name} has another type already")
            self._symbols[name] = declared

    def in_problem(self, name: str) -> bool:
        return self._type_in_problem(name) is not None

    def known(self, name: str) -> Symbol | None:
        if name not in self._symbols and (type_ := self._type_in_problem(name)):
            self._symbols[name] = self._bank.symbol(name, *type_)
        return self._symbols.get(name) or _DEFINED.get(name)

    def term(self, tree: Tree, root_sort: str = INDIVIDUAL) -> Expr:
        """A term of a hint. Its variables take their sorts from their places."""
        if tree.kind != "general_pair":
            return self._expression(_unwrapped(tree), root_sort)
        variable, sort = map(_unwrapped, tree.children)
        if variable.kind != "variable" or sort.kind not in _APPLIED or sort.children[1:]:
            raise Invalid("a hint has a colon that does not join a variable and its sort")
        return self._bank.variable(variable.children[0].text, sort.children[0].text)

    def formula(self, tree: Tree) -> Expr:
        formula = self._expression(tree, BOOLEAN)
        if formula.head.sort != BOOLEAN:
            raise Invalid(f"the term {formula.head.name} stands where a formula is needed")
        return formula

    def _expression(self, root: Tree, root_sort: str) -> Expr:
        bank = self._bank
        scope: dict[str, list[Expr]] = {}
        done: list[Expr] = []
        # An entry is a tree, the sort that its place suggests, and its head once it is entered.
        stack: list[tuple[Tree, str, Symbol | None]] = [(root, root_sort, None)]
        while stack:
            bank.poll()
            tree, sort, head = stack.pop()
            kind, children, _ = tree
            if kind in _QUANTIFIERS:
                variables = [*map(self._bound, children[:-1])]
                if head is None:
                    for variable in variables:
                        scope.setdefault(variable.head.name, []).append(variable)
                    stack += (tree, sort, _QUANTIFIERS[kind]), (children[-1], BOOLEAN, None)
                else:
                    for variable in variables:
                        scope[variable.head.name].pop()
                    done.append(bank.quantify(head, variables, done.pop()))
            elif kind == "variable":
                binders = scope.get(children[0].text)
                done.append(binders[-1] if binders else self._free(children[0].text, sort))
            elif head is None:
                head, operands, sorts = self._open(tree, sort)
                stack.append((tree, sort, head))
                stack += reversed([(x, y, None) for x, y in zip(operands, sorts, strict=True)])
            else:
                first = len(done) - len(children) + (kind in _APPLIED)
                if head is _OVERLOADED:
                    head = self._operation(children[0].text, done[first:])
                made = bank.make(head, *done[first:])
                done[first:] = [bank.make(NOT, made) if kind == "unequal" else made]
        return done[0]

    def _open(self, tree: Tree, sort: str) -> tuple[Symbol, tuple[Tree, ...], tuple[str, ...]]:
        """The head, the operands, and the sorts that they should have."""
        kind, children, _ = tree
        if kind in _CONNECTIVES:
            return _CONNECTIVES[kind], children, (BOOLEAN,) * len(children)
        if kind in ("equal", "unequal"):
            return logic.EQUAL, children, (INDIVIDUAL, INDIVIDUAL)
        if kind not in _APPLIED:
            raise Invalid(f"proofs have no {kind.replace('_', ' ')}")
        name, operands = children[0].text, children[1:]
        individuals = (INDIVIDUAL,) * len(operands)
        if self._has_numbers and kind == "numeral":
            return self._bank.symbol(name, (), numeral_sort(name)), (), ()
        if self._has_numbers and name in OPERATIONS and operands:
            return _OVERLOADED, operands, individuals
        symbol = self.known(name)
        if symbol is None:
            if name[0] == "$":
                raise Invalid(f"{name} is not supported")
            symbol = self._symbols[name] = self._bank.symbol(name, individuals, sort)
        fits = len(symbol.argument_sorts) == len(operands)
        return symbol, operands, symbol.argument_sorts if fits else individuals

    def _free(self, name: str, sort: str) -> Expr:
        """An overloaded operation does not tell a variable's sort, so the name ends with it."""
        numbers = f"${name.rpartition('_')[2]}"
        is_named = self._has_numbers and numbers in NUMBER_SORTS
        return self._bank.variable(name, numbers if is_named else sort)

    def _operation(self, word: str, arguments: list[Expr]) -> Symbol:
        return self._bank.symbol(word, *operation_type(word, arguments[0].head.sort))

    def _bound(self, binding: Tree) -> Expr:
        name, *sort = binding.children
        return self._bank.variable(name.text, _sort(sort[0]) if sort else INDIVIDUAL)


def _unwrapped(term: Tree) -> Tree:
    """Version 0.1.0 wrote the terms of hints without `$fot`."""
    return term.children[0] if term.kind == "fot_data" else term


def _sort(tree: Tree) -> str:
    if tree.kind != "sort":
        raise Invalid("a type is not first-order")
    return tree.children[0].text
