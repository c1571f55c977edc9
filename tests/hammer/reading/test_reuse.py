"""Reading once: libraries that are extended and restricted, and the cache of formulas."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from hammer.errors import InputError
from hammer.reading import FormulaCache, read_text, restrict

LIBRARY = (
    "tff(s,type,s: $tType). tff(c,type,c: s). tff(a,axiom,![X: s]: X = c). fof('B b',axiom,q)."
)
GOAL = "tff(g,conjecture,?[X: s]: (X = c & r))."


def contents(problem):
    return problem.names(), problem.export(range(len(problem)))


def premises(numbers):
    return "".join(f"fof(a{n}, axiom, ![X]: p{n % 7}(f{n}(X), X)).\n" for n in numbers)


def test_extending_a_library_is_reading_both_texts():
    library = read_text(LIBRARY, name="library")
    extended = read_text(GOAL, name="goal", base=library)
    assert contents(extended) == contents(read_text(LIBRARY + GOAL))
    assert [extended.formula(index)[3] for index in (0, 2)] == ["library", "goal"]


def test_a_library_is_unchanged_by_good_and_bad_extensions():
    library = read_text(LIBRARY)
    read_text(GOAL, base=library)
    with pytest.raises(InputError, match="q has 1 argument here"):
        read_text("fof(x,axiom,new). fof(y,axiom,q(d)).", base=library)
    assert contents(library) == contents(read_text(LIBRARY))
    assert set(library.signature()) == {"c", "q"}


@pytest.mark.parametrize("name", ["B b", "'B b'"])
def test_restricting_takes_plain_and_quoted_names(name):
    library = read_text(LIBRARY)
    assert read_text(GOAL, base=restrict(library, [name])).names() == ["'B b'", "g"]
    assert len(library) == 2


def test_restricting_to_an_unknown_name_names_it():
    with pytest.raises(InputError, match="no premise named 'B c'"):
        restrict(read_text(LIBRARY), ["a", "B c"])


def test_only_new_formulas_are_read_again():
    cache = FormulaCache()
    read_text(premises(range(100)), cache=cache)
    text = "% moved\n" + premises(range(109, 9, -1))
    cached, plain = read_text(text, cache=cache), read_text(text)
    assert contents(cached) == contents(plain)
    assert cached.formula(50) == plain.formula(50)
    assert (cache.statistics()["hits"], cache.statistics()["misses"]) == (90, 110)


def test_a_cached_formula_follows_the_types_of_each_problem():
    cache, equation = FormulaCache(), "tff(e,axiom,c = d)."
    typed = "tff(s,type,s: $tType). tff(c,type,c: s). tff(d,type,d: s)."
    for text in [equation, typed + equation] * 2:
        assert contents(read_text(text, cache=cache)) == contents(read_text(text))
    with pytest.raises(InputError, match="different sorts"):
        read_text(LIBRARY + equation, cache=cache)


def test_a_full_stop_inside_a_name_does_not_end_a_cached_formula():
    cache = FormulaCache()
    for symbol in ("'x). one'", "'x). two'"):
        assert read_text(f"fof(a,axiom,{symbol}).", cache=cache).symbols_of(0) == [symbol]


def test_the_cache_is_bounded_and_keeps_what_is_in_use():
    cache = FormulaCache(10_000)
    for number in range(1, 200):
        read_text(premises([0, number]), cache=cache)
    statistics = cache.statistics()
    assert 5000 < statistics["bytes"] <= 10_000
    assert statistics["hits"] == 198


def test_threads_share_a_cache_and_a_library():
    cache, library = FormulaCache(100_000), read_text(LIBRARY)
    texts = [premises(range(start, start + 200)) for start in range(0, 800, 20)]
    with ThreadPoolExecutor(4) as pool:
        problems = pool.map(lambda text: read_text(text, base=library, cache=cache), texts)
        for text, problem in zip(texts, problems, strict=True):
            assert contents(problem) == contents(read_text(LIBRARY + text))
