"""Random first-order problems that are true in random tables, which this file evaluates itself.

The finder must find a model of each, so it loses none to sort inference or symmetry breaking. The
checker must agree with this file on the tables, and on those tables with one entry changed.
Set HAMMER_RANDOM_PROBLEMS to hunt for longer.
"""

import operator
import os
import random
from collections import Counter
from itertools import product

import hammer
from hammer.reading import read_text
from hammer.search.prove import prove
from hammer.search.request import Request

PROBLEMS = int(os.environ.get("HAMMER_RANDOM_PROBLEMS", "30"))
FIRST_SEED = int(os.environ.get("HAMMER_FIRST_SEED", "0"))
CONNECTIVES = {"&": operator.and_, "|": operator.or_, "=>": operator.le, "<=>": operator.eq}
BOOL = "$o"


class World:
    """A term is its text, and a function from the values of its variables to its own."""

    def __init__(self, seed):
        chance = self.chance = random.Random(seed)
        self.sizes = {sort: chance.randint(1, 4) for sort in chance.choice(["s", "st"])}
        sorts = list(self.sizes)
        self.types = {
            f"{sort}{n}": ([], sort) for sort in sorts for n in range(chance.randint(1, 3))
        }
        for n in range(3):
            self.types[f"f{n}"] = (
                chance.choices(sorts, k=chance.randint(1, 2)),
                chance.choice(sorts),
            )
            self.types[f"p{n}"] = chance.choices(sorts, k=chance.randint(0, 3)), BOOL
        self.tables = {
            name: {key: chance.randrange(self.size(result)) for key in self.keys(arguments)}
            for name, (arguments, result) in self.types.items()
        }
        self.premises = [self.with_value(True) for _ in range(chance.randint(3, 14))]
        self.premises += [self.size_bound(sort) for sort in sorts if chance.random() < 0.4]
        self.goal = self.with_value(False)

    def size(self, sort):
        return self.sizes.get(sort, 2)

    def keys(self, sorts):
        return product(*(range(self.size(sort)) for sort in sorts))

    def term(self, sort, scope, depth):
        variables = [name for name in scope if scope[name] == sort]
        if variables and self.chance.random() < 0.65:
            name = self.chance.choice(variables)
            return name, operator.itemgetter(name)
        heads = [
            x for x, (xs, result) in self.types.items() if result == sort and (depth or not xs)
        ]
        head = self.chance.choice(heads)
        parts = [self.term(each, scope, depth - 1) for each in self.types[head][0]]
        text = f"{head}({','.join(text for text, _ in parts)})" if parts else head
        return text, lambda at: self.tables[head][tuple(value(at) for _, value in parts)]

    def formula(self, scope, depth):
        kind = self.chance.choice(["~", "!", "!", "?", "|", *CONNECTIVES]) if depth else "atom"
        sort = self.chance.choice(list(self.sizes))
        if kind == "atom" and self.chance.random() < 0.5:
            return self.term(BOOL, scope, 2)
        if kind == "~":
            text, value = self.formula(scope, depth - 1)
            return f"~ {text}", lambda at: not value(at)
        if kind in "!?":
            name, join = f"X{len(scope)}", all if kind == "!" else any
            text, value = self.formula(scope | {name: sort}, depth - 1)
            elements = range(self.size(sort))
            return (
                f"({kind} [{name}: {sort}] : {text})",
                lambda at: join(value(at | {name: x}) for x in elements),
            )
        (left, first), (right, second) = (
            self.term(sort, scope, 2)
            if kind == "atom"
            else self.formula(scope, self.chance.randrange(depth))
            for _ in range(2)
        )
        sign, join = ("=", operator.eq) if kind == "atom" else (kind, CONNECTIVES[kind])
        return f"({left} {sign} {right})", lambda at: join(first(at), second(at))

    def with_value(self, wanted):
        text, value = self.formula({}, 6)
        return (text, value) if value({}) == wanted else (f"~ {text}", lambda at: not value(at))

    def size_bound(self, sort):
        """That the sort has exactly its size, which makes it anything but monotonic."""
        names = [f"E{n}" for n in range(self.size(sort))]
        parts = [f"{x} != {y}" for at, x in enumerate(names) for y in names[:at]]
        parts.append(f"! [X: {sort}] : ({' | '.join(f'X = {name}' for name in names)})")
        bindings = ",".join(f"{name}: {sort}" for name in names)
        return f"? [{bindings}] : ({' & '.join(parts)})", lambda _: True

    def problem(self):
        lines = [f"tff(d, type, {sort}: $tType)." for sort in self.sizes]
        for name, (arguments, result) in self.types.items():
            domain = f"({' * '.join(arguments)}) > " if arguments else ""
            lines.append(f"tff(d, type, {name}: {domain}{result}).")
        lines += [f"tff(a{n}, axiom, {text})." for n, (text, _) in enumerate(self.premises)]
        return "\n".join([*lines, f"tff(goal, conjecture, {self.goal[0]})."])

    def interpretation(self):
        lines, parts = [], []
        for sort, size in self.sizes.items():
            lines += [f"tff(d, type, e{sort}{n}: {sort})." for n in range(size)]
            parts.append(f"! [X: {sort}] : ({' | '.join(f'X = e{sort}{n}' for n in range(size))})")
        for name, (arguments, result) in self.types.items():
            for key, value in self.tables[name].items():
                elements = ",".join(f"e{sort}{n}" for sort, n in zip(arguments, key, strict=True))
                left = f"{name}({elements})" if key else name
                atom = left if value else f"~ {left}"
                parts.append(atom if result == BOOL else f"{left} = e{result}{value}")
        return "\n".join([*lines, f"tff(m, interpretation, {' & '.join(parts)})."])

    def is_countermodel(self):
        return all(value({}) for _, value in self.premises) and not self.goal[1]({})


def test_the_finder_loses_no_small_model():
    request = Request(strategy="finder", time_limit=600, work_limit=20_000_000)
    for seed in range(FIRST_SEED, FIRST_SEED + PROBLEMS):
        text = World(seed).problem()
        result = prove(read_text(text), request)
        assert (result.status, result.checked) == ("CounterSatisfiable", True), (seed, text)


def test_a_changed_entry_is_refused_just_if_it_falsifies_a_formula():
    verdicts = Counter()
    for seed in range(FIRST_SEED, FIRST_SEED + PROBLEMS):
        world = World(seed)
        for _ in range(3):
            verdict = hammer.check(world.problem(), world.interpretation())
            assert verdict.valid == world.is_countermodel(), (seed, verdict.message)
            verdicts[verdict.valid] += 1
            name = world.chance.choice(list(world.tables))
            key = world.chance.choice(list(world.tables[name]))
            size = world.size(world.types[name][1])
            world.tables[name][key] = (world.tables[name][key] + 1) % size
    assert min(verdicts[True], verdicts[False]) > PROBLEMS // 5, verdicts
