"""Seeded random arithmetic, judged by brute force and by Z3. Nothing false may be proved.

The meanings below are written from TPTP's definitions, and share no code with the checker.
HAMMER_FIRST_SEED and HAMMER_RANDOM_PROBLEMS give a longer hunt.
"""

import math
import operator
import os
import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
import z3

from hammer.checker.lemmas import SCHEMAS, Lemmas
from hammer.checker.logic import NOT, Bank
from hammer.proofs.verify import verify
from hammer.reading import read_text
from hammer.search.prove import prove
from hammer.search.request import Request
from hammer.strategies.strategy import (
    ARITHMETIC_OPTIONS,
    INSTANTIATION_OPTIONS,
    OPTIONS,
    Queue,
    Strategy,
)

FIRST_SEED = int(os.environ.get("HAMMER_FIRST_SEED", "0"))
PROBLEMS = int(os.environ.get("HAMMER_RANDOM_PROBLEMS", "12"))
SORTS = ("$int", "$rat", "$real")
BIG = 2**64 + 1
BY_ZERO = 5  # One of the values that a division by zero may have.

ROUNDINGS = {
    "e": lambda x, y: math.floor(x / y) if y > 0 else math.ceil(x / y),
    "t": lambda x, y: math.trunc(x / y),
    "f": lambda x, y: math.floor(x / y),
}
COMPARISONS = {
    "$less": operator.lt,
    "$lesseq": operator.le,
    "$greater": operator.gt,
    "$greatereq": operator.ge,
}
UNARY = {
    "$uminus": operator.neg,
    "$abs": abs,
    "$floor": math.floor,
    "$ceiling": math.ceil,
    "$truncate": math.trunc,
    "$round": round,
}
BINARY = {"$sum": operator.add, "$difference": operator.sub, "$product": operator.mul}
for letter, whole in ROUNDINGS.items():
    BINARY[f"$quotient_{letter}"] = lambda x, y, q=whole: q(x, y) if y else BY_ZERO
    BINARY[f"$remainder_{letter}"] = lambda x, y, q=whole: x - y * q(x, y) if y else BY_ZERO
MEANINGS = {
    **COMPARISONS,
    **UNARY,
    **BINARY,
    "$quotient": lambda x, y: x / y if y else BY_ZERO,
    "$to_int": math.floor,
    "$to_rat": operator.pos,
    "$to_real": operator.pos,
    "$is_int": lambda x: x.denominator == 1,
    "$is_rat": lambda x: True,
    "=": operator.eq,
    "~": operator.not_,
    "|": lambda *parts: any(parts),
}


def apply(name, *values):
    return Fraction(MEANINGS[name](*values))


def value_of(expression, values):
    if expression in values or not expression.args:
        return values[expression] if expression in values else Fraction(expression.head.name)
    return apply(expression.head.name, *(value_of(each, values) for each in expression.args))


def samples(sort):
    whole = [Fraction(each) for each in (-BIG, -7, -2, -1, 0, 1, 2, 3)]
    return whole + [Fraction(each, 4) for each in (-10, -6, -1, 2, 7, 10) if sort != "$int"]


def numeral(value, sort):
    if sort == "$real" and value.denominator != 1:
        return f"$quotient({value.numerator}.0,{value.denominator}.0)"
    return f"{value.numerator}{ {'$int': '', '$real': '.0'}.get(sort, f'/{value.denominator}') }"


def proves(goal, work=150_000, declarations="", is_false=False, **options):
    problem = read_text(f"{declarations}tff(goal,conjecture,{goal}).")
    strategy = Strategy(
        "hunt", (Queue("clause", 4), Queue("fifo")), {"engine": "instantiation", **options}
    )
    result = prove(problem, Request(time_limit=600, work_limit=work, strategy=strategy))
    assert not result.proved or verify(problem, result.proof).valid, goal
    assert is_false or not result.status.disproved, goal
    return result.proved


def saturation(chance):
    """Options for the engine that the others here do not default to."""
    names = [*sorted(ARITHMETIC_OPTIONS), "ordering", "selection", "splitting", "seed"]
    names += ["lift", "name_terms", "early_rewriting", "refresh_share", "quick_rewriting"]
    names += ["conditional_rewriting", "guard_cutting", "congruence_closure", "joinability"]
    options = {name: chance.choice(OPTIONS[name].samples) for name in names}
    mode = chance.choice(("evaluation", "normal_forms", "normal_forms"))
    return options | {"engine": "saturation", "arithmetic": mode}


