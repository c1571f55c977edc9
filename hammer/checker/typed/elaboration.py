"""Gives a parsed formula its meaning as a term, at given values of its type variables."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from hammer.checker.logic import Invalid
from hammer.checker.numbers import OPERATIONS
from hammer.checker.reader.tokens import is_number
from hammer.checker.typed.signature import KIND, Signature
from hammer.checker.typed.syntax import BINARY, BINDERS, Tree, uncurried
from hammer.checker.typed.terms import FUNCTION, TUPLE, Term, Terms, Type
from hammer.checker.typed.trampoline import Recursion, run

_WHY3_LETS = ("$let_tt", "$let_tf", "$let_ft", "$let_ff")
_TAKE_PREDICATE = ("!!", "??", "@@+", "@@-")


class _Scope(NamedTuple):
    depth: int  # How many binders enclose the tree.
    names: Mapping[str, tuple[Term, int]]  # Each local name's term, and the depth that it is for.

    def defining(self, values: Mapping[str, Term]) -> "_Scope":
        return _Scope(self.depth, {**self.names, **{x: (values[x], self.depth) for x in values}})


class _Place(NamedTuple):
    formula: bool = False  # An undeclared symbol is a predicate here.
    expected: Type | None = None  # It settles the type of a connective without arguments.
    outermost: bool = False  # Only universal quantifiers enclose the tree.


_TERM, _FORMULA = _Place(), _Place(formula=True)


class Elaboration:
    """Reads one tree. Each type variable takes the next of `types`.

    `note` is told the type of every argument, variable and side of an equation, and `admit` every
    type argument.
    """

    def __init__(
        self,
        terms: Terms,
        signature: Signature,
        in_problem: bool,
        types: Iterator[Type],
        note: Callable[[Type], None],
        admit: Callable[[Type], None],
        untyped: bool = False,  # In FOF and CNF, only individuals are terms.
    ) -> None:
        self._untyped = untyped
        self._terms, self._signature, self._in_problem = terms, signature, in_problem
        self._types, self._note, self._admit = types, note, admit
        self._type_variables: dict[str, Type] = {}
        self._free: dict[str, Term] = {}

    def formula(self, tree: Tree) -> Term:
        """Its free variables are universal individuals, in the order of their first uses."""
        terms = self._terms
        formula = run(self._read(tree, _Scope(0, {}), _Place(True, terms.boolean, True)))
        if self._free:
            # So far the first of them is the innermost.
            indexes = range(len(self._free))
            formula = terms.substitute(formula, [terms.bound(i, terms.individual) for i in indexes])
            for _ in indexes:
                formula = terms.forall(terms.individual, formula)
        if formula.type is not terms.boolean:
            raise Invalid("a term stands where a formula is needed")
        return formula

    def term(self, tree: Tree) -> Term:
        term = run(self._read(tree, _Scope(0, {}), _TERM))
        if self._free:
            raise Invalid(f"the variable {next(iter(self._free))} is free")
        return term

    def type(self, tree: Tree) -> Type:
        return run(self._signature.type(tree, self._type_variables, self._in_problem))

    def _read(self, tree: Tree, scope: _Scope, place: _Place) -> Recursion[Term]:
        kind, _, children = tree
        if kind in ("@", "name", "variable", "operator"):
            return (yield from self._application(tree, scope, place))
        if kind in BINDERS:
            return (yield from self._binder(tree, scope, place))
        terms, parts = self._terms, []
        if kind in ("=", "!="):
            swap = children[0].kind == "operator" and children[1].kind != "operator"
            first, second = reversed(children) if swap else children
            parts.append((yield self._read(first, scope, _TERM)))
            parts.append((yield self._read(second, scope, _Place(expected=parts[0].type))))
            self._note(parts[0].type)
        elif kind == "-->" and all(side.kind == "[" for side in children):
            for sign, side in zip("&|", children, strict=True):
                parts.append((yield self._read(Tree(sign, "", side.children), scope, _FORMULA)))
            kind = "=>"
        elif kind in BINARY or kind in ("~", "&", "|") or (kind == "[" and children):
            inside = _TERM if kind == "[" else _Place(True, terms.boolean)
            for child in children:
                parts.append((yield self._read(child, scope, inside)))
        else:
            raise Invalid(f"'{kind}' stands where a term is needed")
        return terms.tuple_of(parts) if kind == "[" else _connect(terms, kind, parts)

    def _binder(self, tree: Tree, scope: _Scope, place: _Place) -> Recursion[Term]:
        terms, kind = self._terms, tree.kind
        *bindings, inside = tree.children
        outermost = place.outermost and kind in ("!", "!>")
        variables = []
        for _, name, (declared,) in bindings:
            if declared != KIND and kind != "!>":
                variables.append(self.type(declared))
                self._note(variables[-1])
                scope = self._bind(scope, name, variables[-1])
            elif declared != KIND or not outermost:
                raise Invalid("a quantifier over types is not universal and outermost")
            elif (value := next(self._types, None)) is None:
                raise Invalid(f"the type variable {name} is given no type")
            else:
                self._type_variables[name] = value
        body: Term = yield self._read(inside, scope, _Place(kind != "^", None, outermost))
        bind = {"!": terms.forall, "?": terms.exists}.get(kind, terms.abstract)
        for variable in reversed(variables):
            body = bind(variable, body)
        if kind in ("@+", "@-"):
            return terms.apply(_operator(terms, "@" + kind, variables[0]), body)
        return body

    def _bind(self, scope: _Scope, name: str, type_: Type) -> _Scope:
        inner = _Scope(scope.depth + 1, scope.names)
        return inner.defining({name: self._terms.bound(0, type_)})

    def _application(self, head: Tree, scope: _Scope, place: _Place) -> Recursion[Term]:
        head, arguments = uncurried(head)
        kind, name, children = head
        if kind == "name":
            arguments = [*children, *arguments]
        # Reading the head takes from `arguments` those that it needs.
        function: Term
        if kind in ("name", "variable") and name in scope.names:
            function = self._terms.shift(scope.names[name][0], scope.depth - scope.names[name][1])
        elif kind == "variable" and name not in self._type_variables:
            free = self._terms.bound(len(self._free), self._terms.individual)
            function = self._terms.shift(self._free.setdefault(name, free), scope.depth)
        elif kind == "operator" or name in ("$ite", "$ite_t", "$ite_f"):
            sign = name if kind == "operator" else "$ite"
            function = yield self._operator(sign, arguments, scope, place, curried=not children)
        elif kind == "name" and name[0] == "$":
            function = yield self._defined(name, arguments, scope, place)
        elif kind == "name":
            function = self._symbol(name, arguments, place)
        elif kind == "variable":
            raise Invalid(f"the type variable {name} stands where a term is needed")
        else:
            function = yield self._read(head, scope, _TERM)
        for argument in arguments:
            expected = function.type.args[0] if function.type.name == FUNCTION else None
            value = yield self._read(argument, scope, _Place(expected=expected))
            self._note(value.type)
            function = self._terms.apply(function, value)
        return function

    def _symbol(self, name: str, arguments: list[Tree], place: _Place) -> Term:
        if is_number(name):
            return self._signature.numeral(name, self._in_problem)
        count = self._signature.type_arity(name, self._in_problem)
        if count is None:
            is_predicate: bool | None = place.formula or place.expected is self._terms.boolean
            if not (is_predicate or self._untyped or place.expected is self._terms.individual):
                is_predicate = None
            return self._signature.undeclared(name, len(arguments), is_predicate, self._in_problem)
        types = tuple(map(self.type, arguments[:count]))
        del arguments[:count]
        for type_ in types:
            self._admit(type_)
        return self._signature.constant(name, types, self._in_problem)

    def _is_type(self, tree: Tree, scope: _Scope) -> bool:
        while tree.kind in ("@", "[") and tree.children:
            tree = tree.children[0]
        if tree.kind not in ("name", "variable") or tree.text in scope.names:
            return tree.kind == ">"
        is_variable = tree.text in self._type_variables
        return is_variable or self._signature.is_type_name(tree.text, self._in_problem)

    def _operator(
        self, sign: str, arguments: list[Tree], scope: _Scope, place: _Place, curried: bool
    ) -> Recursion[Term]:
        """A generic operator's type comes first after `@`, or follows from a term or its place."""
        terms = self._terms
        if sign in BINARY or sign in ("~", "&", "|"):
            return _operator(terms, sign, terms.boolean)
        if curried and arguments and self._is_type(arguments[0], scope):
            return _operator(terms, sign, self.type(arguments.pop(0)))
        places = [_FORMULA, *[_Place(place.formula)] * 2] if sign == "$ite" else [_TERM]
        telling = 1 if sign == "$ite" else 0  # The position of the argument that has the type.
        known: list[Term] = []
        while arguments and len(known) < len(places):
            expected = known[telling].type if len(known) > telling else None
            inside = places[len(known)]._replace(expected=expected)
            known.append((yield self._read(arguments.pop(0), scope, inside)))
        if len(known) == 3:
            return terms.conditional(*known)
        type_ = known[telling].type if len(known) > telling else place.expected
        steps = [] if len(known) > telling else [1] * (telling - len(known)) + [0]
        for position in steps + [0] * (sign in _TAKE_PREDICATE):
            type_ = type_.args[position] if type_ and type_.name == FUNCTION else None
        if type_ is None:
            raise Invalid(f"the type of {sign} is not known")
        return terms.apply(_operator(terms, sign, type_), *known)

    def _defined(
        self, word: str, arguments: list[Tree], scope: _Scope, place: _Place
    ) -> Recursion[Term]:
        terms, inside = self._terms, place._replace(outermost=False)
        if word in ("$true", "$false"):
            return terms.true if word == "$true" else terms.false
        if word in OPERATIONS and arguments:
            first = yield self._read(arguments.pop(0), scope, _TERM)
            return terms.apply(self._signature.operation(word, first.type), first)
        if word in OPERATIONS and place.expected and place.expected.name == FUNCTION:
            return self._signature.operation(word, place.expected.args[0])
        if word == "$distinct" and arguments:
            values = [(yield self._read(arguments[0], scope, _TERM))]
            for argument in arguments[1:]:
                values.append((yield self._read(argument, scope, _Place(expected=values[0].type))))
            arguments.clear()
            return terms.distinct(values)
        if word == "$let" and len(arguments) >= 3:
            declarations, assignments, body = arguments[:3]
            del arguments[:3]
            defined = yield self._assign(_listed(declarations), _listed(assignments), scope)
            return (yield self._read(body, scope.defining(defined), inside))  # type: ignore[no-any-return]
        if word in _WHY3_LETS and len(arguments) == 2 and arguments[0].kind in ("=", "<=>"):
            (sign, _, (left, right)), body = arguments
            arguments.clear()
            value = yield self._read(right, scope, _Place(sign == "<=>"))
            return (yield self._read(body, scope.defining({_plain(left): value}), inside))  # type: ignore[no-any-return]
        raise Invalid(f"{word} is not supported, or is malformed")

    def _assign(
        self, declarations: Sequence[Tree], assignments: Sequence[Tree], scope: _Scope
    ) -> Recursion[dict[str, Term]]:
        """The values are read in the outer scope: a `$let` is simultaneous and not recursive."""
        terms = self._terms
        values: dict[str, Term] = {}
        types = {x.text: self.type(x.children[0]) for x in declarations if x.kind == ":"}
        if len(types) != len(declarations) or any(x.kind != ":=" for x in assignments):
            raise Invalid("$let needs declarations of different names, and then assignments")

        def take_type(symbol: Tree) -> Type:
            if _plain(symbol) not in types:
                raise Invalid(f"$let assigns {symbol.text} twice, or does not declare it")
            return types.pop(symbol.text)

        for _, _, (left, right) in assignments:
            inner, domains = scope, []
            if left.kind == "[":
                type_ = terms.type(TUPLE, *map(take_type, left.children))
            else:
                head, *parameters = left.children if left.kind == "@" else (left, *left.children)
                type_ = take_type(head if left.kind == "@" else head._replace(children=()))
                for parameter in parameters:
                    if parameter.kind != "variable" or type_.name != FUNCTION:
                        raise Invalid(f"the parameters of {head.text} do not fit its type")
                    domain, type_ = type_.args
                    inner = self._bind(inner, parameter.text, domain)
                    domains.append(domain)
            value = yield self._read(right, inner, _Place(type_ is terms.boolean, type_))
            if value.type is not type_:
                raise Invalid("$let assigns a value of the wrong type")
            for domain in reversed(domains):
                value = terms.abstract(domain, value)
            if left.kind == "[":
                self._note(type_)
                values |= {x.text: terms.project(i, value) for i, x in enumerate(left.children)}
            else:
                values[head.text] = value
        if types:
            raise Invalid("$let declares a name that it does not assign")
        return values


