"""Random polymorphic and higher-order formulas, evaluated by brute force in a finite model.

The premises are true in the model, so a conjecture that is false in it must never be proved.
`prove` raises if the checker rejects a proof. Set HAMMER_RANDOM_PROBLEMS to hunt for longer.
"""

import functools
import os
import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from hammer.base.result import Status
from hammer.proofs.verify import verify
from hammer.reading import read_text
from hammer.search.prove import prove
from hammer.search.request import Request
from hammer.strategies.catalog import load_strategy
from hammer.strategies.strategy import OPTIONS, TRANSLATION_OPTIONS

PROBLEMS = int(os.environ.get("HAMMER_RANDOM_PROBLEMS", "40"))
FIRST_SEED = int(os.environ.get("HAMMER_FIRST_SEED", "0"))

# A type is a name, or a tuple of a constructor and its arguments.
BOOL, IND, SORT, VAR = "$o", "$i", "s", "A"


def fun(*types):
    return functools.reduce(lambda result, domain: (">", domain, result), reversed(types))


def put(type_, value):
    if isinstance(type_, tuple):
        return (type_[0], *(put(each, value) for each in type_[1:]))
    return value if type_ == VAR else type_


def spine(type_):
    """The types of a constant's arguments, and then that of its result."""
    return [type_[1], *spine(type_[2])] if type_[0] == ">" else [type_]


FIRST_ORDER = {
    **{"a": IND, "b": SORT, "u": BOOL, "v": BOOL, "f": fun(IND, IND), "p": fun(IND, BOOL)},
    **{"g": fun(BOOL, SORT), "q": fun(BOOL, BOOL), "r": fun(SORT, IND, BOOL)},
}
WITH_TUPLES = {"split": fun(IND, ("[]", IND, BOOL)), "both": fun(("[]", IND, BOOL), BOOL)}
HIGHER_ORDER = {"h": fun(fun(IND, IND), IND), "m": fun(fun(IND, BOOL), BOOL)}
POLYMORPHIC = {"some": VAR, "class": BOOL, "wrap": fun(VAR, ("box", VAR)), "good": fun(VAR, BOOL)}
CONNECTIVES = {
    "&": lambda x, y: x & y,
    "|": lambda x, y: x | y,
    "=>": lambda x, y: x <= y,
    "<=": lambda x, y: x >= y,
    "<=>": lambda x, y: x == y,
    "<~>": lambda x, y: x != y,
    "~|": lambda x, y: not x | y,
    "~&": lambda x, y: not x & y,
}


class Model:
    """Every value is a number: a function's digits are its results, and a pair's its parts.

    Each sort is one of a few sets, which `box` maps to one another. A polymorphic constant depends
    only on the set, so a TF1 formula that holds at each of them holds at all types.
    """

    SETS = (BOOL, IND, SORT, "other")

    def __init__(self, seed):
        self.seed = seed
        self.sizes = {BOOL: 2, IND: 2, SORT: 1 + seed % 2, "other": 1 + seed % 3}

    def draw(self, key, count):
        return random.Random(f"{self.seed} {key}").randrange(count)

    def carrier(self, type_):
        if isinstance(type_, str):
            return type_
        parts = (type_[0], *map(self.carrier, type_[1:]))
        return self.SETS[1 + self.draw(parts, 3)] if type_[0] == "box" else parts

    def size(self, type_, values):
        type_ = self.carrier(put(type_, values.get(VAR)))
        if isinstance(type_, str):
            return self.sizes[type_]
        first, second = (self.size(each, values) for each in type_[1:])
        return second**first if type_[0] == ">" else first * second

    def constant(self, name, type_, argument, values):
        key = (name, argument and self.carrier(put(argument, values.get(VAR))))
        return self.draw(key, self.size(type_, values))


