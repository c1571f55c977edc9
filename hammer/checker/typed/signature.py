"""The types of the names that a typed proof uses, from the problem's declarations and its own.

A name that only the proof declares may mean anything, unless a step introduces it. That is sound,
since no type is empty and no formula of the problem says anything about the name.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hammer.checker.logic import Invalid
from hammer.checker.numbers import NUMBER_SORTS, numeral_sort, operation_type
from hammer.checker.reader.problem import Statements
from hammer.checker.typed.syntax import Tree, parse_content, uncurried
from hammer.checker.typed.terms import FUNCTION, TUPLE, Term, Terms, Type
from hammer.checker.typed.trampoline import Recursion, run

KIND = Tree("name", "$tType")
_BUILT_IN = {"$i": "$i", "$iType": "$i", "$o": "$o", "$oType": "$o"}
_BUILT_IN |= {sort: sort for sort in NUMBER_SORTS}


class FirstUseUnknown(Exception):
    """Only earlier formulas, which are yet unread, can tell the type of an undeclared symbol."""


class Scheme(NamedTuple):
    """A constant's declared type."""

    variables: tuple[str, ...]
    body: Tree


class _Declared(NamedTuple):
    """Types and constants have names of their own."""

    arity: int | None  # Of the type constructor.
    scheme: Scheme | None


