"""A random problem has a model of a size exactly if its clauses have one, under any options."""

import functools
import itertools
import random
from collections import Counter

from pysat.formula import IDPool
from pysat.solvers import Solver

from hammer.checker import logic
from hammer.proofs.premises import ProblemPremises
from hammer.reading import read_text

PROBLEMS = 150


class Grounding:
    """Formulas on a domain of one size, as propositional gates."""

    def __init__(self, size):
        self.domain = range(size)
        self.pool, self.solver = IDPool(), Solver()
        self.gate = functools.cache(self.gate)
        self.cell = functools.cache(self.cell)

    def gate(self, inputs):
        output = self.pool.id(("and", inputs))
        self.solver.append_formula([[-output, each] for each in inputs])
        self.solver.add_clause([output, *(-each for each in inputs)])
        return output

    def all(self, inputs):
        return self.gate(frozenset(inputs))

    def any(self, inputs):
        return -self.all(-each for each in inputs)

    def cell(self, function, point):
        values = [self.pool.id((function, point, value)) for value in self.domain]
        self.solver.add_clause(values)
        self.solver.append_formula([[-a, -b] for a, b in itertools.combinations(values, 2)])
        return values

    def points(self, terms, scope):
        """Each tuple of elements, with the condition that the terms have these values."""
        values = [self.term(term, scope) for term in terms]
        for point in itertools.product(self.domain, repeat=len(terms)):
            conditions = [each[at] for each, at in zip(values, point, strict=True)]
            if self.any([]) not in conditions:
                yield point, conditions

    def term(self, term, scope):
        if term.is_variable:
            return [self.all([]) if scope[term] == v else self.any([]) for v in self.domain]
        cases = [(self.cell(term.head, at), when) for at, when in self.points(term.args, scope)]
        return [self.any(self.all([cell[v], *when]) for cell, when in cases) for v in self.domain]

    def formula(self, formula, scope):
        head, arguments = formula.head, formula.args
        if head in logic.QUANTIFIERS:
            cases = [self.formula(arguments[1], {**scope, arguments[0]: v}) for v in self.domain]
            return self.all(cases) if head is logic.FORALL else self.any(cases)
        if head is logic.EQUAL:
            points = self.points(arguments, scope)
            return self.any(self.all(when) for (a, b), when in points if a == b)
        if head not in (*logic.CONNECTIVES, logic.TRUE, logic.FALSE):
            points = self.points(arguments, scope)
            return self.any(self.all([self.pool.id((head, at)), *when]) for at, when in points)
        parts = [self.formula(argument, scope) for argument in arguments]
        if head is logic.IMPLIES:
            return self.any([-parts[0], parts[1]])
        if head is logic.IFF:
            return self.any([self.all(parts), -self.any(parts)])
        if head is logic.NOT:
            return -parts[0]
        return self.all(parts) if head in (logic.AND, logic.TRUE) else self.any(parts)


def has_model(text, size):
    problem, grounding = read_text(text), Grounding(size)
    premises = ProblemPremises(problem, logic.Bank())
    gates = [grounding.formula(premises[index].formula, {}) for index in range(len(problem))]
    goals = problem.conjectures()
    facts = [gate for index, gate in enumerate(gates) if index not in goals]
    if goals:
        facts.append(-grounding.all(gates[index] for index in goals))
    return grounding.solver.solve(facts)


class Writer:
    def __init__(self, seed):
        self.chance = random.Random(seed)

    def term(self, variables, depth=1):
        if depth and self.chance.random() < 0.35:
            return f"{self.chance.choice('fg')}({self.term(variables, depth - 1)})"
        return self.chance.choice([*variables, *variables, "a", "b"])

    def formula(self, variables, depth):
        choose = self.chance.choice
        if not depth:
            x, y = self.term(variables), self.term(variables)
            atoms = [f"p({x})", f"q({x})", f"r({x},{y})", f"{x} = {y}", f"{x} != {y}", "s"]
            return choose(atoms * 4 + ["$true", "$false"])
        kind = choose(["~", "&", "&", "|", "=>", "<=>", "<~>", "!", "!", "?"])
        if kind == "~":
            return f"~({self.formula(variables, depth - 1)})"
        if kind in "!?":
            bound = choose("XYZ")
            return f"{kind}[{bound}]: ({self.formula([*variables, bound], depth - 1)})"
        parts = (self.formula(variables, self.chance.randrange(depth)) for _ in range(2))
        return f" {kind} ".join(f"({part})" for part in parts)

    def definition(self):
        head = self.chance.choice(["p(X)", "q(X)", "f(X)", "g(X)", "a"])
        if head[0] in "pq":
            return f"![X]: ({head} <=> ({self.formula(['X'], 2)}))"
        sides = self.chance.sample([head, self.term(["X"], 2)], 2)
        return "![X]: " + " = ".join(sides)

    def problem(self):
        draw = self.chance.randint
        rows = [("axiom", self.definition()) for _ in range(draw(0, 3))]
        rows += [("axiom", self.formula([], 5)) for _ in range(draw(1, 3))]
        rows += [("conjecture", self.formula([], 4)) for _ in range(draw(0, 2))]
        return "".join(f"fof(f{n}, {role}, {text}).\n" for n, (role, text) in enumerate(rows))

    def options(self):
        flags = ("miniscoping", "remove_unused", "unfold_definitions")
        options = {name: self.chance.random() < 0.6 for name in flags}
        return {**options, "naming_threshold": self.chance.choice([2, 4, 24])}


def test_clausifying_preserves_satisfiability_on_small_domains(clausify):
    seen = Counter()
    for seed in range(PROBLEMS):
        writer = Writer(seed)
        text, options = writer.problem(), writer.options()
        clauses = clausify(text, **options)
        assert clauses.complete
        cnf = "".join(f"cnf(c, axiom, {clauses.text(i)}).\n" for i in range(len(clauses)))
        for size in (1, 2):
            expected = has_model(text, size)
            assert has_model(cnf, size) == expected, (size, options, text, cnf)
            seen[size, expected] += 1
        seen["unfolded"] += clauses.unfolding is not None
        seen.update({clauses.symbol(index)[2] for index in range(clauses.symbol_count)})
    assert len(seen) == 8 and min(seen.values()) > PROBLEMS / 15, seen
