"""Z3, as a solver of ground clauses with equality and linear arithmetic. It is never believed.

A product of unknowns, and any operation that is not linear, is an uninterpreted term to it. It so
knows no more than `proofs/ground` does, which can therefore repeat its refutations. It is called
through its C interface, as its Python objects would cost more than its search.
"""

import ctypes
import threading
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from math import lcm
from typing import Any

import z3
from z3 import z3core as api

from hammer import _prover
from hammer.checker.logic import BOOLEAN, EQUAL, NOT, Expr, Symbol
from hammer.checker.numbers import (
    COMPARISONS,
    INTEGER,
    NUMBER_SORTS,
    Monomial,
    Number,
    Polynomial,
    numeral_value,
)
from hammer.proofs.arithmetic import Arithmetic
from hammer.proofs.notation import digits
from hammer.search.instantiation.work import Work

Ast = Any  # Z3 has no type annotations.

_RESOURCES_PER_WORK = 2  # Z3 counts its own steps, and always repeats the count.
_MOST_RESOURCES = 2_000_000  # Of one call, after which the limits are looked at.
_WORK_PER_NODE = 24
_WORK_PER_VALUE = 16
_WORK_PER_CHECK = 800
_WORK_PER_SOLVER = 8000
_POLL_SECONDS = 0.01
_CORE_ROUNDS = 4