class Signature:
    """`in_problem` says whether a name stands in the problem's text, or in the proof's."""

    def __init__(self, terms: Terms, statements: Statements) -> None:
        self._terms, self._statements = terms, statements
        self._of_problem: dict[str, _Declared] = {}
        self._of_proof: dict[str, _Declared] = {}
        self._undeclared: dict[str, Term] = {}
        self._instances: dict[tuple[str, tuple[Type, ...]], Type] = {}
        self._introduced: set[str] = set()
        self._mentioned: set[str] = set()
        self.reads_in_order = False
        self.in_formulas: set[str] = set()  # The names in the problem's formulas read so far.

    def declare(self, declaration: Tree) -> None:
        """Takes a declaration of the proof, which must agree with any of the problem."""
        if declaration.kind != ":":
            raise Invalid("it declares nothing")
        name = declaration.text
        own = self._declared(name)
        if own == (None, None) and not (name[0].islower() or name[0] in "'`"):
            raise Invalid(f"{name} cannot be declared")
        # Reading a type mentions its names, which may be yet to be introduced.
        mentioned = set(self._mentioned)
        self._of_proof[name] = self._merged(self._of_proof.get(name, own), declaration, False)
        self._mentioned = mentioned

    def introduce(self, name: str) -> None:
        """Claims a name for a new type or constant."""
        if name in self._mentioned or self._declared(name) != (None, None):
            raise Invalid(f"{name} is not fresh: the problem or an earlier step has it")
        self._introduced.add(name)
        self._mentioned.add(name)

    def _mention(self, name: str, in_problem: bool) -> None:
        if in_problem and name in self._introduced:
            raise Invalid(f"{name} is not fresh: the problem has it")
        self._mentioned.add(name)
        if in_problem:
            self.in_formulas.add(name)

    def _declared(self, name: str, in_problem: bool = True) -> _Declared:
        if name not in self._of_problem:
            self._of_problem[name] = _Declared(None, None)
            for statement in self._statements.declarations(name).values():
                declaration = parse_content(statement, self._terms.poll)
                self._of_problem[name] = self._merged(self._of_problem[name], declaration, True)
        own = self._of_problem[name]
        return own if in_problem else self._of_proof.get(name, own)

    def _merged(self, earlier: _Declared, declaration: Tree, in_problem: bool) -> _Declared:
        if declaration.kind != ":":
            raise Invalid("it declares nothing")
        body, variables = declaration.children[0], []
        while body.kind == "!>":
            *bindings, body = body.children
            if any(binding.children[0] != KIND for binding in bindings):
                raise Invalid("a type depends on a term")
            variables += [binding.text for binding in bindings]
        *domains, result = _arrow_parts(body)
        # Otherwise a proof could place the object in a type that has no room for it.
        if declaration.text[0] == '"' and (variables or result == KIND):
            raise Invalid(f"the distinct object {declaration.text} must be a term of one type")
        if result == KIND:
            if variables or any(domain != KIND for domain in domains):
                raise Invalid("a type depends on a term")
            agrees = earlier.arity in (None, len(domains))
            merged = _Declared(len(domains), earlier.scheme)
        else:
            scheme = Scheme(tuple(variables), body)
            agrees = earlier.scheme is None or self._same(earlier.scheme, scheme, in_problem)
            merged = _Declared(earlier.arity, earlier.scheme or scheme)
        if not agrees:
            raise Invalid(f"{declaration.text} has another type already")
        return merged

    def _same(self, first: Scheme, second: Scheme, in_problem: bool) -> bool:
        count = len(first.variables)
        generic = tuple(self._terms.type(f"?{position}") for position in range(count))
        return count == len(second.variables) and (
            self._instance(first, generic, in_problem)
            is self._instance(second, generic, in_problem)
        )

    def _instance(self, scheme: Scheme, arguments: tuple[Type, ...], in_problem: bool) -> Type:
        values = dict(zip(scheme.variables, arguments, strict=True))
        return run(self.type(scheme.body, values, in_problem))

    def type_arity(self, name: str, in_problem: bool) -> int | None:
        """How many type arguments a constant takes, or None if it is not declared."""
        scheme = self._declared(name, in_problem).scheme
        return None if scheme is None else len(scheme.variables)

    def is_type_name(self, name: str, in_problem: bool) -> bool:
        """A name of both kinds is the constant, but not in a proof, which gives every type."""
        arity, scheme = self._declared(name, in_problem)
        return name in _BUILT_IN or (arity is not None and (scheme is None or not in_problem))

    def constant(self, name: str, arguments: tuple[Type, ...], in_problem: bool) -> Term:
        """A declared constant at these types."""
        self._mention(name, in_problem)
        # A declaration of the problem cannot use the proof's types.
        own = self._declared(name).scheme
        scheme = own or self._declared(name, in_problem).scheme
        if scheme is None or len(scheme.variables) != len(arguments):
            raise Invalid(f"{name} is not declared, or lacks its type arguments")
        if (name, arguments) not in self._instances:
            self._instances[name, arguments] = self._instance(scheme, arguments, own is not None)
        return self._terms.constant(name, arguments, self._instances[name, arguments])

    def numeral(self, text: str, in_problem: bool) -> Term:
        self._mention(sort := numeral_sort(text), in_problem)
        return self._terms.constant(text.removeprefix("+"), (), self._terms.type(sort))

    def operation(self, word: str, operand: Type) -> Term:
        """An operation of arithmetic, on numbers of this type."""
        arguments, result = operation_type(word, operand.name)
        type_ = self._terms.type(result)
        for _ in arguments:
            type_ = self._terms.type(FUNCTION, operand, type_)
        return self._terms.constant(word, (operand,), type_)

    def undeclared(
        self, name: str, arity: int, is_predicate: bool | None, in_problem: bool
    ) -> Term:
        """TFF and FOF give such a name the type of its first use, over individuals.

        `is_predicate` is None if this use does not tell. All that tell agree in a typed problem.
        """
        terms = self._terms
        if name[0] == '"':
            arity, is_predicate = 0, False
        elif not in_problem:
            raise Invalid(f"{name} is not declared")
        elif is_predicate is None and not (self.reads_in_order or name in self._undeclared):
            raise FirstUseUnknown
        self._mention(name, in_problem)
        type_ = terms.boolean if is_predicate else terms.individual
        for _ in range(arity):
            type_ = terms.type(FUNCTION, terms.individual, type_)
        return self._undeclared.setdefault(name, terms.constant(name, (), type_))

    def type(self, tree: Tree, variables: Mapping[str, Type], in_problem: bool) -> Recursion[Type]:
        self._terms.poll()
        kind, name, children = tree
        if kind == "variable" and name in variables:
            return variables[name]
        operands: Sequence[Tree] = children
        head, arguments = uncurried(tree)
        if kind == "@" and head.kind == "name" and not head.children:
            kind, name, operands = "name", head.text, arguments
        elif kind == ">":
            operands = _arrow_parts(tree)
        elif kind != "name" and not (kind == "[" and children):
            raise Invalid("a type is needed")
        parts: list[Type] = []
        for operand in operands:
            parts.append((yield self.type(operand, variables, in_problem)))
        if kind == ">":
            result = parts.pop()
            for domain in reversed(parts):
                result = self._terms.type(FUNCTION, domain, result)
            return result
        if kind == "[":
            return self._terms.type(TUPLE, *parts)
        arity = 0 if name in _BUILT_IN else self._declared(name, in_problem).arity
        if arity != len(parts) or (name[0] == "$" and name not in _BUILT_IN):
            raise Invalid(f"{name} is not a type with {len(parts)} arguments")
        self._mention(name, in_problem)
        return self._terms.type(_BUILT_IN.get(name, name), *parts)


def _arrow_parts(tree: Tree) -> list[Tree]:
    """The types of the arguments, whether curried or in a product, and then the result's."""
    parts: list[Tree] = []
    while tree.kind == ">":
        left, tree = tree.children
        parts += left.children if left.kind == "*" else (left,)
    return [*parts, tree]
