"""Parses a first-order formula or declaration into a tree, with a stack in place of recursion.

Terms, formulas and types have one syntax here, as in TFF. `first_order` tells them apart.
"""

from collections import Counter

from hammer.checker.logic import INDIVIDUAL, Invalid
from hammer.checker.reader.tokens import Tokens, is_number, is_variable, is_word, spelling

_EQUATIONS = ("=", "!=")
_QUANTIFIERS = ("!", "?")
_FORMULA_SIGNS = ("~", *_QUANTIFIERS, *_EQUATIONS, "&", "|", "=>", "<=", "<=>", "<~>", "~|", "~&")
_SIGNS = {
    "cnf": ("~", *_EQUATIONS, "|"),
    "fof": _FORMULA_SIGNS,
    "tcf": _FORMULA_SIGNS,
    "tff": _FORMULA_SIGNS,
    "type": ("*", ">"),
}
_PREFIXES = ("~", *_QUANTIFIERS)
_CHAINED = ("&", "|", "*")
_TYPED = ("tcf", "tff")
_BRACKET = "("


class Tree:
    """The label is a sign or a name. A quantifier has `bindings`: pairs of variable and sort."""

    __slots__ = ("bindings", "children", "label")

    def __init__(self, label: str, *children: "Tree") -> None:
        self.label, self.children = label, list(children)
        self.bindings: list[tuple[str, str]] = []


def parse_formula(tokens: Tokens, language: str) -> Tree:
    """A closed formula: free variables get a universal quantifier, in the order of their use."""
    if language not in _SIGNS:
        raise Invalid(f"{language} is not first-order")
    parser = _Parser(tokens, language)
    tree = parser.parse()
    if parser.free:
        tree = Tree("!", tree)
        tree.bindings = [(name, INDIVIDUAL) for name in parser.free]
    return tree


def parse_type(tokens: Tokens, language: str) -> tuple[list[str], str]:
    """The sorts of the arguments and of the result in a declaration."""
    if language not in _TYPED:
        raise Invalid(f"a declaration in {language} is not supported")
    brackets = _open_brackets(tokens)
    tokens.word()
    tokens.expect(":")
    result, arguments = _Parser(tokens, "type").parse(), []
    _close_brackets(tokens, brackets)
    if result.label == ">":
        domain, result = result.children
        arguments = domain.children if domain.label == "*" else [domain]
    if any(sort.children for sort in (*arguments, result)):
        raise Invalid("a type is not first-order")
    return [sort.label for sort in arguments], result.label


class _Parser:
    def __init__(self, tokens: Tokens, language: str) -> None:
        self._tokens, self._language, self._signs = tokens, language, _SIGNS[language]
        self._bound: Counter[str] = Counter()
        self.free: dict[str, None] = {}
        # The unfinished trees. An open bracket takes the label of the first connective within it.
        self._stack = [Tree(_BRACKET)]

    def parse(self) -> Tree:
        """Stops before the comma or the bracket that ends the formula."""
        while True:
            tree: Tree | None = self._leaf()
            while tree is not None:
                if not self._stack:
                    return tree
                tree = self._attach(tree)

    def _leaf(self) -> Tree:
        """Opens trees until it meets one without children."""
        tokens = self._tokens
        while True:
            token = tokens.ahead
            if token == _BRACKET or (token in _PREFIXES and token in self._signs):
                self._stack.append(Tree(tokens.take()))
                if token in _QUANTIFIERS:
                    self._stack[-1].bindings = self._bindings()
            elif is_word(token) or token[:1] == "$":
                tree = Tree(spelling(tokens.take()))
                if not tokens.accept("("):
                    return tree
                self._stack.append(tree)
            elif is_variable(token):
                if not self._bound[token]:
                    self.free[token] = None
                return Tree(tokens.take())
            elif token[:1] == '"' or (is_number(token) and self._language not in _TYPED):
                return Tree(spelling(tokens.take()))
            else:
                raise tokens.unexpected("a term or a formula")

    def _attach(self, child: Tree) -> Tree | None:
        """Gives the innermost open tree if this child finishes it, and None if more must follow."""
        tokens, parent = self._tokens, self._stack[-1]
        ahead, label = tokens.ahead, parent.label
        if ahead in _EQUATIONS and ahead in self._signs and label not in _EQUATIONS:
            self._stack.append(Tree(tokens.take(), child))
            return None
        parent.children.append(child)
        if label in _PREFIXES or label in _EQUATIONS:
            for name, _ in parent.bindings:
                self._bound[name] -= 1
            return self._stack.pop()
        if label != _BRACKET and label not in self._signs:
            if tokens.accept(","):
                return None
            tokens.expect(")")
            return self._stack.pop()
        infix = ahead in self._signs and ahead not in _PREFIXES
        if infix and (label == _BRACKET or (ahead == label and label in _CHAINED)):
            parent.label = tokens.take()
            return None
        self._stack.pop()
        if self._stack:
            tokens.expect(")")
        elif ahead not in (",", ")"):
            raise tokens.unexpected("the end of the formula")
        return child if label == _BRACKET else parent

    def _bindings(self) -> list[tuple[str, str]]:
        tokens = self._tokens
        bindings: list[tuple[str, str]] = []
        tokens.expect("[")
        while not bindings or tokens.accept(","):
            if not is_variable(tokens.ahead):
                raise tokens.unexpected("a variable")
            name, sort = tokens.take(), INDIVIDUAL
            if self._language in _TYPED and tokens.accept(":"):
                brackets = _open_brackets(tokens)
                sort = tokens.take() if tokens.ahead[:1] == "$" else tokens.word()
                _close_brackets(tokens, brackets)
            self._bound[name] += 1
            bindings.append((name, sort))
        tokens.expect("]")
        tokens.expect(":")
        return bindings


def _open_brackets(tokens: Tokens) -> int:
    count = 0
    while tokens.accept("("):
        count += 1
    return count


def _close_brackets(tokens: Tokens, count: int) -> None:
    for _ in range(count):
        tokens.expect(")")