class GroundSolver:
    """It works only within `running`."""

    def __init__(self, arithmetic: Arithmetic, work: Work, seed: int) -> None:
        self._arithmetic, self._work, self._seed = arithmetic, work, seed
        self._nodes: dict[Expr | Monomial, Ast] = {}
        self._functions: dict[Symbol, Ast] = {}
        self._sorts: dict[str, Ast] = {}
        self._numerals: dict[tuple[Number, str], Ast] = {}
        self._values: dict[int, Hashable] = {}  # By the address of Z3's term for the value.
        self._clauses: list[Ast] = []
        self._resources = 0
        self._context: Ast = None
        self._solver: Ast = None
        self._model: Ast = None

    @contextmanager
    def running(self, control: _prover.Control) -> Iterator[None]:
        """Z3's own timeout would leave a thread behind, so ours watches the control."""
        # This kind of context keeps every term until its end, so none needs counting.
        context = self._context = api.Z3_mk_context(None)
        handler = api.Z3_set_error_handler(context, lambda *_: None)
        ended = threading.Event()

        def watch() -> None:
            while not ended.wait(_POLL_SECONDS):
                if control.stopped:
                    with suppress(z3.Z3Exception):  # It reports the other thread's last error.
                        api.Z3_interrupt(context)

        watcher = threading.Thread(target=watch, daemon=True)
        try:
            try:
                watcher.start()
            except RuntimeError as error:
                raise MemoryError("no room for a thread's stack") from error
            self._solver = self._new_solver()
            yield
        except z3.Z3Exception as error:
            if control.stopped:
                raise _prover.Interrupted from None
            if "out of memory" in str(error):
                raise MemoryError from None
            raise
        finally:
            ended.set()
            if watcher.ident:
                watcher.join()
            self._set_model(None)
            if self._solver:
                api.Z3_solver_dec_ref(context, self._solver)
            api.Z3_del_context(context)
            del handler

    def add(self, literals: Sequence[Expr]) -> None:
        self._work.spend(_WORK_PER_NODE * (1 + len(literals)))
        clause = api.Z3_mk_or(self._context, *_counted([self._node(x) for x in literals]))
        self._clauses.append(clause)
        api.Z3_solver_assert(self._context, self._solver, clause)

    def mention(self, term: Expr) -> None:
        """Gives the term a value of its own, though no clause may have it."""
        mark = self._apply(Symbol("", (term.head.sort,), BOOLEAN), [self._node(term)])
        api.Z3_solver_assert(self._context, self._solver, mark)

    def satisfiable(self, patience: int = 0) -> bool | None:
        """None if `patience`, unless it is 0, is too little work to decide."""
        if answer := self._check(self._solver, [], patience):
            self._work.spend(2 * len(self._nodes))
            self._set_model(api.Z3_solver_get_model(self._context, self._solver))
        return answer

    def value(self, subject: Expr | Monomial) -> Any:
        """A truth value, a number, or else something that is equal just for equal terms."""
        self._work.spend(_WORK_PER_VALUE)
        node = self._node(subject) if isinstance(subject, Expr) else self._monomial(subject)
        # Completing the model empties its cache, so that is the second try.
        for complete in (False, True):
            result = (z3.Ast * 1)()
            api.Z3_model_eval(self._context, self._model, node, complete, result)
            value = result[0]
            if value.value not in self._values:
                self._values[value.value] = self._meaning(value)
            if self._values[value.value] is not None:
                break
        return self._values[value.value] or 0

    def core(self) -> list[int]:
        """The positions of a few clauses that have no model."""
        context, kept = self._context, list(range(len(self._clauses)))
        marks = [self._apply(Symbol(""), []) for _ in kept]
        positions = {mark.value: position for position, mark in enumerate(marks)}
        for _ in range(_CORE_ROUNDS):  # A solver that has only the core often finds a smaller one.
            self._work.spend(_WORK_PER_NODE * len(kept))
            api.Z3_solver_reset(context, self._solver)
            for position in kept:
                guarded = api.Z3_mk_implies(context, marks[position], self._clauses[position])
                api.Z3_solver_assert(context, self._solver, guarded)
            if self._check(self._solver, [marks[position] for position in kept]):
                break
            found = api.Z3_solver_get_unsat_core(context, self._solver)
            api.Z3_ast_vector_inc_ref(context, found)
            count, before = api.Z3_ast_vector_size(context, found), len(kept)
            members = [api.Z3_ast_vector_get(context, found, index) for index in range(count)]
            api.Z3_ast_vector_dec_ref(context, found)
            kept = sorted(positions[mark.value] for mark in members)
            if count < 8 or count > 0.9 * before:
                break
        return kept

    def _new_solver(self) -> Ast:
        self._work.spend(_WORK_PER_SOLVER)
        solver = api.Z3_mk_simple_solver(self._context)
        api.Z3_solver_inc_ref(self._context, solver)
        # Without relevancy, every term gets a value of its own.
        settings = {"relevancy": 0, "auto_config": False}
        self._configure(solver, settings | {"random_seed": self._seed, "ctrl_c": False})
        return solver

    def _configure(self, solver: Ast, settings: dict[str, int]) -> None:
        context = self._context
        parameters = api.Z3_mk_params(context)
        api.Z3_params_inc_ref(context, parameters)
        for name, value in settings.items():
            put = api.Z3_params_set_bool if isinstance(value, bool) else api.Z3_params_set_uint
            put(context, parameters, api.Z3_mk_string_symbol(context, name), value)
        api.Z3_solver_set_params(context, solver, parameters)
        api.Z3_params_dec_ref(context, parameters)

    def _check(self, solver: Ast, assumptions: Sequence[Ast], patience: int = 0) -> bool | None:
        work = self._work
        while True:
            left = (work.limit - work.done) * _RESOURCES_PER_WORK if work.limit else _MOST_RESOURCES
            left = patience * _RESOURCES_PER_WORK or left
            self._configure(solver, {"rlimit": min(max(left, 10_000), _MOST_RESOURCES)})
            answer = api.Z3_solver_check_assumptions(self._context, solver, *_counted(assumptions))
            used = self._resources_used(solver)
            work.spend(_WORK_PER_CHECK + (used - self._resources) // _RESOURCES_PER_WORK)
            self._resources = used
            if answer != z3.Z3_L_UNDEF:
                return bool(answer == z3.Z3_L_TRUE)
            if "memory" in api.Z3_solver_get_reason_unknown(self._context, solver):
                raise MemoryError
            if patience:
                return None

    def _resources_used(self, solver: Ast) -> int:
        context = self._context
        table = api.Z3_solver_get_statistics(context, solver)
        api.Z3_stats_inc_ref(context, table)
        used = self._resources
        for row in reversed(range(api.Z3_stats_size(context, table))):
            if api.Z3_stats_get_key(context, table, row) == "rlimit count":
                is_small = api.Z3_stats_is_uint(context, table, row)
                read = api.Z3_stats_get_uint_value if is_small else api.Z3_stats_get_double_value
                used = int(read(context, table, row))
                break
        api.Z3_stats_dec_ref(context, table)
        return used

    def _set_model(self, model: Ast) -> None:
        if model:
            api.Z3_model_inc_ref(self._context, model)
        if self._model:
            api.Z3_model_dec_ref(self._context, self._model)
        self._model = model

    def _meaning(self, value: Ast) -> Hashable:
        """None if the term is not a value."""
        context = self._context
        kind = api.Z3_get_sort_kind(context, api.Z3_get_sort(context, value))
        if kind == z3.Z3_BOOL_SORT:
            return {z3.Z3_L_TRUE: True, z3.Z3_L_FALSE: False}.get(
                api.Z3_get_bool_value(context, value)
            )
        if kind == z3.Z3_UNINTERPRETED_SORT:
            return len(self._values) + 1
        if api.Z3_is_numeral_ast(context, value):
            return numeral_value(api.Z3_get_numeral_string(context, value))
        return None

    def _node(self, expression: Expr) -> Ast:
        if (node := self._nodes.get(expression)) is None:
            self._work.spend(_WORK_PER_NODE)
            node = self._nodes[expression] = self._translated(expression)
        return node

    def _translated(self, expression: Expr) -> Ast:
        context, head, args = self._context, expression.head, expression.args
        if head is NOT:
            return api.Z3_mk_not(context, self._node(args[0]))
        if head is EQUAL:
            return api.Z3_mk_eq(context, self._node(args[0]), self._node(args[1]))
        if head.name in COMPARISONS:
            polynomial, strict = self._arithmetic.rules.bound(expression)
            scale = lcm(*(each.denominator for each in polynomial.values()))
            polynomial = {monomial: each * scale for monomial, each in polynomial.items()}
            sort = self._arithmetic.sort_of([polynomial])
            limit = self._numeral(-polynomial.pop((), 0), sort)
            compare = api.Z3_mk_gt if strict else api.Z3_mk_ge
            return compare(context, self._sum(polynomial, sort), limit)
        if head.sort in NUMBER_SORTS and not self._arithmetic.is_unknown(expression):
            return self._sum(self._arithmetic.polynomials.of(expression), head.sort)
        return self._apply(head, [self._node(argument) for argument in args])

    def _sum(self, polynomial: Polynomial, sort: str) -> Ast:
        context, summands = self._context, []
        self._work.spend(_WORK_PER_NODE * len(polynomial))
        for monomial, coefficient in sorted(polynomial.items()):
            node = self._monomial(monomial) if monomial else self._numeral(coefficient, sort)
            if monomial and sort != INTEGER and self._arithmetic.polynomials.is_integer(monomial):
                node = api.Z3_mk_int2real(context, node)
            if monomial and coefficient != 1:
                node = api.Z3_mk_mul(context, *_counted([self._numeral(coefficient, sort), node]))
            summands.append(node)
        if len(summands) > 1:
            return api.Z3_mk_add(context, *_counted(summands))
        return summands[0] if summands else self._numeral(0, sort)

    def _monomial(self, monomial: Monomial) -> Ast:
        if len(monomial) == 1:
            return self._node(self._arithmetic.polynomials.unknowns[monomial[0]])
        if monomial not in self._nodes:
            sort = self._arithmetic.sort_of([{monomial: 1}])
            self._nodes[monomial] = self._apply(Symbol("", (), sort), [])
        return self._nodes[monomial]

    def _numeral(self, value: Number, sort: str) -> Ast:
        if (value, sort) not in self._numerals:
            text = digits(value)
            self._numerals[value, sort] = api.Z3_mk_numeral(self._context, text, self._sort(sort))
        return self._numerals[value, sort]

    def _apply(self, symbol: Symbol, arguments: Sequence[Ast]) -> Ast:
        context = self._context
        if symbol not in self._functions:
            domain = _counted([self._sort(sort) for sort in symbol.argument_sorts], z3.Sort)
            name = api.Z3_mk_int_symbol(context, len(self._functions))
            self._functions[symbol] = api.Z3_mk_func_decl(
                context, name, *domain, self._sort(symbol.sort)
            )
        return api.Z3_mk_app(context, self._functions[symbol], *_counted(arguments))

    def _sort(self, name: str) -> Ast:
        if name not in self._sorts:
            context = self._context
            if name == BOOLEAN:
                sort = api.Z3_mk_bool_sort(context)
            elif name in NUMBER_SORTS:
                sort = (api.Z3_mk_int_sort if name == INTEGER else api.Z3_mk_real_sort)(context)
            else:
                symbol = api.Z3_mk_string_symbol(context, f"sort{len(self._sorts)}")
                sort = api.Z3_mk_uninterpreted_sort(context, symbol)
            self._sorts[name] = sort
        return self._sorts[name]


def _counted(items: Sequence[Ast], kind: Any = z3.Ast) -> tuple[int, "ctypes.Array[Any]"]:
    return len(items), (kind * len(items))(*items)
