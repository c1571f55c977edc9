"""Expands typed formulas over finite domains into a circuit, as Nitpick does.

It is the checker's evaluation with unknowns. A *signal* has the shape of a value, with SAT literals
for its leaves: one for a truth value, and one for each element that a term may be. A function is
the tuple of its results, so function types hold all functions.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from typing import Any, TypeAlias

from hammer.checker.models.evaluation import SELECTORS, Domains, Table, Value, opened, uncurried
from hammer.checker.typed.terms import FUNCTION, TUPLE, Term, Terms, Type
from hammer.countermodels.circuit import FALSE, TRUE, Circuit

Signal: TypeAlias = Any
_Scope: TypeAlias = tuple[Signal, ...]  # By de Bruijn index.

_NODE_WORK = 4
_LEAF_WORK = 2


class Expansion:
    """`spend` is told the work. If it raises, a later call goes on from what is finished."""

    def __init__(self, terms: Terms, domains: Domains, spend: Callable[[int], None]) -> None:
        self._terms, self._domains, self._spend = terms, domains, spend
        self.circuit = Circuit()
        self._signals: dict[tuple[Any, ...], Signal] = {}
        self._fixed: dict[Type, dict[Signal, int]] = {}
        self._loose: dict[int, list[int]] = {}

    def implying(self, formula: Term, scope: _Scope = ()) -> int:
        """A literal that implies the formula. What is said to exist gets a signal of its own."""
        if (key := (None, formula, scope)) not in self._signals:
            self._signals[key] = self._witnessed(formula, scope)
        return self._signals[key]  # type: ignore[no-any-return]

    def _witnessed(self, formula: Term, scope: _Scope) -> int:
        negate, circuit = self._terms.negate, self.circuit
        denied = formula.kind == "not"
        inner = formula.args[0] if denied else formula
        if inner.kind == "forall" and denied:
            self._domains.count(inner.head)  # The checker will try all the values.
            return self.implying(negate(inner.args[0]), (self._unknown(inner.head), *scope))
        if inner.kind not in ("and", "or", "implies"):
            return self.signal(formula, scope)  # type: ignore[no-any-return]
        parts = (negate(inner.args[0]), inner.args[1]) if inner.kind == "implies" else inner.args
        join = circuit.every if (inner.kind == "and") != denied else circuit.some
        return join(self.implying(negate(part) if denied else part, scope) for part in parts)

    def table(self, constant: Term, true: set[int]) -> Table:
        """Reads the constant's entries off a model, which is given as its true literals."""
        types, result = uncurried(constant.type)
        signals = [self.signal(constant, ())]
        for _ in types:
            signals = [each for function in signals for each in function]
        keys = product(*map(self._domains.values, types))
        return {key: _read(result, each, true) for key, each in zip(keys, signals, strict=True)}

    def signal(self, term: Term, scope: _Scope) -> Signal:
        if term.kind == "bound":
            return scope[term.head]
        self._spend(_NODE_WORK)
        if (indexes := self._loose.get(term.loose)) is None:
            indexes = [at for at in range(term.loose.bit_length()) if term.loose >> at & 1]
            self._loose[term.loose] = indexes
        if (key := (term, *[scope[at] for at in indexes])) not in self._signals:
            self._signals[key] = self._expand(term, scope)
        return self._signals[key]

    def _expand(self, term: Term, scope: _Scope) -> Signal:
        circuit, kind = self.circuit, term.kind
        parts = (self.signal(part, scope) for part in term.args)
        match kind:
            case "true" | "false":
                return TRUE if kind == "true" else FALSE
            case "constant" if not _is_selector(term):
                return self._unknown(term.type)
            case "lambda" | "constant":
                return tuple(self._cases(term.type.args[0], opened(self._terms, term), scope))
            case "forall":
                return circuit.every(self._cases(term.head, term.args[0], scope))
            case "apply" if _is_selector(term.args[0]):
                return self._chosen(term.type, self.signal(term.args[1], scope))
            case "apply":
                return self._result(term.args[0].type, *parts)
            case "not":
                return -next(parts)
            case "and" | "or":
                return circuit.every(parts) if kind == "and" else circuit.some(parts)
            case "implies":
                premise = next(parts)
                return TRUE if premise == FALSE else circuit.some((-premise, next(parts)))
            case "equal":
                return self._equal(term.args[0].type, *parts)
            case "distinct":
                pairs = combinations(parts, 2)
                return circuit.every(-self._equal(term.args[0].type, *pair) for pair in pairs)
            case "if":
                condition = next(parts)
                return self._select((condition, -condition), tuple(parts))
            case "tuple":
                return tuple(parts)
        return next(parts)[term.head]

    def _cases(self, type_: Type, body: Term, scope: _Scope) -> Iterator[Signal]:
        return (self.signal(body, (each, *scope)) for each in self._values(type_))

    def _values(self, type_: Type) -> dict[Signal, int]:
        """The signal of each value of the type, with its position."""
        if type_ not in self._fixed:
            count = self._domains.count(type_)
            self._spend(count * _LEAF_WORK)
            signals: Sequence[Signal]
            if type_.name == FUNCTION:
                length = self._domains.count(type_.args[0])
                signals = list(product(self._values(type_.args[1]), repeat=length))
            elif type_.name == TUPLE:
                signals = list(product(*map(self._values, type_.args)))
            elif type_.name == "$o":
                signals = FALSE, TRUE
            else:
                signals = [
                    (FALSE,) * at + (TRUE,) + (FALSE,) * (count - at - 1) for at in range(count)
                ]
            self._fixed[type_] = {signal: at for at, signal in enumerate(signals)}
        return self._fixed[type_]

    def _unknown(self, type_: Type) -> Signal:
        self._spend(_LEAF_WORK)
        if type_.name == FUNCTION:
            return tuple(self._unknown(type_.args[1]) for _ in self._domains.values(type_.args[0]))
        if type_.name == TUPLE:
            return tuple(map(self._unknown, type_.args))
        if type_.name == "$o":
            return self.circuit.fresh()
        return self.circuit.one_of(self._domains.count(type_))

    def _result(self, type_: Type, function: Signal, argument: Signal) -> Signal:
        domain = type_.args[0]
        values = self._values(domain)
        if argument in values:
            return function[values[argument]]
        if domain not in self._domains.sizes:
            argument = tuple(self._equal(domain, argument, each) for each in values)
        return self._select(argument, function)

    def _select(self, selectors: tuple[int, ...], signals: tuple[Signal, ...]) -> Signal:
        self._spend(_LEAF_WORK * len(selectors))
        if isinstance(signals[0], int):
            return self.circuit.select(selectors, signals)
        return tuple(self._select(selectors, column) for column in zip(*signals, strict=True))

    def _equal(self, type_: Type, left: Signal, right: Signal) -> int:
        self._spend(_LEAF_WORK)
        if type_.name in (FUNCTION, TUPLE):
            types = type_.args if type_.name == TUPLE else [type_.args[1]] * len(left)
            return self.circuit.every(map(self._equal, types, left, right))
        if type_.name == "$o":
            left, right = (left, -left), (right, -right)
        if TRUE in left or TRUE in right:
            return right[left.index(TRUE)] if TRUE in left else left[right.index(TRUE)]  # type: ignore[no-any-return]
        return self.circuit.select(left, right)

    def _chosen(self, type_: Type, predicate: Signal) -> Signal:
        """The first value that satisfies the predicate, or else the first of all."""
        selectors, earlier = [], FALSE
        for holds in predicate:
            selectors.append(self.circuit.every((holds, -earlier)))
            earlier = self.circuit.some((holds, earlier))
        selectors[0] = self.circuit.some((selectors[0], -earlier))
        return self._select(tuple(selectors), tuple(self._values(type_)))


def _is_selector(term: Term) -> bool:
    return term.kind == "constant" and term.head[0] in SELECTORS


def _read(type_: Type, signal: Signal, true: set[int]) -> Value:
    if type_.name == FUNCTION:
        return tuple(_read(type_.args[1], each, true) for each in signal)
    if type_.name == TUPLE:
        return tuple(_read(*pair, true) for pair in zip(type_.args, signal, strict=True))
    if type_.name == "$o":
        return signal in true
    return next(at for at, literal in enumerate(signal) if literal in true)
