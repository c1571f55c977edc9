"""Looks for numbers at which a universal goal fails.

Each quantifier that says that something exists gets a constant. If no other quantifier is left, the
problem is ground, and Z3 may find values for it. Like all else here, they are only a proposal.
"""

import threading
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

import z3

from hammer import _prover
from hammer.checker.logic import Invalid
from hammer.checker.models.evaluation import Table, Value, is_built_in, spine, uncurried
from hammer.checker.numbers import INTEGER, NUMBER_SORTS, numeral_value
from hammer.checker.typed.terms import FUNCTION, TUPLE, Term, Type
from hammer.countermodels.claims import Claims, parts_of
from hammer.countermodels.printing import takes_numbers
from hammer.countermodels.structure import MOST_ENTRIES, Steps, Structure

Ast = Any  # Z3 has no type annotations.

_FIRST_WORK, _MOST_WORK = 5_000, 5_000_000
_RESOURCES_PER_WORK = 1  # Z3 counts its own steps, and always repeats the count.
_NODE_WORK = 60
_POLL_SECONDS = 0.01
_MOST_BITS = 4000  # Python prints no longer numbers.
_MOST_COMBINATIONS = 10**6  # Of witnesses, all of which the checker may have to try.


def find_counterexample(claims: Claims, control: _prover.Control) -> Steps[Structure | None]:
    """Raises `Invalid` if the claims are not ground, or the values found are not rational."""
    yield len(parts_of(claims.formulas)) * _NODE_WORK
    ground = _Ground(claims)
    solver = z3.SimpleSolver(ctx=ground.context)
    solver.set(ctrl_c=False)
    solver.add([ground.formula(formula, (), True) for formula in claims.formulas])
    work = _FIRST_WORK
    while work <= _MOST_WORK:
        yield work
        solver.set(rlimit=work * _RESOURCES_PER_WORK)
        if (answer := _check(solver, control)) != z3.unknown:
            return _Reading(ground, solver.model()).structure() if answer == z3.sat else None
        work *= 4
    return None


def _check(solver: Ast, control: _prover.Control) -> Ast:
    """Z3's own timeout would leave a thread behind, so ours watches the control."""
    ended = threading.Event()

    def watch() -> None:
        while not ended.wait(_POLL_SECONDS):
            if control.stopped:
                solver.interrupt()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        return solver.check()
    finally:
        ended.set()
        watcher.join()


class _Ground:
    def __init__(self, claims: Claims) -> None:
        self.claims, self.context = claims, z3.Context()
        self.witnesses: list[tuple[Type, Ast]] = []
        self.applications: dict[Term, list[tuple[list[Ast], Ast]]] = {}
        self._made: dict[tuple[Term, tuple[int, ...], bool | None], Ast] = {}
        self._sorts: dict[Type, Ast] = {}

    def formula(self, term: Term, scope: tuple[int, ...], wanted: bool | None = None) -> Ast:
        """`scope` has each variable's witness. `wanted` is the truth value that helps, if any."""
        if (key := (term, scope if term.loose else (), wanted)) not in self._made:
            self._made[key] = self._translate(term, scope, wanted)
        return self._made[key]

    def _translate(self, term: Term, scope: tuple[int, ...], wanted: bool | None) -> Ast:
        kind, opposite = term.kind, None if wanted is None else not wanted
        if kind == "forall" and wanted is False:
            self.witnesses.append((term.head, z3.FreshConst(self.sort(term.head))))
            return self.formula(term.args[0], (len(self.witnesses) - 1, *scope), wanted)
        if kind == "bound":
            return self.witnesses[scope[term.head]][1]
        if kind in ("apply", "constant"):
            head, arguments = spine(term)
            return self._application(head, [self.formula(x, scope) for x in arguments], term.type)
        if kind in ("true", "false"):
            return z3.BoolVal(kind == "true", self.context)
        if kind not in _CONNECTIVES:
            raise Invalid("the problem is not ground")
        wishes = {"not": [opposite], "implies": [opposite, wanted]}.get(kind)
        wishes = wishes or [wanted if kind in ("and", "or") else None] * len(term.args)
        parts = zip(term.args, wishes, strict=True)
        return _CONNECTIVES[kind](*(self.formula(part, scope, wish) for part, wish in parts))

    def _application(self, head: Term, arguments: list[Ast], type_: Type) -> Ast:
        sort = self.sort(type_)
        if head.kind != "constant" or (
            takes_numbers(head) and head.head[1] and not is_built_in(head)
        ):
            raise Invalid("an interpretation cannot define this function")
        if not is_built_in(head):
            function = z3.Function(f"c{head.number}", *(each.sort() for each in arguments), sort)
            self.applications.setdefault(head, []).append((arguments, function(*arguments)))
            return self.applications[head][-1][1]
        if not arguments:
            value = numeral_value(head.head[0])
            _require_short(Fraction(value))
            made = z3.RealVal(str(value), self.context)
        else:
            made = _operation(head.head[0], *arguments)
        if type_.name not in NUMBER_SORTS or made.sort() == sort:
            return made
        return z3.simplify(z3.ToInt(made)) if type_.name == INTEGER else z3.ToReal(made)

    def sort(self, type_: Type) -> Ast:
        if type_.name in (FUNCTION, TUPLE):
            raise Invalid("a function or a tuple is a value")
        if type_ not in self._sorts:
            kinds = {
                "$o": z3.BoolSort,
                INTEGER: z3.IntSort,
                "$rat": z3.RealSort,
                "$real": z3.RealSort,
            }
            make = kinds.get(type_.name, lambda ctx: z3.DeclareSort(f"s{len(self._sorts)}", ctx))
            self._sorts[type_] = make(self.context)
        return self._sorts[type_]


