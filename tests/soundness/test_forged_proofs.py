"""Whatever hints the rules accept, their results are true in every small model of their parents."""

import contextlib
import itertools
import random

import pytest

from hammer.checker import logic
from hammer.checker.clauses import follow, literals_of
from hammer.checker.formulas import extract_clause, move_quantifier
from hammer.checker.logic import AND, EQUAL, EXISTS, FORALL, IFF, IMPLIES, NOT, OR, Bank, Invalid
from hammer.checker.steps import (
    Bind,
    Branch,
    DistinctObjects,
    Instantiate,
    Pair,
    Reflexivity,
    Resolve,
    Rewrite,
    RewriteAssuming,
    RewriteNext,
    Step,
    Use,
)

DOMAIN = (0, 1)


class World:
    """Random expressions, and one random model."""

    def __init__(self, seed):
        self.random, self.bank = random.Random(seed), Bank()
        self.variables = [self.bank.variable(name, "$i") for name in ("X", "X_", "Y")]
        self.tables = {}

    def apply(self, name, sort, *args):
        return self.bank.make(self.bank.symbol(name, ["$i"] * len(args), sort), *args)

    def term(self):
        if self.random.random() < 0.2:
            return self.apply("f", "$i", self.term())
        return self.random.choice([*self.variables, self.apply("a", "$i")])

    def atom(self):
        if self.random.random() < 0.5:
            return self.bank.make(EQUAL, self.term(), self.term())
        return self.apply("p", "$o", self.term())

    def clause(self):
        atoms = [self.atom() for _ in range(self.random.randint(1, 3))]
        return self.bank.join(OR, [self.random.choice([x, self.bank.make(NOT, x)]) for x in atoms])

    def formula(self, depth):
        make, choice = self.bank.make, self.random.choice
        if depth == 0:
            distinct = make(logic.DISTINCT, self.term(), self.term(), self.term())
            return choice([self.atom()] * 6 + [distinct, make(logic.TRUE), make(logic.FALSE)])
        head = choice([NOT, AND, OR, IMPLIES, IFF, FORALL, EXISTS])
        if head in logic.QUANTIFIERS:
            return make(head, choice(self.variables), self.formula(depth - 1))
        count = 1 if head is NOT else choice([2, 3]) if head in (AND, OR) else 2
        return make(head, *[self.formula(self.random.randrange(depth)) for _ in range(count)])

    def substitution(self):
        return {x: self.term() for x in self.variables if self.random.random() < 0.4}

    def value(self, node, values):
        head = node.head
        if node.is_variable:
            return values[node]
        if head in logic.QUANTIFIERS:
            cases = (self.value(node.args[1], {**values, node.args[0]: x}) for x in DOMAIN)
            return all(cases) if head is FORALL else any(cases)
        args = tuple(self.value(argument, values) for argument in node.args)
        if head in (EQUAL, IFF, logic.DISTINCT):
            return len(set(args)) == (len(args) if head is logic.DISTINCT else 1)
        if head in (AND, logic.TRUE):
            return all(args)
        if head in (OR, logic.FALSE):
            return any(args)
        if head in (NOT, IMPLIES):
            return not args[0] or any(args[1:])
        return self.tables.setdefault((head, args), self.random.choice(DOMAIN))

    def valuations(self):
        for values in itertools.product(DOMAIN, repeat=len(self.variables)):
            yield dict(zip(self.variables, values, strict=True))

    def holds(self, formula):
        return all(self.value(formula, values) for values in self.valuations())

    def fact(self, draw):
        while not self.holds(formula := draw()):
            pass
        return Step("fact", formula, DistinctObjects())


def test_substitution_commutes_with_evaluation():
    for seed in range(300):
        world = World(seed)
        formula, substitution = world.formula(4), world.substitution()
        instance = world.bank.substitute(formula, substitution)
        for values in world.valuations():
            images = {x: world.value(term, values) for x, term in substitution.items()}
            assert world.value(instance, values) == world.value(formula, values | images), seed


def test_moving_a_quantifier_gives_an_equivalent_formula():
    moves = 0
    for seed in range(1000):
        world = World(seed)
        quantifier = world.random.choice([FORALL, EXISTS])
        formula = world.bank.make(quantifier, world.variables[0], world.formula(2))
        with contextlib.suppress(Invalid):
            moved = move_quantifier(world.bank, formula, ())
            moves += 1
            for values in world.valuations():
                assert world.value(moved, values) == world.value(formula, values), seed
    assert moves > 500