@pytest.mark.parametrize("sort", SORTS)
def test_every_axiom_is_true(sort):
    bank = Bank()
    for name in SCHEMAS:
        clause = Lemmas(bank).schema(name, sort)
        variables = bank.free_variables(clause)
        for values in product(samples(sort), repeat=len(variables)):
            assert value_of(clause, dict(zip(variables, values, strict=True))), (name, values)


@pytest.mark.parametrize("sort", ["$int", "$rat"])
def test_literals_that_farkas_refutes_have_no_solution(sort):
    bank, chance, refuted = Bank(), random.Random(FIRST_SEED), 0
    lemmas, x = Lemmas(bank), bank.make(bank.symbol("x", (), sort))
    points = [Fraction(n, 1 if sort == "$int" else 12) for n in range(-40, 41)]

    def number(most):
        return bank.make(bank.symbol(numeral(chance.randint(-most, most), sort), (), sort))

    def literal():
        sides = [lemmas.apply("$product", number(3), x), number(3)]
        atom = lemmas.apply(chance.choice(list(COMPARISONS)), *chance.sample(sides, 2))
        return chance.choice((atom, bank.make(NOT, atom)))

    for _ in range(15 * PROBLEMS):
        literals = [literal(), literal()]
        if any(lemmas.refutes(literals, factors) for factors in product(range(4), repeat=2)):
            refuted += 1
            assert not any(all(value_of(each, {x: at}) for each in literals) for at in points)
    assert refuted > PROBLEMS


@pytest.mark.parametrize("sort", SORTS)
def test_each_operation_has_its_value_and_none_at_a_zero_divisor(sort):
    chance = random.Random(FIRST_SEED)
    right, wrong = [], []
    for name in (*UNARY, *BINARY, *["$quotient"] * (sort != "$int")):
        operands = chance.choices(samples(sort), k=1) + [
            chance.choice([x for x in samples(sort) if x])
        ] * (name not in UNARY)
        term = f"{name}({','.join(numeral(each, sort) for each in operands)})"
        right.append(f"({term} = {numeral(apply(name, *operands), sort)})")
        wrong.append(f"({term} != {numeral(apply(name, *operands), sort)})")
        if "quotient" in name or "remainder" in name:
            zero, seven = numeral(0, sort), numeral(7, sort)
            wrong.append(f"({name}({seven},{zero}) != {numeral(BY_ZERO, sort)})")
    assert proves(" & ".join(right), 3_000_000)
    assert not proves(" | ".join(wrong))


