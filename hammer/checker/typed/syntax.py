"""Parses a statement of any classical TPTP language, with its annotations, into trees.

One syntax covers formulas, terms, types and annotations. It accepts more than each language does,
and builds the tree that the language's own grammar gives wherever that accepts the text.
"""

from typing import NamedTuple

from hammer.checker.logic import Invalid
from hammer.checker.reader.statements import Statement
from hammer.checker.reader.tokens import END, Poll, is_number, is_variable, spelling
from hammer.checker.typed.trampoline import Recursion, run

BINARY = frozenset(("=>", "<=", "<=>", "<~>", "~|", "~&"))
BINDERS = frozenset(("!", "?", "^", "@+", "@-", "!>"))
CONNECTIVES = BINARY | {"~", "&", "|", "=", "!="}
OPERATORS = frozenset(("!!", "??", "@@+", "@@-", "@="))


class Tree(NamedTuple):
    """The kind is a sign, or `name`, `variable`, `operator` or `binding`, which have a text.

    A name's children are its arguments in brackets. A binder's are its bindings and its body. A
    binding, and a declaration (of kind `:`), have a type as their child.
    """

    kind: str
    text: str = ""
    children: tuple["Tree", ...] = ()


def uncurried(tree: Tree) -> tuple[Tree, list[Tree]]:
    """The head and the arguments of `f @ a @ b`, wherever its brackets are."""
    arguments: list[Tree] = []
    while tree.kind == "@":
        tree, arguments = tree.children[0], [*tree.children[1:], *arguments]
    return tree, arguments


def parse_content(statement: Statement, poll: Poll) -> Tree:
    """The formula or declaration alone. A problem's annotations mean nothing."""
    return _Parser(list(statement.tokens(poll)), statement.language == "thf", poll).content()


def parse_statement(statement: Statement, poll: Poll) -> list[Tree]:
    """The formula or declaration, and then any annotations."""
    return parse(list(statement.tokens(poll)), statement.language == "thf", poll)


def parse(tokens: list[str], higher_order: bool, poll: Poll) -> list[Tree]:
    """The tokens end with the `)` and the full stop of a statement."""
    parser = _Parser(tokens, higher_order, poll)
    trees = run(parser.listed(")"))
    parser.expect(".")
    parser.expect(END)
    return trees


class _Parser:
    def __init__(self, tokens: list[str], higher_order: bool, poll: Poll) -> None:
        self._tokens = [END, END, *reversed(tokens)]  # The next one is last.
        self._higher_order, self._poll = higher_order, poll
        self._in_declaration = False

    def _take(self) -> str:
        if len(self._tokens) <= 2:
            raise Invalid("the statement ends too soon")
        if not len(self._tokens) & 1023:
            self._poll()
        return self._tokens.pop()

    def _accept(self, token: str) -> bool:
        return self._tokens[-1] == token and (token == END or self._take() == token)

    def expect(self, token: str) -> None:
        if not self._accept(token):
            raise Invalid(f"expected '{token}', but found '{self._tokens[-1][:60]}'")

    def content(self) -> Tree:
        tree = run(self._formula())
        if not self._accept(","):
            self.expect(")")
        return tree

    def listed(self, closing: str) -> Recursion[list[Tree]]:
        items: list[Tree] = []
        while not self._accept(closing):
            if items:
                self.expect(",")
            items.append((yield self._formula()))
        return items

    def _formula(self) -> Recursion[Tree]:
        if self._tokens[-2] == ":" and _is_name(self._tokens[-1]):
            name, _ = spelling(self._take()), self._take()
            outer, self._in_declaration = self._in_declaration, True
            declared = yield self._formula()
            self._in_declaration = outer
            return Tree(":", name, (declared,))
        first: Tree = yield self._application()
        sign, parts = self._tokens[-1], [first]
        if sign in ("&", "|", "*"):
            while self._accept(sign):
                parts.append((yield self._application()))
        elif sign in (">", ":="):
            self._take()
            parts.append((yield self._formula()))
        elif sign in BINARY or sign == "-->":
            self._take()
            parts.append((yield self._application()))
        return Tree(sign, "", tuple(parts)) if parts[1:] else first

    def _application(self) -> Recursion[Tree]:
        parts: list[Tree] = [(yield self._unit())]
        while self._accept("@"):
            parts.append((yield self._unit()))
        return Tree("@", "", tuple(parts)) if parts[1:] else parts[0]

    def _unit(self, may_be_equation: bool = True) -> Recursion[Tree]:
        token = self._take()
        if token == "~":
            return Tree("~", "", ((yield self._unit()),))
        if token in BINDERS:
            bindings = yield self._bindings()
            # In a declaration of TFF, and only there, the body of `!>` extends over `>`.
            wide = token == "!>" and self._in_declaration and not self._higher_order
            return Tree(token, "", (*bindings, (yield self._formula() if wide else self._unit())))
        operand: Tree
        if is_variable(token):
            operand = Tree("variable", token)
        elif _is_name(token):
            arguments = (yield self.listed(")")) if self._accept("(") else ()
            operand = Tree("name", spelling(token), tuple(arguments))
        elif token == "(" and self._tokens[-1] in CONNECTIVES and self._tokens[-2] == ")":
            operand, _ = Tree("operator", self._take()), self._take()
        elif token == "(" and self._tokens[-1] == "-" and is_number(self._tokens[-2]):
            _, number = self._take(), self._take()  # Why3 writes a negative number so.
            operand = Tree("name", ("" if number[0] == "-" else "-") + number.lstrip("+-"))
            self.expect(")")
        elif token == "(":
            operand = yield self._formula()
            self.expect(")")
        elif token == "[":
            operand = Tree("[", "", tuple((yield self.listed("]"))))
        elif token in OPERATORS:
            operand = Tree("operator", token)
        else:
            raise Invalid(f"unexpected '{token[:60]}'")
        if may_be_equation and self._tokens[-1] in ("=", "!="):
            return Tree(self._take(), "", (operand, (yield self._unit(may_be_equation=False))))
        return operand

    def _bindings(self) -> Recursion[list[Tree]]:
        self.expect("[")
        bindings: list[Tree] = []
        while not bindings or self._accept(","):
            name = self._take()
            if not is_variable(name):
                raise Invalid(f"expected a variable, but found '{name[:60]}'")
            type_ = (yield self._formula()) if self._accept(":") else Tree("name", "$i")
            bindings.append(Tree("binding", name, (type_,)))
        self.expect("]")
        self.expect(":")
        return bindings


def _is_name(token: str) -> bool:
    """Words, defined words, distinct objects and numbers."""
    first = token.lstrip("+-")[:1]
    return first != "" and (first.islower() or first.isdigit() or first in "'`\"$")
