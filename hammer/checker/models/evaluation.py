"""Gives a term its value in finite domains and tables.

A value is a truth value, a number, the position of an element in its domain, a tuple of values, or
a function as the tuple of its results. A function type holds all functions, so this is a standard
model, and so a Henkin model. `@@+` and `@@-` pick the first value that fits, or else the first of
all. A quantifier over numbers tries only the *witnesses*, which can show just that one exists.

Terms are compiled to closures over one list, which holds each bound variable's value at its
*level*: the number of binders above its own.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import product, repeat
from math import prod
from operator import itemgetter
from typing import Any, TypeAlias

from hammer.checker.logic import Invalid
from hammer.checker.models.arithmetic import OPERATIONS, TooLarge
from hammer.checker.numbers import NUMBER_SORTS, Number, numeral_value
from hammer.checker.reader.tokens import is_number
from hammer.checker.typed.terms import FUNCTION, TUPLE, Term, Terms, Type

Value: TypeAlias = Any
Table: TypeAlias = dict[tuple[Value, ...], Value]  # By all the arguments that a constant can take.
_Code: TypeAlias = Callable[[], Value]

SELECTORS = ("@@+", "@@-")
MOST_VALUES = 1 << 16
_POLARITIES, _MONOTONIC = {"not": (-1,), "implies": (-1, 1)}, ("and", "or", "forall")
_MOST_REMEMBERED = 1 << 15


class Domains:
    """The values of each type, in a fixed order. `sizes` may grow, but no entry may change."""

    def __init__(self, sizes: dict[Type, int]) -> None:
        self.sizes = sizes
        self.witnesses: dict[str, list[Number]] = {sort: [] for sort in NUMBER_SORTS}
        self._values: dict[Type, Sequence[Value]] = {}
        self._positions: dict[Type, dict[Value, int]] = {}

    def count(self, type_: Type) -> int:
        if type_.name == FUNCTION:
            # Larger exponents give too many values anyway.
            count: int = self.count(type_.args[1]) ** min(self.count(type_.args[0]), 32)
        elif type_.name == TUPLE:
            count = prod(map(self.count, type_.args))
        elif type_.name in NUMBER_SORTS:
            raise TooLarge(f"a table or a function would need all of {type_.name}")
        elif not (count := 2 if type_.name == "$o" else self.sizes.get(type_, 0)):
            raise Invalid(f"the type {type_.name} has no domain")
        if count > MOST_VALUES:
            raise TooLarge(f"a type has more than {MOST_VALUES:,} values")
        return count

    def values(self, type_: Type) -> Sequence[Value]:
        if type_ not in self._values:
            values: Iterable[Value] = range(self.count(type_))
            if type_.name == FUNCTION:
                values = product(self.values(type_.args[1]), repeat=self.count(type_.args[0]))
            elif type_.name == TUPLE:
                values = product(*map(self.values, type_.args))
            self._values[type_] = (False, True) if type_.name == "$o" else tuple(values)
        return self._values[type_]

    def tried(self, type_: Type) -> Sequence[Value]:
        """The values that a quantifier tries."""
        return self.witnesses[type_.name] if type_.name in NUMBER_SORTS else self.values(type_)

    def positions(self, type_: Type) -> dict[Value, int]:
        if type_ not in self._positions:
            self._positions[type_] = {value: at for at, value in enumerate(self.values(type_))}
        return self._positions[type_]


class Evaluator:
    """Raises `Invalid` if a domain, a table or an entry is missing."""

    def __init__(self, terms: Terms, domains: Domains, tables: dict[Term, Table]) -> None:
        self._terms, self._domains, self._tables = terms, domains, tables
        self._variables: list[Value] = []
        self._compiled: dict[tuple[Term, int], _Code] = {}

    def confirms(self, formula: Term) -> bool:
        """True only if the closed formula is true. Without numbers, False only if it is false."""
        seen, stack = set(), [(formula, 1)]  # The sign is 0 where either truth value may matter.
        while stack:
            if (entry := stack.pop()) not in seen:
                seen.add(entry)
                part, sign = entry
                if part.kind == "forall" and part.head.name in NUMBER_SORTS and sign != -1:
                    raise TooLarge(f"it speaks of all of {part.head.name}")
                factors = _POLARITIES.get(part.kind) or repeat(int(part.kind in _MONOTONIC))
                stack += [(each, sign * factor) for each, factor in zip(part.args, factors)]  # noqa: B905
        return bool(self.value(formula))

    def value(self, term: Term, variables: Sequence[Value] = ()) -> Value:
        """`variables` has the values of the loose variables, from the outermost on."""
        code = self._compile(term, len(variables))
        self._variables[: len(variables)] = variables
        try:
            return code()
        except KeyError:
            raise Invalid("an entry is used before it is given") from None

    def _compile(self, term: Term, depth: int) -> _Code:
        if (term, depth) not in self._compiled:
            self._terms.poll()
            self._variables += [None] * (depth - len(self._variables))
            self._compiled[term, depth] = self._translate(term, depth)
        return self._compiled[term, depth]

    def _translate(self, term: Term, depth: int) -> _Code:
        variables, kind = self._variables, term.kind
        if kind == "bound":
            level = depth - 1 - term.head
            return lambda: variables[level]
        if term.type.name == FUNCTION:
            return self._function(term, depth)
        if kind == "forall":
            return self._universal(term, depth)
        if kind in ("apply", "constant"):
            return self._application(term, depth)
        codes = [self._compile(argument, depth) for argument in term.args]
        match kind, codes:
            case "true" | "false", []:
                return lambda: kind == "true"
            case "not", [operand]:
                return lambda: not operand()
            case "and", _:
                return _every(codes)
            case "or", _:
                return _some(codes)
            case "implies", [premise, conclusion]:
                return lambda: not premise() or conclusion()
            case "equal", [left, right]:
                return lambda: left() == right()
            case "distinct", _:
                return lambda: len({code() for code in codes}) == len(codes)
            case "if", [condition, first, second]:
                return lambda: first() if condition() else second()
            case "tuple", _:
                return lambda: tuple([code() for code in codes])
            case "project", [whole]:
                return lambda: whole()[term.head]
        raise Invalid(f"a term of the kind {kind} cannot be evaluated")

    def _function(self, term: Term, depth: int) -> _Code:
        body = self._compile(opened(self._terms, term), depth + 1)
        variables, arguments = self._variables, self._domains.values(term.type.args[0])

        def results() -> Value:
            found = []
            for variables[depth] in arguments:
                found.append(body())
            return tuple(found)

        return self._remembered(results, _levels(term, depth))

    def _application(self, term: Term, depth: int) -> _Code:
        head, arguments = spine(term)
        codes = [self._compile(argument, depth) for argument in arguments]
        code: _Code
        if head.kind == "constant" and head.head[0] in SELECTORS:
            predicate, values = codes.pop(0), self._domains.values(head.type.args[1])
            code, arguments = lambda: values[_first_true(predicate())], arguments[1:]
        elif head.kind == "constant" and is_number(head.head[0]):
            number = numeral_value(head.head[0])
            return lambda: number
        elif head.kind == "constant" and head.head[0] in OPERATIONS:
            return lambda: OPERATIONS[head.head[0]](*[each() for each in codes])
        elif head.kind == "constant":
            if head not in self._tables:
                raise Invalid(f"{head.head[0]} has no table")
            return _lookup(self._tables[head], codes)
        elif head.kind == "project":
            whole = self._compile(head.args[0], depth)
            code = lambda: whole()[head.head]  # noqa: E731
        else:
            code = self._compile(head, depth)
        for argument, argument_code in zip(arguments, codes, strict=True):
            code = _result(code, self._domains.positions(argument.type), argument_code)
        return code

    def _universal(self, body: Term, depth: int) -> _Code:
        types = {}
        while body.kind == "forall":
            types[depth] = body.head
            body, depth = body.args[0], depth + 1
        conjuncts = body.args if body.kind == "and" else (body,)
        return _every([self._miniscoped(dict(types), each, depth) for each in conjuncts])

    def _miniscoped(self, types: dict[int, Type], body: Term, depth: int) -> _Code:
        """Quantifies each variable over only the disjuncts that have it, which is much faster."""
        parts = [(_levels(x, depth), self._compile(x, depth)) for x in self._disjuncts(body)]

        def neighbours(level: int) -> set[int]:
            return {other for levels, _ in parts if level in levels for other in levels}

        while types:
            self._terms.poll()
            level = min(reversed(types), key=lambda each: len(neighbours(each)))
            type_, outer = types.pop(level), neighbours(level) - {level}
            if inside := [code for levels, code in parts if level in levels]:
                parts = [part for part in parts if level not in part[0]]
                code = self._for_all(level, type_, _some(inside))
                parts.append((outer, self._remembered(code, outer)))
        return _some([code for _, code in parts])

    def _disjuncts(self, formula: Term) -> list[Term]:
        negate, parts = self._terms.negate, formula.args
        if formula.kind == "implies":
            parts = (negate(parts[0]), parts[1])
        elif formula.kind == "not" and parts[0].kind == "and":
            parts = tuple(map(negate, parts[0].args))
        elif formula.kind != "or":
            return [formula]
        return [each for part in parts for each in self._disjuncts(part)]

    def _for_all(self, level: int, type_: Type, body: _Code) -> _Code:
        variables, values = self._variables, self._domains.tried(type_)

        def holds() -> bool:
            for variables[level] in values:  # noqa: SIM110
                if not body():
                    return False
            return True

        return holds

    def _remembered(self, code: _Code, levels: set[int]) -> _Code:
        """The code may read only the variables of these levels."""
        variables, poll = self._variables, self._terms.poll
        key_of: Callable[[list[Value]], Value] = itemgetter(*levels) if levels else lambda _: ()
        known: dict[Value, Value] = {}

        def value() -> Value:
            if (key := key_of(variables)) not in known:
                poll()
                if len(known) > _MOST_REMEMBERED:
                    known.clear()
                known[key] = code()
            return known[key]

        return value


def spine(term: Term) -> tuple[Term, list[Term]]:
    """The head of an application, and its arguments."""
    arguments = []
    while term.kind == "apply":
        term, last = term.args
        arguments.append(last)
    return term, arguments[::-1]


def is_built_in(constant: Term) -> bool:
    name = constant.head[0]
    return name in SELECTORS or name[0] == "$" or is_number(name)


def opened(terms: Terms, function: Term) -> Term:
    """The function's value at a new innermost variable."""
    if function.kind == "lambda":
        return function.args[0]
    return terms.apply(terms.shift(function, 1), terms.bound(0, function.type.args[0]))