class Writer:
    """A term is its text, and a function from the values of the names in scope to its own."""

    def __init__(self, language, seed):
        self.chance, self.model = random.Random(f"{language} {seed}"), Model(seed)
        self.thf, self.polymorphic = language.startswith("th"), language.endswith("1")
        self.language = "thf" if self.thf else "tff"
        self.constants = FIRST_ORDER | (HIGHER_ORDER if self.thf else {})
        self.types = [BOOL, IND, IND, SORT]
        if self.thf:
            self.types += [fun(IND, IND), fun(IND, BOOL), fun(BOOL, BOOL)]
        if not self.polymorphic and seed % 3 == 0:
            self.constants = self.constants | WITH_TUPLES
            self.types.append(("[]", IND, BOOL))
        self.chooses = False

    def type(self, type_):
        if isinstance(type_, str):
            return type_
        if type_[0] == "[]":
            return f"[{self.type(type_[1])},{self.type(type_[2])}]"
        if type_[0] == "box":
            return self.call("box", [self.type(type_[1])])
        *domains, result = map(self.type, spine(type_))
        if self.thf or len(domains) == 1:
            return f"({' > '.join([*domains, result])})"
        return f"(({' * '.join(domains)}) > {result})"

    def call(self, head, arguments):
        if self.thf and arguments:
            return f"({' @ '.join([head, *arguments])})"
        return f"{head}({','.join(arguments)})" if arguments else head

    def heads(self, scope):
        """Each name in scope, with its type, its type arguments and its value."""
        for name, type_ in scope.items():
            if name != VAR:
                yield name, type_, [], lambda values, name=name: values[name]
        instances = [(name, type_, None) for name, type_ in self.constants.items()]
        for argument in self.type_arguments(scope):
            instances += [(name, put(x, argument), argument) for name, x in POLYMORPHIC.items()]
        for name, type_, argument in instances:
            if name not in scope:
                value = functools.partial(self.model.constant, name, type_, argument)
                yield name, type_, [self.type(argument)] if argument else [], value

    def type_arguments(self, scope):
        if not self.polymorphic:
            return []
        bases = [VAR] if VAR in scope else [self.chance.choice(self.types), SORT]
        return [*bases, *(("box", each) for each in bases)]

    def any_type(self, scope):
        return self.chance.choice(self.types + 2 * self.type_arguments(scope))

    def term(self, type_, scope, depth):
        choices = [self.application] * 4
        if depth > 0:
            choices += [self.conditional, self.let]
            if type_ == BOOL:
                choices += [self.connective, self.quantifier, self.equation] * 3
            if self.thf:
                choices += [self.redex, self.selection]
        if type_[0] == ">":
            choices += [self.abstraction] * 4
        if type_[0] == "[]":
            choices += [self.pair] * 4
        return self.chance.choice(choices)(type_, scope, depth - 1)

    def application(self, type_, scope, depth):
        fitting = []
        for name, own, texts, value in self.heads(scope):
            for count in range(len(spine(own)) if depth > -3 else 1):
                if fun(*spine(own)[count:]) == type_:
                    fitting += [(name, own, texts, value, count)] * (4 if name in scope else 1)
        if not fitting:
            return self.simplest(type_, scope, depth)
        name, own, texts, value, count = self.chance.choice(fitting)
        for domain in spine(own)[:count]:
            text, argument = self.term(domain, scope, depth)
            own = own[2]
            texts, value = [*texts, text], self.applied(value, argument, own)
        return self.call(name, texts), value

    def simplest(self, type_, scope, depth):
        if type_[0] in (">", "[]"):
            return (self.abstraction if type_[0] == ">" else self.pair)(type_, scope, depth)
        value = functools.partial(self.model.constant, "some", type_, type_)
        return self.call("some", [self.type(type_)]), value

    def applied(self, function, argument, result):
        def value(values):
            size = self.model.size(result, values)
            return function(values) // size ** argument(values) % size

        return value

    def bind(self, type_, body_type, scope, depth):
        """With so few names, variables often hide one another."""
        name = self.chance.choice("XYZ")
        text, body = self.term(body_type, scope | {name: type_}, depth)

        def table(values):
            return [body(values | {name: x}) for x in range(self.model.size(type_, values))]

        return name, text, table

    def tabulated(self, table, result):
        return lambda values: sum(
            each * self.model.size(result, values) ** x for x, each in enumerate(table(values))
        )

    def abstraction(self, type_, scope, depth):
        name, text, table = self.bind(*type_[1:], scope, depth)
        return f"(^ [{name}: {self.type(type_[1])}] : {text})", self.tabulated(table, type_[2])

    def redex(self, type_, scope, depth):
        domain = self.any_type(scope)
        if type_ == BOOL and self.chance.random() < 0.5:
            sign, decide = self.chance.choice([("!!", all), ("??", any)])
            text, value = self.term(fun(domain, BOOL), scope, depth)
            return f"({sign} @ {text})", lambda values: decide(
                value(values) >> x & 1 for x in range(self.model.size(domain, values))
            )
        text, function = self.abstraction(fun(domain, type_), scope, depth)
        argument_text, argument = self.term(domain, scope, depth)
        return f"({text} @ {argument_text})", self.applied(function, argument, type_)

    def selection(self, type_, scope, depth):
        self.chooses, sign = True, self.chance.choice(["@+", "@-"])
        name, text, table = self.bind(type_, BOOL, scope, depth)

        def value(values):
            witnesses = [x for x, holds in enumerate(table(values)) if holds]
            return witnesses[-1] if witnesses and (sign == "@+" or not witnesses[1:]) else 0

        return f"({sign} [{name}: {self.type(type_)}] : {text})", value

    def quantifier(self, _, scope, depth):
        type_, (sign, decide) = self.any_type(scope), self.chance.choice([("!", all), ("?", any)])
        name, text, table = self.bind(type_, BOOL, scope, depth)
        return f"({sign} [{name}: {self.type(type_)}] : {text})", lambda x: decide(table(x))

    def connective(self, _, scope, depth):
        (left, first), (right, second) = (self.term(BOOL, scope, depth) for _ in range(2))
        sign = self.chance.choice([*CONNECTIVES, "~", "~", "$true", "$false"])
        if sign == "~":
            return f"(~ {left})", lambda values: not first(values)
        if sign[0] == "$":
            return sign, lambda _: sign == "$true"
        prefix = self.thf and self.chance.random() < 0.3
        text = f"(({sign}) @ {left} @ {right})" if prefix else f"({left} {sign} {right})"
        return text, lambda values: CONNECTIVES[sign](first(values), second(values))

    def equation(self, _, scope, depth):
        type_, sign = self.any_type(scope), self.chance.choice(["=", "=", "!="])
        (left, first), (right, second) = (self.term(type_, scope, depth) for _ in range(2))
        return f"({left} {sign} {right})", lambda x: (first(x) == second(x)) == (sign == "=")

    def conditional(self, type_, scope, depth):
        parts = [self.term(each, scope, depth) for each in (BOOL, type_, type_)]
        texts, (condition, first, second) = zip(*parts, strict=True)
        return f"$ite({','.join(texts)})", lambda x: first(x) if condition(x) else second(x)

    def pair(self, type_, scope, depth):
        (left, first), (right, second) = (self.term(each, scope, depth) for each in type_[1:])
        return f"[{left},{right}]", lambda x: first(x) + self.model.size(type_[1], x) * second(x)

    def let(self, type_, scope, depth):
        """The local names are those of constants, which they hide."""
        name, own = self.chance.choice([("a", IND), ("u", BOOL), ("f", fun(IND, IND))])
        if name == "f":
            parameter, text, table = self.bind(IND, IND, scope, depth)
            left, value = self.call(name, [parameter]), self.tabulated(table, IND)
        else:
            left, (text, value) = name, self.term(own, scope, depth)
        names, definition = {name: own}, f"{name}: {self.type(own)}, {left} := {text}"
        if name == "a" and self.chance.random() < 0.5:
            second_text, second = self.term(BOOL, scope, depth)
            names["u"] = BOOL
            as_tuple = "split" in self.constants
            assigned = f"[a,u] := [{text},{second_text}]" if as_tuple else ""
            definition = f"[a: $i,u: $o], {assigned or f'[a := {text},u := {second_text}]'}"
        body_text, body = self.term(type_, scope | names, depth)

        def result(values):
            return body(values | {name: value(values)} | ({"u": second(values)} if many else {}))

        many = len(names) > 1
        return f"$let({definition}, {body_text})", result

    def literal(self, type_, value):
        if type_ == BOOL:
            return "$true" if value else "$false"
        if isinstance(type_, str):
            return f"{type_[-1]}{value}"
        first, second = (self.model.size(each, {}) for each in type_[1:])
        if type_[0] == "[]":
            parts = map(self.literal, type_[1:], reversed(divmod(value, first)))
            return f"[{','.join(parts)}]"
        low, high = (self.literal(type_[2], value // second**x % second) for x in (0, 1))
        return f"(^ [X: $i] : $ite((X = i0),{low},{high}))"

    def diagram(self):
        """Formulas that fix the two sorts and every monomorphic constant."""
        for sort in (IND, SORT):
            elements = [self.literal(sort, x) for x in range(self.model.sizes[sort])]
            yield f"! [X: {sort}] : ({' | '.join(f'(X = {each})' for each in elements)})"
            yield " != ".join(elements) if elements[1:] else "$true"
        for name, type_ in self.constants.items():
            *domains, result = spine(type_)
            for row in product(*(range(self.model.size(each, {})) for each in domains)):
                value, rest = self.model.constant(name, type_, None, {}), type_
                for argument in row:
                    rest = rest[2]
                    value = value // (size := self.model.size(rest, {})) ** argument % size
                call = self.call(name, list(map(self.literal, domains, row)))
                yield f"{call} = {self.literal(result, value)}"

    def true_formula(self, may_be_polymorphic):
        while may_be_polymorphic and self.chance.random() < 0.9:
            text, value = self.term(BOOL, {VAR: None}, 3)
            if all(value({VAR: each}) for each in Model.SETS):
                return f"! [A: $tType] : {text}"
        text, value = self.term(BOOL, {}, 3)
        return text if value({}) else f"~ {text}"

    def problems(self):
        """Yields one whose conjecture is false, and one whose conjecture is true.

        With each comes whether the premises settle that conjecture.
        """
        elements = {self.literal(x, n): x for x in (IND, SORT) for n in range(self.model.sizes[x])}
        declared = ["s: $tType", *(f"{x}: {self.type(t)}" for x, t in self.constants.items())]
        declared += [f"{name}: {sort}" for name, sort in elements.items()]
        if self.polymorphic:
            declared.append("box: $tType > $tType")
            declared += [f"{x}: !> [A: $tType] : {self.type(t)}" for x, t in POLYMORPHIC.items()]
        whole = self.chance.random() < 0.6
        premises = [*self.diagram()] if whole else []
        # In TH1 a premise would have to hold at infinitely many function types.
        premises += [self.true_formula(self.polymorphic and not self.thf) for _ in range(3)]
        lines = [f"{self.language}(d,type,{each})." for each in declared]
        lines += [f"{self.language}(p{n},axiom,{each})." for n, each in enumerate(premises)]
        self.chooses = False
        scope = {VAR: None} if self.polymorphic and self.chance.random() < 0.4 else {}
        text, value = self.term(BOOL, scope, 4)
        holds = value({VAR: self.chance.choice(Model.SETS)})
        for is_true in (False, True):
            goal = "! [A: $tType] : " * bool(scope) + "~ " * (bool(holds) != is_true) + text
            settled = whole and not (self.chooses or self.polymorphic)
            yield "\n".join([*lines, f"{self.language}(goal,conjecture,{goal})."]), settled


@pytest.mark.slow
@pytest.mark.parametrize("language", ["tx0", "tx1", "th0", "th1"])
def test_nothing_false_in_a_finite_model_is_proved(language):
    outcomes, base = Counter(), load_strategy("complete")
    for seed in range(FIRST_SEED, FIRST_SEED + PROBLEMS):
        writer = Writer(language, seed)
        names = [*sorted(TRANSLATION_OPTIONS), "name_terms"]
        options = {x: writer.chance.choice(OPTIONS[x].samples) for x in names}
        strategy = replace(base, guidance="none", options={**base.options, **options})
        request = Request(time_limit=600, work_limit=20_000, strategy=strategy)
        for is_true, (text, settled) in zip((False, True), writer.problems(), strict=True):
            problem = read_text(text)
            result = prove(problem, request)
            outcomes[is_true, result.status] += 1
            assert is_true or not result.proved, (seed, options, text)
            assert not (is_true and settled and result.status is Status.COUNTER_SATISFIABLE), text
            assert not result.proved or verify(problem, result.proof).valid, (seed, text)
    assert outcomes[True, Status.THEOREM] > PROBLEMS // 8, outcomes


@pytest.mark.slow
@pytest.mark.parametrize("language", ["tx0", "th0"])
def test_the_finder_refutes_what_is_false_and_nothing_that_is_settled(language):
    request = Request(time_limit=600, work_limit=2_000_000, strategy="finder")
    for seed in range(FIRST_SEED, FIRST_SEED + PROBLEMS // 4):
        writer = Writer(language, seed)
        (false, _), (true, settled) = writer.problems()
        result = prove(read_text(false), request)
        # The finder chooses the first value that fits, and this file's models may choose another.
        assert result.checked or "@+" in false or "@-" in false, (seed, false)
        if settled:
            assert not prove(read_text(true), replace(request, work_limit=60_000)).checked, true