def _listed(tree: Tree) -> Sequence[Tree]:
    return tree.children if tree.kind == "[" else (tree,)


def _plain(tree: Tree) -> str:
    if tree.kind != "name" or tree.children or not (tree.text[0].islower() or tree.text[0] in "'`"):
        raise Invalid("a local definition needs a plain name")
    return tree.text


def _connect(terms: Terms, sign: str, parts: Sequence[Term]) -> Term:
    if sign in ("<=>", "<~>") and parts[0].type is not terms.boolean:
        raise Invalid("a term stands where a formula is needed")
    if sign in ("=>", "<="):
        return terms.implies(*(parts if sign == "=>" else reversed(parts)))
    if sign == "~":
        return terms.negate(parts[0])
    if sign in ("&", "|", "~&", "~|"):
        formula = terms.join("and" if "&" in sign else "or", parts)
    else:
        formula = terms.equal(*parts)
    return terms.negate(formula) if sign in ("~&", "~|", "<~>", "!=") else formula


def _operator(terms: Terms, sign: str, type_: Type) -> Term:
    """The closed term that a sign stands for, at this type."""
    predicate = terms.type(FUNCTION, type_, terms.boolean)
    last, before = terms.bound(0, type_), terms.bound(1, type_)
    if sign in ("@@+", "@@-"):
        return terms.constant(sign, (type_,), terms.type(FUNCTION, predicate, type_))
    if sign in ("!!", "??"):
        quantify = terms.forall if sign == "!!" else terms.exists
        body = quantify(type_, terms.apply(terms.bound(1, predicate), last))
        return terms.abstract(predicate, body)
    if sign == "~":
        return terms.abstract(type_, terms.negate(last))
    if sign == "$ite":
        body = terms.conditional(terms.bound(2, terms.boolean), before, last)
        return terms.abstract(terms.boolean, terms.abstract(type_, terms.abstract(type_, body)))
    return terms.abstract(type_, terms.abstract(type_, _connect(terms, sign, (before, last))))
