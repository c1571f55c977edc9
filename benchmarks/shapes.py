"""Generated problems that are large in one way each, for `benchmarks/limits.py`.

A shape takes a size and yields the pieces of its text.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

Pieces = Iterator[str]


class Shape(NamedTuple):
    write: Callable[[int], Pieces]
    size: int  # The smaller of the two that the benchmark runs.
    answer: str  # The right one. Running out of time or memory is never wrong.


SHAPES: dict[str, Shape] = {}


def shape(size: int, answer: str = "Theorem") -> Callable[[Callable[[int], Pieces]], None]:
    def register(write: Callable[[int], Pieces]) -> None:
        SHAPES[write.__name__] = Shape(write, size, answer)

    return register


def numbered(pattern: str, count: int, separator: str = ",") -> str:
    return separator.join(pattern.format(i) for i in range(count))


def nested(opening: str, inside: str, depth: int) -> str:
    return numbered(opening, depth, "") + inside + ")" * depth


def many_premises(size: int) -> Pieces:
    for i in range(size):
        yield f"fof(a{i},axiom,![X]: (p{i}(X) => q{i}(f{i % 1000}(X)))).\n"


@shape(30_000)
def premises(size: int) -> Pieces:
    yield from many_premises(size)
    yield "fof(goal,conjecture,p7(c) => q7(f7(c))).\n"


@shape(30_000, "SyntaxError")
def late_error(size: int) -> Pieces:
    yield from many_premises(size)
    yield "fof(goal,conjecture,"


@shape(8_000)
def long_comments(size: int) -> Pieces:
    """A kilobyte each, and not ASCII."""
    yield from [f"% \U0001d538 {'-' * 1000}\n"] * size
    yield "fof(goal,conjecture,p => p).\n"


@shape(200)
def long_proof(size: int) -> Pieces:
    for i in range(size):
        yield f"fof(a{i},axiom,![X]: (p{i}(X) => ?[Y]: p{i + 1}(Y))).\n"
    yield f"fof(goal,conjecture,p0(c) => ?[X]: p{size}(X)).\n"


@shape(3_000)
def nested_equivalences(size: int) -> Pieces:
    yield f"fof(a,axiom,{nested('(p{} <=> ', 'q', size)}).\n"
    yield "fof(b,axiom,r). fof(goal,conjecture,r).\n"


@shape(9_000)
def nested_quantifiers(size: int) -> Pieces:
    yield f"fof(a,axiom,{numbered('![X{}]: ', size, '')}p(X0)).\n"
    yield "fof(goal,conjecture,p(c)).\n"


@shape(50)
def alternating_quantifiers(size: int) -> Pieces:
    """Its Skolem terms grow with the depth, so its clauses are quadratic."""
    yield f"fof(a,axiom,{nested('![X{0}]: ?[Y{0}]: (r(X{0},Y{0}) & ', 'p', size)}).\n"
    yield "fof(goal,conjecture,?[Y]: r(c,Y)).\n"


@shape(1_000)
def wide_goal(size: int) -> Pieces:
    yield f"fof(a,axiom,![X]: p(X)).\nfof(goal,conjecture,{numbered('p(c{})', size, ' & ')}).\n"


@shape(1_000)
def wide_term(size: int) -> Pieces:
    yield "fof(a,axiom,![X]: f(g(X)) = X).\n"
    yield f"fof(b,axiom,p({numbered('f(g(c{}))', size)})).\n"
    yield f"fof(goal,conjecture,p({numbered('c{}', size)})).\n"


@shape(1_000)
def deep_rewriting(size: int) -> Pieces:
    yield "fof(a,axiom,![X]: f(g(X)) = h(X)).\n"
    yield f"fof(b,axiom,p({nested('f(g(', 'c', size)}{')' * size})).\n"
    yield f"fof(goal,conjecture,p({nested('h(', 'c', size)})).\n"


@shape(1_000)
def deep_unfolding(size: int) -> Pieces:
    yield "fof(a,axiom,![X]: f(X) = g(X,c)).\n"
    yield f"fof(b,axiom,p({nested('f(', 'c', size)})).\n"
    yield f"fof(goal,conjecture,p({'g(' * size}c{',c)' * size})).\n"


@shape(3_000)
def distinct_constants(size: int) -> Pieces:
    yield f"fof(a,axiom,$distinct({numbered('c{}', size)})).\n"
    yield f"fof(goal,conjecture,f(d) = c{size // 2} => f(d) != c{size - 1}).\n"


@shape(3_000)
def distinct_objects(size: int) -> Pieces:
    for i in range(size):
        yield f'fof(a{i},axiom,name(c{i}) = "o{i}").\n'
    yield f"fof(goal,conjecture,c{size // 2} != c{size - 1}).\n"


@shape(300)
def conditional_distinct(size: int) -> Pieces:
    """It is expanded into pairs, so it is quadratic."""
    yield f"fof(a,axiom,p => $distinct({numbered('c{}', size)})).\n"
    yield "fof(goal,conjecture,p => c1 != c2).\n"


@shape(100, "Unsatisfiable")
def pigeonhole(size: int) -> Pieces:
    """It has about `size` atoms."""
    holes = int(size**0.5) - 3
    for pigeon in range(holes + 1):
        yield f"cnf(a,axiom,{numbered(f'p{pigeon}_{{}}', holes, ' | ')}).\n"
    for first, second in combinations(range(holes + 1), 2):
        for hole in range(holes):
            yield f"cnf(b,axiom,~p{first}_{hole} | ~p{second}_{hole}).\n"


@shape(2_000)
def polymorphic_premises(size: int) -> Pieces:
    for i in range(size):
        yield f"tff(t{i},type,p{i}: !>[A: $tType]: A > $o).\n"
        yield f"tff(a{i},axiom,![A: $tType,X: A]: (p{i}(A,X) => p{i // 2}(A,X))).\n"
    yield "tff(goal,conjecture,p7($i,c) => p1($i,c)).\n"


@shape(20, "CounterSatisfiable")
def growing_instances(size: int) -> Pieces:
    yield "tff(t,type,p: !>[A: $tType]: $o).\n"
    for i in range(size):
        yield f"tff(t{i},type,pair{i}: ($tType * $tType) > $tType).\n"
        yield f"tff(a{i},axiom,![A: $tType,B: $tType]: ((p(A) & p(B)) => p(pair{i}(A,B)))).\n"
    yield "tff(goal,conjecture,p($i) => q).\n"


@shape(100)
def nested_lets(size: int) -> Pieces:
    """Each level doubles the term."""
    lets = "".join(f"$let(c{i + 1}: $i,c{i + 1} := f(c{i},c{i})," for i in range(size))
    yield "tff(t,type,f: ($i * $i) > $i).\ntff(a,axiom,![X,Y]: p(f(X,Y))).\n"
    yield f"tff(goal,conjecture,{lets}p(c{size}){')' * size}).\n"


@shape(100)
def nested_conditionals(size: int) -> Pieces:
    yield "tff(a,axiom,![X]: p(X)).\n"
    yield f"tff(goal,conjecture,p({nested('$ite(q{0},c{0},', 'c', size)})).\n"


@shape(40)
def deep_lambdas(size: int) -> Pieces:
    """What each lifted lambda stands for holds the inner ones, so it is quadratic."""
    yield "thf(t,type,f: ($i > $i) > $i). thf(t,type,g: $i > $i > $i). thf(t,type,p: $i > $o).\n"
    yield "thf(a,axiom,![X: $i]: (p @ X)).\n"
    term = nested("(f @ ^[X{0}: $i]: (g @ X{0} @ ", "X0", size) + ")" * size
    yield f"thf(goal,conjecture,p @ {term}).\n"


@shape(6)
def church_numerals(size: int) -> Pieces:
    """The normal form has 2 to the power of `size` symbols."""
    twice = "((^[F: $i > $i,X: $i]: (F @ (F @ X))) @ "
    yield "thf(t,type,f: $i > $i). thf(t,type,c: $i). thf(t,type,p: $i > $o).\n"
    yield "thf(a,axiom,![X: $i]: (p @ (f @ X))).\n"
    yield f"thf(goal,conjecture,p @ ({nested(twice, 'f', size)} @ c)).\n"


@shape(400)
def typed_distinct(size: int) -> Pieces:
    yield "thf(t,type,seat: $tType).\n"
    for i in range(size):
        yield f"thf(t{i},type,c{i}: seat).\n"
    yield f"thf(a,axiom,$distinct({numbered('c{}', size)})).\n"
    yield f"thf(goal,conjecture,?[P: seat > $o]: ((P @ c1) & (c1 != c{size - 1}))).\n"


@shape(10, "Satisfiable")
def large_model(size: int) -> Pieces:
    """A quasigroup with at least `size` elements."""
    yield f"fof(a,axiom,$distinct({numbered('c{}', size)})).\n"
    yield "fof(b,axiom,![X,Y]: (f(X,g(X,Y)) = Y & f(h(X,Y),Y) = X)).\n"
    yield "fof(c,axiom,![X,Y,Z]: f(f(X,Y),Z) = f(X,f(Y,Z))).\n"


@shape(5, "Satisfiable")
def wide_tables(size: int) -> Pieces:
    """A table has 2 to the power of `size` entries."""
    variables = numbered("X{}", size)
    shifted = variables.replace("X0", "f(X0)")
    yield f"fof(a,axiom,![{variables}]: (p({variables}) => p({shifted}))).\n"
    yield f"fof(b,axiom,p({numbered('c{}', size)}) & ~p({numbered('d{}', size)})).\n"


@shape(100)
def inequalities(size: int) -> Pieces:
    for i in range(size + 1):
        yield f"tff(t{i},type,c{i}: $int).\n"
    for i in range(size):
        yield f"tff(a{i},axiom,$less(c{i},c{i + 1})).\n"
    yield f"tff(goal,conjecture,$lesseq($sum(c0,{size}),c{size})).\n"


@shape(3)
def nested_products(size: int) -> Pieces:
    """Multiplied out, it has 2 to the power of `size` terms."""
    for i in range(size):
        yield f"tff(t{i},type,c{i}: $int).\n"
    term = nested("$product($sum(c{},1),", "1", size)
    yield f"tff(goal,conjecture,$less({term},$sum({term},1))).\n"


@shape(4)
def repeated_squares(size: int) -> Pieces:
    """The number has 2 to the power of `size` bits."""
    lets = "".join(f"$let(c{i + 1}: $int,c{i + 1} := $product(c{i},c{i})," for i in range(size))
    yield f"tff(goal,conjecture,$let(c0: $int,c0 := 2,{lets}$less(0,c{size}){')' * size})).\n"


@shape(3_000)
def long_numerals(size: int) -> Pieces:
    yield f"tff(goal,conjecture,$less({'7' * size},$product({'3' * size},3))).\n"


@shape(100)
def long_typed_proof(size: int) -> Pieces:
    for i in range(size + 1):
        yield f"thf(t{i},type,p{i}: ($i > $i) > $o).\n"
    for i in range(size):
        yield f"thf(a{i},axiom,![F: $i > $i]: ((p{i} @ F) => (p{i + 1} @ F))).\n"
    yield f"thf(goal,conjecture,(p0 @ ^[X: $i]: X) => (p{size} @ ^[X: $i]: X)).\n"
