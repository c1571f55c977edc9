"""The terms of simply typed lambda calculus with formulas, interned and always in normal form.

Two terms are the same object only if they are equal in every Henkin model with extensionality.
Beyond beta and eta, the normal form
- states an equation between functions at all arguments, and one between tuples by components;
- moves a conditional inside functions and tuples, and makes a Boolean one two implications;
- writes `?` with `!`, and `<=>` as `=`;
- writes a `$distinct` of up to 50 terms as the disequations of their pairs;
- folds truth values, double negations, `t = t` and `a => a`;
- takes a conjunction, a disjunction and the sides of an equation as sets.

Bound variables are de Bruijn indexes. Types have no variables: a polymorphic formula is read again
for each instance.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any

from hammer.checker.logic import Invalid

FUNCTION, TUPLE = ">", "[]"  # The names of the built-in type constructors.
_LONGEST_PAIRED_LIST = 50


class Type:
    __slots__ = ("args", "name")

    def __init__(self, name: str, args: tuple["Type", ...]) -> None:
        self.name, self.args = name, args


class Term:
    """The head is an index, a constant's name and type arguments, or a bound variable's type."""

    __slots__ = ("args", "head", "kind", "loose", "number", "type")

    def __init__(self, kind: str, head: Any, args: tuple["Term", ...], type_: Type, number: int):
        self.kind, self.head, self.args, self.type, self.number = kind, head, args, type_, number
        self.loose: int = 1 << head if kind == "bound" else 0  # One bit for each loose index.
        for argument in args:
            self.loose |= argument.loose
        if kind in ("lambda", "forall"):
            self.loose >>= 1


class Terms:
    """Builds only well-typed terms. `poll` is called now and then, and may raise."""

    def __init__(self, poll: Callable[[], None]) -> None:
        self.poll = poll
        self._types: dict[tuple[str, tuple[Type, ...]], Type] = {}
        self._terms: dict[tuple[str, Any, tuple[Term, ...], Type], Term] = {}
        self._shifted: dict[int, dict[tuple[Term, int], Term]] = {}
        self.boolean, self.individual = self.type("$o"), self.type("$i")
        self.true, self.false = (self._make(kind, self.boolean) for kind in ("true", "false"))

    def type(self, name: str, *args: Type) -> Type:
        if (name, args) not in self._types:
            self._types[name, args] = Type(name, args)
        return self._types[name, args]

    def _make(self, kind: str, type_: Type, *args: Term, head: Any = None) -> Term:
        key = (kind, head, args, type_)
        found = self._terms.get(key)
        if found is None:
            found = self._terms[key] = Term(kind, head, args, type_, len(self._terms))
            if not found.number & 255:
                self.poll()
        return found

    def bound(self, index: int, type_: Type) -> Term:
        return self._make("bound", type_, head=index)

    def constant(self, name: str, type_arguments: tuple[Type, ...], type_: Type) -> Term:
        return self._make("constant", type_, head=(name, type_arguments))

    def apply(self, function: Term, *arguments: Term) -> Term:
        for argument in arguments:
            if function.type.name != FUNCTION or function.type.args[0] is not argument.type:
                raise Invalid("a term is applied to an argument of the wrong type")
            if function.kind == "lambda":
                function = self.substitute(function.args[0], (argument,))
            else:
                function = self._make("apply", function.type.args[1], function, argument)
        return function

    def abstract(self, variable: Type, body: Term) -> Term:
        last = self.bound(0, variable)
        if body.kind == "apply" and body.args[1] is last and not body.args[0].loose & 1:
            return self.shift(body.args[0], -1)
        return self._make("lambda", self.type(FUNCTION, variable, body.type), body, head=variable)

    def forall(self, variable: Type, body: Term) -> Term:
        self._require_formulas(body)
        if body is self.true or body is self.false:  # No type is empty.
            return body
        return self._make("forall", self.boolean, body, head=variable)

    def exists(self, variable: Type, body: Term) -> Term:
        return self.negate(self.forall(variable, self.negate(body)))

    def negate(self, formula: Term) -> Term:
        self._require_formulas(formula)
        if formula is self.true or formula is self.false:
            return self.false if formula is self.true else self.true
        return (
            formula.args[0] if formula.kind == "not" else self._make("not", self.boolean, formula)
        )

    def join(self, kind: str, parts: Iterable[Term]) -> Term:
        """The kind is `and` or `or`."""
        neutral, absorbing = (self.true, self.false) if kind == "and" else (self.false, self.true)
        members = {x for part in parts for x in (part.args if part.kind == kind else (part,))}
        self._require_formulas(*members)
        members.discard(neutral)
        if absorbing in members:
            return absorbing
        if len(members) < 2:
            return members.pop() if members else neutral
        return self._make(kind, self.boolean, *sorted(members, key=_number))

    def implies(self, premise: Term, conclusion: Term) -> Term:
        self._require_formulas(premise, conclusion)
        if premise is self.false or conclusion is self.true or premise is conclusion:
            return self.true
        if premise is self.true:
            return conclusion
        if conclusion is self.false:
            return self.negate(premise)
        return self._make("implies", self.boolean, premise, conclusion)

    def equal(self, left: Term, right: Term) -> Term:
        type_ = left.type
        if type_ is not right.type:
            raise Invalid("the sides of an equation have different types")
        if left is right:
            return self.true
        if type_.name == FUNCTION:
            return self.forall(type_.args[0], self.equal(self._opened(left), self._opened(right)))
        if type_.name == TUPLE:
            return self.join("and", map(self.equal, self._parts(left), self._parts(right)))
        first, second = sorted((left, right), key=_number)  # The truth values were made first.
        if first is self.true or first is self.false:
            return second if first is self.true else self.negate(second)
        return self._make("equal", self.boolean, first, second)

    def distinct(self, values: Sequence[Term]) -> Term:
        if any(value.type is not values[0].type for value in values):
            raise Invalid("the arguments of $distinct have different types")
        if len(values) > _LONGEST_PAIRED_LIST:
            return self._make("distinct", self.boolean, *values)
        return self.join("and", [self.negate(self.equal(*x)) for x in combinations(values, 2)])

    def conditional(self, condition: Term, first: Term, second: Term) -> Term:
        type_ = first.type
        self._require_formulas(condition)
        if type_ is not second.type:
            raise Invalid("the branches of $ite have different types")
        if condition is self.true or condition is self.false:
            return first if condition is self.true else second
        if type_ is self.boolean:
            cases = self.implies(condition, first), self.implies(self.negate(condition), second)
            return self.join("and", cases)
        if type_.name == FUNCTION:
            inside = self.shift(condition, 1), self._opened(first), self._opened(second)
            return self.abstract(type_.args[0], self.conditional(*inside))
        if type_.name == TUPLE:
            pairs = zip(self._parts(first), self._parts(second), strict=True)
            return self.tuple_of([self.conditional(condition, *pair) for pair in pairs])
        return self._make("if", type_, condition, first, second)

    def tuple_of(self, parts: Sequence[Term]) -> Term:
        return self._make("tuple", self.type(TUPLE, *(part.type for part in parts)), *parts)

    def project(self, position: int, whole: Term) -> Term:
        if whole.kind == "tuple":
            return whole.args[position]
        return self._make("project", whole.type.args[position], whole, head=position)

    def _parts(self, whole: Term) -> list[Term]:
        return [self.project(position, whole) for position in range(len(whole.type.args))]

    def _opened(self, function: Term) -> Term:
        """The function's value at a new innermost variable."""
        if function.kind == "lambda":
            return function.args[0]
        return self.apply(self.shift(function, 1), self.bound(0, function.type.args[0]))

    def _require_formulas(self, *terms: Term) -> None:
        if any(term.type is not self.boolean for term in terms):
            raise Invalid("a term stands where a formula is needed")

    def shift(self, term: Term, amount: int) -> Term:
        """Adds to every loose index."""

        def change(part: Term, depth: int) -> Term | None:
            if not part.loose >> depth:
                return part
            return self.bound(part.head + amount, part.type) if part.kind == "bound" else None

        if not (amount and term.loose):
            return term
        return self._transform(term, change, self._shifted.setdefault(amount, {}))

    def substitute(self, body: Term, values: Sequence[Term]) -> Term:
        """Puts the values for the innermost loose indexes, the last one for index 0."""

        def change(part: Term, depth: int) -> Term | None:
            if not part.loose >> depth:
                return part
            if part.kind != "bound":
                return None
            if part.head - depth >= len(values):
                return self.bound(part.head - len(values), part.type)
            return self.shift(values[depth - part.head - 1], depth)

        return self._transform(body, change, {})

    def replace(self, term: Term, values: Mapping[Term, Term]) -> Term:
        """Replaces closed terms by closed terms of the same types, all at once."""
        return self._transform(term, lambda x, _: values.get(x, None if x.args else x), {})

    def _transform(
        self,
        root: Term,
        change: Callable[[Term, int], Term | None],
        done: dict[tuple[Term, int], Term],
    ) -> Term:
        """`change` gets a part and how many binders are above it. None has its parts changed."""
        stack, steps = [(root, 0, False)], 0
        while stack:
            part, depth, entered = stack.pop()
            inner = depth + (part.kind in ("lambda", "forall"))
            if entered:
                done[part, depth] = self._rebuild(part, [done[x, inner] for x in part.args])
            elif (part, depth) not in done:
                if not (steps := steps + 1) & 1023:
                    self.poll()
                if (image := change(part, depth)) is not None:
                    done[part, depth] = image
                else:
                    stack.append((part, depth, True))
                    stack += [(argument, inner, False) for argument in part.args]
        return done[root, 0]

    def _rebuild(self, term: Term, args: list[Term]) -> Term:
        match term.kind:
            case "apply":
                return self.apply(*args)
            case "lambda":
                return self.abstract(term.head, args[0])
            case "forall":
                return self.forall(term.head, args[0])
            case "not":
                return self.negate(args[0])
            case "and" | "or":
                return self.join(term.kind, args)
            case "implies":
                return self.implies(*args)
            case "equal":
                return self.equal(*args)
            case "distinct":
                return self.distinct(args)
            case "if":
                return self.conditional(*args)
            case "tuple":
                return self.tuple_of(args)
        return self.project(term.head, args[0])


def _number(term: Term) -> int:
    return term.number