def uncurried(type_: Type) -> tuple[list[Type], Type]:
    """The types of all the arguments, and that of the result."""
    arguments = []
    while type_.name == FUNCTION:
        first, type_ = type_.args
        arguments.append(first)
    return arguments, type_


def _levels(term: Term, depth: int) -> set[int]:
    return {depth - 1 - index for index in range(depth) if term.loose >> index & 1}


def _first_true(truths: tuple[bool, ...]) -> int:
    return truths.index(True) if True in truths else 0


def _result(function: _Code, positions: dict[Value, int], argument: _Code) -> _Code:
    return lambda: function()[positions[argument()]]


def _lookup(table: Table, codes: Sequence[_Code]) -> _Code:
    match codes:  # The short cases only save time.
        case [first]:
            return lambda: table[(first(),)]
        case [first, second]:
            return lambda: table[first(), second()]
    return lambda: table[tuple([code() for code in codes])]


def _every(codes: Sequence[_Code]) -> _Code:
    def holds() -> bool:
        for code in codes:  # noqa: SIM110
            if not code():
                return False
        return True

    return codes[0] if len(codes) == 1 else holds


def _some(codes: Sequence[_Code]) -> _Code:
    def holds() -> bool:
        for code in codes:  # noqa: SIM110
            if code():
                return True
        return False

    return codes[0] if len(codes) == 1 else holds