def draw_choice(world, formula):
    pick = world.random.choice
    part = pick([x for x in logic.parts([formula]) if x.head.sort == "$o"])
    sides = pick([(part, world.formula(1)), (world.formula(1), part)])
    axiom = world.bank.make(pick([IMPLIES, IFF]), *sides)
    choices = [Branch(0), Branch(1), Pair(0, 2), Bind(pick(world.variables), world.term())]
    if world.holds(axiom):
        choices += [Use(Step("axiom", axiom, DistinctObjects()), {})] * 3
    return pick(choices)


def test_clause_extraction_ends_in_a_consequence():
    accepted = 0
    for seed in range(300):
        world = World(seed)
        formula = world.fact(lambda world=world: world.formula(3)).formula
        for _ in range(10):
            choices = [draw_choice(world, formula) for _ in range(world.random.randint(1, 2))]
            with contextlib.suppress(Invalid):
                assert world.holds(
                    world.bank.join(OR, extract_clause(world.bank, formula, choices))
                ), seed
                accepted += 1
    assert accepted > 200


def draw_link(world, parent):
    pick = world.random.choice
    k, i = world.random.randrange(len(literals_of(parent.formula))), pick([0, 0, 1])
    path = pick([(0,), (1,), (0, 0)])
    return pick(
        [
            Resolve(parent, world.substitution(), k),
            Rewrite(parent, world.substitution(), k, pick([False, True]), i, path),
            Rewrite(parent, world.substitution(), k, pick([False, True]), i, path),
            RewriteAssuming(world.term(), i, path),
            Reflexivity(),
        ]
    )


def test_a_chain_ends_in_a_consequence():
    accepted = 0
    for seed in range(200):
        world = World(seed)
        first, second = world.fact(world.clause), world.fact(world.clause)
        for _ in range(20):
            links = [Instantiate(first, world.substitution()), draw_link(world, second)]
            with contextlib.suppress(Invalid):
                assert world.holds(world.bank.join(OR, follow(world.bank, links))), seed
                accepted += 1
    assert accepted > 1000


def test_a_resolution_keeps_what_a_later_one_brings_back():
    world = World(0)
    make, p, q = world.bank.make, world.apply("p", "$o"), world.apply("q", "$o")

    def given(*literals):
        return Step("given", world.bank.join(OR, literals), DistinctObjects())

    first, second = given(make(logic.NOT, p)), given(make(logic.NOT, q), p)
    links = [Instantiate(given(p, q), {}), Resolve(first, {}, 0), Resolve(second, {}, 0)]
    assert follow(world.bank, links) == [p]
    assert follow(world.bank, [*links, Resolve(first, {}, 0)]) == []


def test_rewrites_at_relative_positions_end_in_a_consequence():
    accepted = 0
    for seed in range(300):
        world = World(seed)
        pick = world.random.choice
        first, second = world.fact(world.clause), world.fact(world.clause)
        for _ in range(40):
            links = [Instantiate(first, world.substitution())]
            for up in (0, pick([0, 1, 1, 2])):
                path = pick([(0,), (1,), (0, 0), (0,) * (1 - bool(up))])
                links.append(RewriteNext(second, 0, pick([False, True]), pick([0, 0, 1]), up, path))
            with contextlib.suppress(Invalid):
                assert world.holds(world.bank.join(OR, follow(world.bank, links))), seed
                accepted += 1
    assert accepted > 100


def test_work_on_a_huge_shared_term_follows_its_shared_size():
    world = World(0)
    variable, constant = world.variables[0], world.apply("a", "$i")
    general, ground = variable, constant
    for _ in range(5000):
        general, ground = (world.apply("g", "$i", x, x) for x in (general, ground))
    assert world.bank.substitute(general, {variable: constant}) is ground


def test_clause_extraction_from_a_huge_shared_formula_can_be_stopped():
    world = World(0)
    formula = world.atom()
    for _ in range(100):
        formula = world.bank.make(OR, formula, formula)
    polls = iter(range(1000))
    world.bank.poll = lambda: next(polls)
    with pytest.raises(StopIteration):
        extract_clause(world.bank, formula, [])
