"""Runs the engine's rules on clauses written in TPTP.

Results equal expected texts up to the names of variables, the order of literals and the sides of
equations. A premise that starts with `goal: ` is a negated conjecture.

Terms are compared by KBO, with every symbol of weight 1 and the precedence a < b < ... < z. No
literal is selected unless a test sets `selection`, so the maximal ones are eligible.
"""

import itertools
import math
import re

import pytest

from hammer import _prover
from hammer.reading import read_text
from hammer.search.prove import prove
from hammer.search.request import Request
from hammer.strategies.strategy import Queue, Strategy

OPTIONS = {"remove_unused": False, "precedence": "late", "selection": "none"}


def canonical(clause):
    """The least of all spellings of the clause."""

    def ways(literal):
        sign = "!=" if "!=" in literal else "="
        return {literal, sign.join(reversed(literal.split(sign)))}

    def renamed(text):
        names = {}
        return re.sub(r"\b[A-Z]\w*", lambda name: names.setdefault(name[0], f"X{len(names)}"), text)

    clause = re.sub(r"_\d+", "", clause)  # The translation numbers its symbols.
    orders = itertools.permutations(clause.replace(" ", "").split("|"))
    spellings = (each for order in orders for each in itertools.product(*map(ways, order)))
    return min(renamed(" | ".join(literals)) for literals in spellings)


class Clause:
    def __init__(self, text):
        self.text = text

    def __eq__(self, other):
        return isinstance(other, str) and canonical(self.text) == canonical(other)

    def __repr__(self):
        return repr(self.text)


class Clauses:
    """A set of clauses. It equals a list of texts."""

    def __init__(self, texts):
        self.texts = sorted(set(map(canonical, texts)))

    def __eq__(self, other):
        return self.texts == Clauses(other).texts

    def __repr__(self):
        return repr(self.texts)


def statement(premise, language):
    role = "negated_conjecture" if premise.startswith("goal: ") else "axiom"
    if premise.startswith("$distinct("):
        others = "".join(f",z{number}" for number in range(50))
        return f"tff(premise, {role}, {premise[:-1]}{others}))."
    return f"{language}(premise, {role}, {premise.removeprefix('goal: ')})."


def precedence(text):
    """Clauses that mention the symbols in alphabetical order, which `late` makes the precedence."""
    lines, problem = [], read_text(text)
    if problem.has_arithmetic:
        return [f"tff(order, axiom, {each})." for each in ("p(a)", "p(b)", "p(f(c))", "q(g(a))")]
    for name, (sorts, result) in sorted(problem.signature().items()):
        if {*sorts, result} <= {"$i", "$o"}:
            term = f"{name}({','.join('X' * len(sorts))})" if sorts else name
            lines.append(f"cnf(order, axiom, {term if result == '$o' else f'known({term})'}).")
    return lines


class Rules:
    """Some rules under some options. Keywords of a method set further options.

    With `types`, a text of declarations, the premises are read as TFF. A premise that starts with
    `$distinct(` gets enough further constants to be kept as a list.
    """

    def __init__(self, *names, types="", **options):
        self.names, self.types, self.options = names, types, OPTIONS | options
        self.runner = None  # The latest.

    def load(self, premises, **options):
        """Makes a new runner, and returns the indexes of the premises."""
        language = "tff" if self.types else "cnf"
        statements = [statement(premise, language) for premise in premises]
        first = precedence("\n".join([self.types, *statements]))
        problem = read_text("\n".join([self.types, *first, *statements]))
        native = _prover.Options(self.options | options, [])
        control = _prover.Control(math.inf)
        if problem.has_arithmetic:
            everything = range(len(problem))
            problem = _prover.Translation(problem, everything, native, 1 << 30, control).first_order
        clauses = _prover.Clausifier(problem).clauses(native, control)
        assert len(clauses) == len(first) + len(premises), "each premise must be one clause"
        self.runner = _prover.RuleRunner(clauses, native, self.names)
        return range(len(first), len(clauses))

    def generate(self, *premises, **options):
        """All conclusions when each premise is given in turn. Every order must give the same."""
        results = []
        for order in itertools.permutations(range(len(premises))):
            indexes = self.load(premises, **options)
            results.append([text for i in order for text in self.runner.generate(indexes[i])])
            assert Clauses(results[-1]) == results[0], f"the order {order} gives other conclusions"
        return Clauses(results[0])

    def simplify(self, clause, *active, passive=(), inputs=(), given=True, **options):
        """What is left of the clause, or None if it is redundant."""
        index, *others = self.load([clause, *active, *passive, *inputs], **options)
        adders = [self.runner.activate] * len(active) + [self.runner.add_passive] * len(passive)
        for other, add in itertools.zip_longest(others, adders, fillvalue=self.runner.add_input):
            add(other)
        text = self.runner.simplify(index, given)
        return text and Clause(text)

    def find_simplified(self, given, *active, **options):
        """The active clauses that the given clause simplifies."""
        index, *others = self.load([given, *active], **options)
        for other in others:
            self.runner.activate(other)
        return [active[others.index(found)] for found in self.runner.find_simplified(index)]

    def split(self, *clauses, given=False, **options):
        """For each clause, its components by their signed propositions."""
        indexes = self.load(clauses, **options)
        return [{n: Clause(text) for n, text in self.runner.split(i, given)} for i in indexes]


@pytest.fixture(scope="session")
def rules():
    return Rules


@pytest.fixture(scope="session")
def rules_of_proof():
    """Proves a problem, oldest clause first, and gives the names of the checked steps' rules."""

    def run(text, **options):
        strategy = Strategy("oldest", (Queue("fifo"),), options)
        result = prove(read_text(text), Request(time_limit=60, work_limit=10**6, strategy=strategy))
        assert result.proved and result.checked
        return {step.rule for step in result.steps}

    return run


@pytest.fixture(scope="session")
def numeric_rules():
    """Premises have `a` to `c`, `f`, `g`, `p`, `q`, `X` and `Y` over one sort of numbers."""

    class NumericRules(Rules):
        def load(self, premises, **options):
            closed = (f"![X: {self.sort}, Y: {self.sort}]: ({each})" for each in premises)
            return super().load(list(closed), **options)

    def make(*names, sort="$int", **options):
        types = dict.fromkeys("abc", sort) | dict.fromkeys("fg", f"{sort} > {sort}")
        types |= dict.fromkeys("pq", f"{sort} > $o")
        text = "".join(f"tff({name}, type, {name}: {type_})." for name, type_ in types.items())
        made = NumericRules(*names, types=text, **{"miniscoping": False, **options})
        made.sort = sort
        return made

    return make
