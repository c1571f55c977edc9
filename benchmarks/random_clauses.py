"""Endless streams of random clauses, over signatures so small that most searches end."""

import random
import re
from collections.abc import Iterator
from typing import NamedTuple

LENGTHS = [(1,), (1, 1, 2), (2,), (2,), (2, 2, 3), (1, 2, 2, 2, 3, 3), (2, 3, 3), (3,), (2, 3, 4)]
LISTED = 50  # A `$distinct` of more constants is kept as a list, and has rules of its own.


class Symbol(NamedTuple):
    name: str
    arguments: str  # One letter for each sort.
    sort: str  # Empty for a predicate.


class Clauses:
    """The seed also decides how much there is of equality, variables, nesting and sorts."""

    def __init__(self, seed: int) -> None:
        draw = self._draw = random.Random(seed)
        self._sorts = draw.choice(["s", "s", "st"])
        self._equality = draw.choice([0, 0.2, 0.5, 0.7, 0.9, 1])
        self._variables = draw.choice([0, 0, 0.02, 0.05, 0.1, 0.25, 0.5])
        self._nesting = draw.choice([0, 0.15, 0.3, 0.5])
        self._lengths = draw.choice(LENGTHS)
        self._symbols = [
            Symbol(f"{sort}{number}", "", sort)
            for sort in self._sorts
            for number in range(draw.randint(2, 8))
        ]
        for number in range(draw.randint(2, 4)):
            self._symbols.append(
                Symbol(f"f{number}", self._some(1, 1, 2), draw.choice(self._sorts))
            )
            self._symbols.append(Symbol(f"p{number}", self._some(0, 1, 1, 1, 2, 2), ""))
        self._conditions = seed % 8 == 7  # Whether some equations encode a condition.
        self._padding = [f"z{number}" for number in range(LISTED)] if seed % 8 == 3 else []

    def declarations(self) -> str:
        types = [f"{sort}: $tType" for sort in self._sorts]
        for name, arguments, sort in self._symbols:
            product = f"({' * '.join(arguments)})" if len(arguments) > 1 else arguments
            types.append(f"{name}: {product and product + ' > '}{sort or '$o'}")
        types += ["if: (s * s * s * s) > s"] * self._conditions
        types += [f"{name}: s" for name in self._padding]
        return "".join(f"tff(t{number}, type, {text}).\n" for number, text in enumerate(types))

    def formulas(self, count: int) -> Iterator[str]:
        for number in range(count):
            literals = " | ".join(self._literal() for _ in range(self._draw.choice(self._lengths)))
            if self._conditions and number == 0:
                literals = "if(Xs,Xs,Ys,Zs) = Ys"
            if self._padding and number == 0:
                literals = f"$distinct({','.join([*self._some_constants(), *self._padding])})"
            names = [(letter + sort, sort) for letter in "XYZ" for sort in self._sorts]
            bound = ",".join(f"{name}:{sort}" for name, sort in names if name in literals)
            role = self._draw.choice(["axiom", "axiom", "negated_conjecture"])
            yield f"tff(c{number}, {role}, {bound and f'![{bound}]: '}({literals})).\n"

    def _some(self, *arities: int) -> str:
        return "".join(self._draw.choices(self._sorts, k=self._draw.choice(arities)))

    def _some_constants(self) -> list[str]:
        names = [each.name for each in self._symbols if each.sort == "s" and not each.arguments]
        return self._draw.sample(names, self._draw.randint(2, len(names)))

    def _literal(self) -> str:
        draw = self._draw
        positive = draw.random() < 0.55
        if self._conditions and draw.random() < 0.2:
            terms = [self._term("s", 1) for _ in range(4)]
            return f"if({','.join(terms)}) = {terms[-1]}"
        if draw.random() < self._equality:
            sort = draw.choice(self._sorts)
            return f"{self._term(sort, 2)} {'=' if positive else '!='} {self._term(sort, 2)}"
        predicate = draw.choice([symbol for symbol in self._symbols if not symbol.sort])
        return ("" if positive else "~") + self._application(predicate, 2)

    def _term(self, sort: str, depth: int) -> str:
        draw = self._draw
        own = [symbol for symbol in self._symbols if symbol.sort == sort]
        functions = [symbol for symbol in own if symbol.arguments]
        if depth and functions and draw.random() < self._nesting:
            return self._application(draw.choice(functions), depth - 1)
        if draw.random() < self._variables:
            return draw.choice("XXYZ") + sort
        return draw.choice([symbol.name for symbol in own if not symbol.arguments])

    def _application(self, symbol: Symbol, depth: int) -> str:
        arguments = ",".join(self._term(sort, depth) for sort in symbol.arguments)
        return f"{symbol.name}({arguments})" if arguments else symbol.name


class EncodedClauses(Clauses):
    """The same clauses without sorts, but with an apply symbol, a truth predicate and guards."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._conditions = False
        self._variables = self._draw.choice([0.1, 0.25, 0.5])
        self._nesting = self._draw.choice([0.3, 0.5, 0.7])

    def declarations(self) -> str:
        typings = ["![A,B,F,X]: ((mem(F,to(A,B)) & mem(X,A)) => mem(ap(F,X),B))"]
        for name, arguments, sort in self._symbols:
            opened = "".join(f"to({argument}," for argument in arguments)
            typings.append(f"mem({name},{opened}{sort or 'o'}{')' * len(arguments)})")
        return "".join(f"fof(t{number}, axiom, {text}).\n" for number, text in enumerate(typings))

    def formulas(self, count: int) -> Iterator[str]:
        for number in range(count):
            literals = [self._literal() for _ in range(self._draw.choice(self._lengths))]
            used = sorted(set(re.findall(r"[FXYZ][st]", "".join(literals))))
            for name in used:
                sort = name[1] if name[0] != "F" else f"to({name[1]},{name[1]})"
                literals.append(f"~mem({name},{sort})")
            role = self._draw.choice(["axiom", "axiom", "hypothesis", "negated_conjecture"])
            yield f"cnf(c{number}, {role}, {' | '.join(literals)}).\n"

    def _application(self, symbol: Symbol, depth: int) -> str:
        text = symbol.name
        if symbol.arguments == symbol.sort != "" and self._draw.random() < 0.1:
            text = f"F{symbol.sort}"
        for sort in symbol.arguments:
            text = f"ap({text},{self._term(sort, depth)})"
        return text if symbol.sort else f"holds({text})"