class Writer:
    """Writes a formula as TPTP text, with a function that gives its value."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.sort = self.chance.choice(SORTS)

    def term(self, scope, depth):
        chance = self.chance
        if not depth or chance.random() < 0.3:
            if scope and chance.random() < 0.6:
                name = chance.choice(scope)
                cast = name if self.sort == "$int" else f"$to_{self.sort[1:]}({name})"
                return cast, lambda values: values[name]
            value = chance.choice(samples(self.sort))
            return numeral(value, self.sort), lambda _: value
        name = chance.choice([*UNARY, *BINARY, *["$sum", "$difference", "$product"] * 2])
        return self.applied(
            name, [self.term(scope, depth - 1) for _ in range(1 + (name in BINARY))]
        )

    def applied(self, name, parts):
        texts = [text for text, _ in parts]
        text = f"({f' {name} '.join(texts)})" if name in "=|" else f"{name}({','.join(texts)})"
        return text, lambda values: apply(name, *(value(values) for _, value in parts))

    def formula(self, scope, depth):
        kind = self.chance.choice("!?!?|~" if depth else "<")
        if kind == "<":
            name = self.chance.choice([*COMPARISONS, "="])
            return self.applied(name, [self.term(scope, 2), self.term(scope, 1)])
        if kind in "|~":
            parts = [self.formula(scope, depth - 1) for _ in range(1 + (kind == "|"))]
            return self.applied(kind, parts)
        name, least = f"N{len(scope)}", self.chance.choice((-2, -1, BIG))
        text, value = self.formula([*scope, name], depth - 1)
        guard = f"($lesseq({least},{name}) & $less({name},{least + 3}))"
        combine = all if kind == "!" else any
        return (
            f"({kind} [{name}: $int] : ({guard} {'=>' if kind == '!' else '&'} {text}))",
            lambda values: combine(value({**values, name: Fraction(least + n)}) for n in range(3)),
        )


def test_only_what_brute_force_finds_true_is_proved():
    proved = 0
    for seed in range(FIRST_SEED, FIRST_SEED + PROBLEMS):
        writer = Writer(seed)
        text, value = writer.formula([], 2)
        options = {x: writer.chance.choice(y.samples) for x, y in INSTANTIATION_OPTIONS.items()}
        true, false = (text, f"~ {text}") if value({}) else (f"~ {text}", text)
        assert not proves(false, 40_000, **options), (seed, false)
        proved += proves(true, **options)
    assert proved > 0.6 * PROBLEMS


def test_saturation_proves_only_what_brute_force_finds_true():
    proved = 0
    for seed in range(FIRST_SEED, FIRST_SEED + 2 * PROBLEMS):
        writer = Writer(seed)
        (text, value), options = writer.formula([], seed % 3), saturation(writer.chance)
        true, false = (text, f"~ {text}") if value({}) else (f"~ {text}", text)
        assert not proves(false, 10_000, is_false=True, **options), (seed, false)
        proved += proves(true, 10_000, **options)
    assert proved > 0.5 * PROBLEMS


def linear_problem(chance):
    """Ground clauses over unbounded unknowns and a function, for us and for Z3."""
    sort, make = chance.choice((("$int", z3.Int), ("$real", z3.Real)))
    terms = [(name, make(name)) for name in "abc"]
    function = z3.Function("f", terms[0][1].sort(), terms[0][1].sort())

    def term():
        (first, x), (second, y) = chance.choices(terms, k=2)
        m, n, k = (chance.choice((-3, -2, -1, 0, 1, 1, 2, 4, 6)) for _ in range(3))
        scaled = [f"$product({numeral(a, sort)},{b})" for a, b in ((m, first), (n, second))]
        return f"$sum($sum({scaled[0]},{scaled[1]}),{numeral(k, sort)})", m * x + n * y + k

    terms += [(f"f({text})", function(value)) for text, value in (*terms[:2], term())]

    def literal():
        (first, x), (second, y) = term(), chance.choice(terms)
        name = chance.choice([*COMPARISONS, "=", "=", "!="])
        if name in COMPARISONS:
            return f"{name}({first},{second})", COMPARISONS[name](x, y)
        return f"({first} {name} {second})", x == y if name == "=" else x != y

    clauses = [[literal() for _ in range(chance.choice((1, 1, 2)))] for _ in range(9)]
    solver = z3.Solver()
    solver.add(*(z3.Or(*(value for _, value in clause)) for clause in clauses))
    text = " & ".join(f"({' | '.join(text for text, _ in clause)})" for clause in clauses)
    types = [f"{name}: {sort}" for name in "abc"] + [f"f: {sort} > {sort}"]
    return "".join(f"tff(d,type,{each})." for each in types), f"~ ({text})", solver.check()


def test_ground_linear_problems_are_proved_just_if_z3_refutes_them():
    answers = Counter()
    for seed in range(FIRST_SEED, FIRST_SEED + 2 * PROBLEMS):
        declarations, goal, answer = linear_problem(random.Random(seed))
        answers[str(answer)] += 1
        assert proves(goal, 3_000_000, declarations) == (answer == z3.unsat), (seed, goal)
    assert answers["sat"] and answers["unsat"]


def test_saturation_proves_no_linear_problem_that_z3_satisfies():
    proved = 0
    for seed in range(FIRST_SEED, FIRST_SEED + 2 * PROBLEMS):
        chance = random.Random(seed)
        declarations, goal, answer = linear_problem(chance)
        if proves(goal, 20_000, declarations, **saturation(chance)):
            assert answer == z3.unsat, (seed, goal)
            proved += 1
    assert proved