_CONNECTIVES: dict[str, Callable[..., Ast]] = {
    "not": z3.Not,
    "and": z3.And,
    "or": z3.Or,
    "implies": z3.Implies,
    "equal": lambda x, y: x == y,
    "distinct": z3.Distinct,
    "if": z3.If,
}


def _operation(word: str, x: Ast, y: Ast = None) -> Ast:
    """As the checker evaluates it. The result may be an integer where a real is due."""
    if word.startswith(("$quotient", "$remainder")):
        zero = x - x
        if word == "$quotient":
            return z3.If(y == 0, _real(zero), _real(x) / _real(y))
        whole = _whole_quotient(word[-1], x, y)
        return z3.If(y == 0, zero, whole if word.startswith("$quotient") else x - y * whole)
    operations: dict[str, Callable[[], Ast]] = {
        "$less": lambda: x < y,
        "$lesseq": lambda: x <= y,
        "$greater": lambda: x > y,
        "$greatereq": lambda: x >= y,
        "$is_int": lambda: z3.IsInt(_real(x)),
        "$is_rat": lambda: x == x,
        "$sum": lambda: x + y,
        "$difference": lambda: x - y,
        "$product": lambda: x * y,
        "$uminus": lambda: -x,
        "$abs": lambda: z3.If(x < 0, -x, x),
        "$floor": lambda: _floor(x),
        "$to_int": lambda: _floor(x),
        "$ceiling": lambda: -_floor(-x),
        "$truncate": lambda: z3.If(x < 0, -_floor(-x), _floor(x)),
        "$round": lambda: _nearest(x),
        "$to_rat": lambda: x,
        "$to_real": lambda: x,
    }
    if word not in operations:
        raise Invalid(f"{word} has no ground form")
    return operations[word]()


def _real(x: Ast) -> Ast:
    return z3.ToReal(x) if x.is_int() else x


def _floor(x: Ast) -> Ast:
    return x if x.is_int() else z3.ToInt(x)


def _nearest(x: Ast) -> Ast:
    raised = _real(x) + z3.Q(1, 2, x.ctx)
    above = z3.ToInt(raised)
    return z3.If(z3.And(z3.IsInt(raised), above % 2 == 1), above - 1, above)


def _whole_quotient(rounding: str, x: Ast, y: Ast) -> Ast:
    def down(above: Ast, below: Ast) -> Ast:
        """Z3 divides integers by Euclid's rule, which rounds down for a positive divisor."""
        if above.is_int():
            return z3.If(below > 0, above / below, -above / -below)
        return z3.ToInt(above / below)

    if rounding == "f":
        return down(x, y)
    goes_down = y > 0 if rounding == "e" else (x >= 0) == (y > 0)
    return z3.If(goes_down, down(x, y), -down(-x, y))


def _require_short(number: Fraction) -> None:
    if max(number.numerator.bit_length(), number.denominator.bit_length()) > _MOST_BITS:
        raise Invalid("a number is too long")


class _Reading:
    """A type's elements are the values that its terms have in Z3's model."""

    def __init__(self, ground: _Ground, model: Ast) -> None:
        self._ground, self._model = ground, model
        self._elements: dict[Type, dict[str, int]] = {each: {} for each in ground.claims.types}

    def structure(self) -> Structure | None:
        claims = self._ground.claims
        values = [(type_, self._value(type_, each)) for type_, each in self._ground.witnesses]
        numbers = [pair for pair in values if pair[0].name in NUMBER_SORTS]
        witnesses = list(dict.fromkeys(numbers))
        tables = {constant: self._entries(constant) for constant in claims.constants}
        sizes = {type_: len(elements) or 1 for type_, elements in self._elements.items()}
        for constant, table in tables.items():
            if not takes_numbers(constant):
                counts = [sizes.get(each, 2) for each in uncurried(constant.type)[0]]
                if prod(counts) > MOST_ENTRIES:
                    return None
                tables[constant] = {key: table.get(key, 0) for key in product(*map(range, counts))}
        if len(witnesses) ** len(numbers) > _MOST_COMBINATIONS:
            return None
        return Structure(sizes, tables, claims.definitions, claims.goal_types, witnesses)

    def _entries(self, constant: Term) -> Table:
        types, result = uncurried(constant.type)
        applications: Sequence[tuple[list[Ast], Ast]] = self._ground.applications.get(constant, ())
        return {
            tuple(map(self._value, types, arguments)): self._value(result, whole)
            for arguments, whole in applications
        }

    def _value(self, type_: Type, term: Ast) -> Value:
        value = self._model.eval(term, model_completion=True)
        if type_.name == "$o":
            return z3.is_true(value)
        if type_.name not in NUMBER_SORTS:
            elements = self._elements[type_]
            return elements.setdefault(str(value), len(elements))
        if not (z3.is_int_value(value) or z3.is_rational_value(value)):
            raise Invalid("a value is irrational")
        number = numeral_value(value.as_string())
        _require_short(Fraction(number))
        return number
