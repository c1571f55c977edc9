"""The checker's reader and the engine's give the same formulas, and refuse the same text."""

import runpy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hammer.checker.logic import Bank, Invalid
from hammer.checker.premises import Premises
from hammer.checker.reader.problem import ProblemTexts
from hammer.checker.reader.statements import Text
from hammer.errors import InputError
from hammer.reading import read_file, read_text, restrict

CHECKOUT = Path(__file__).parents[2]
disagreement = runpy.run_path(CHECKOUT / "benchmarks/checker_reader.py")["disagreement"]

SORTS = """tff(s, type, s: $tType). tff(t, type, ('a sort': ($tType))). tff(c, type, c: s).
tff(h, type, h: (s * $i) > s). tff(again, type, 'h': (((s) * $i) > (s))). tff(r, type, r: s > $o).
tff(namesake, type, s: 'a sort').
"""
GAPS = ["", "", "", " ", "\n", "\r\n", "\r", "\f\t", "% ). ' /*\n", '/* % ). " **/', "%\r \r\n"]
VARIABLES = st.sampled_from(["X", "Y", "X_1", "X_2", "X_32"])
CONNECTIVES = ["&", "|", "=>", "<=", "<=>", "<~>", "~|", "~&"]


def sequence(*parts):
    """Strategies give lists of tokens. A string stands for the tokens between its spaces."""
    drawn = [st.just(part.split()) if isinstance(part, str) else part for part in parts]
    return st.tuples(*drawn).map(lambda lists: [token for tokens in lists for token in tokens])


def one_of(*tokens):
    return st.sampled_from(tokens).map(lambda token: [token])


def separated(parts, sign, least=1):
    lists = st.lists(parts, min_size=least, max_size=3)
    return lists.map(lambda found: [token for part in found for token in (sign, *part)][1:])


def formulas(language):
    typed, variables = language == "tff", VARIABLES.map(lambda name: [name])
    constants = ["a", "'a'", "'A'", r"'it\'s %).'", "'é'", '"/*"', r'"\""', "fof"]
    constants += [] if typed else ["1", "-1", "1/2", "1.5e-3", "'1'"]
    terms = st.recursive(
        variables | one_of(*constants),
        lambda x: sequence("f (", x, ",", x, ")") | sequence("(", x, ")"),
        max_leaves=3,
    )
    atoms = [
        one_of("q", "$true", "$false", "'$true'"),
        sequence("p (", terms, ")"),
        sequence(terms, one_of("=", "!="), terms),
        sequence("$distinct (", separated(terms, ","), ")"),
    ]
    if typed:
        atoms += [sequence("? [ X : ( s ) ] : r ( h ( X , a ) )"), sequence("c = h ( c , X_1 )")]

    def compound(units):
        forms = [sequence("~", units), sequence("(", separated(units, "|"), ")")]
        if language != "cnf":
            forms += [
                sequence("(", separated(units, "&", 2), ")"),
                sequence("(", units, one_of(*CONNECTIVES), units, ")"),
                sequence(one_of("!", "?"), "[", separated(variables, ","), "] :", units),
            ]
        return st.one_of(forms)

    return separated(st.recursive(st.one_of(atoms), compound, max_leaves=5), "|")


def statements(language):
    name = one_of("n", "'n'", "'N'", "7", "'a]b'", r"'\\'", "include")
    role = one_of("axiom", "plain", "conjecture", "question", "negated_conjecture")
    notes = ["", "", ", file ( 'x.p' , n ) , [ 1.5 ]", ", $thf ( ( a ) . fof ( b , axiom , q ) . )"]
    note = st.sampled_from(notes).map(str.split)
    return sequence(language, "(", name, ",", role, ",", formulas(language), note, ") .")


STATEMENTS = st.one_of([statements(language) for language in ("cnf", "fof", "tff")])


@settings(max_examples=150)
@given(st.lists(STATEMENTS, min_size=1, max_size=3), st.randoms(use_true_random=True))
def test_they_agree_on_generated_text(drawn, chance):
    gaps = chance.choice([[""], GAPS])
    text = "".join(token + chance.choice(gaps) for tokens in drawn for token in tokens)
    assert disagreement(read_text(SORTS + text)) is None


def agreeing(paths):
    count, seen = 0, set()
    for path in paths:
        try:
            problem = read_file(path)
        except InputError:
            continue
        assert disagreement(problem, seen if len(problem.sorts()) == 1 else None) is None, path
        count += 1
    return count


def test_they_agree_on_every_case():
    assert agreeing(sorted((CHECKOUT / "tests/cases").rglob("*.p"))) > 60


@pytest.mark.parametrize(
    "name",
    ["bushy-dev", "hol4-tff-dev", "tptp-fof-dev", "why3-dev", "hol4-th1-dev", "tptp-th0-dev"],
)
def test_they_agree_on_a_sample_of_real_problems(problem_set, name):
    assert agreeing(sorted(problem_set(name).glob("*.p"))[::25]) > 1


@pytest.mark.parametrize(
    "formula",
    [
        "![X]: ![X]: ![X_1, X_2]: ?[X]: p(X, X_1, X_2)",
        "(![X]: p(X, Y)) <= p(X, X_2)",
        "![" + ",".join(f"X_{(31**n * 451 - 1) // 30 % 2**64}" for n in range(14)) + ",X,X]: p(X)",
        "~" * 100_000 + "p",
        "(" * 100_000 + "p" + ")" * 100_000,
        "p(" + "f(" * 99_000 + "a" + ")" * 99_001,
        "![X]:" * 5_000 + "p(X)",
    ],
    ids=["shadowed", "free", "renamed often", "negations", "brackets", "terms", "quantifiers"],
)
def test_they_agree_on_renaming_and_at_any_depth(formula):
    assert disagreement(read_text(f"fof(a, axiom, {formula}).")) is None


def test_they_agree_on_includes_libraries_and_restrictions(tmp_path):
    (tmp_path / "inner.ax").write_text(SORTS + "tff(a,axiom,r(c)). fof(b,axiom,b). fof(1,axiom,q).")
    (tmp_path / "outer").write_text("include('inner.ax', ['a', 1, c]). fof(d, conjecture, d).")
    (tmp_path / "main.p").write_text(
        "include(outer, [1]). include('outer', *). include('inner.ax', []). include('inner.ax')."
    )
    problem = read_file(tmp_path / "main.p")
    narrowed = restrict(restrict(problem, ["a", "b"]), ["a"])
    extended = read_text("tff(b, axiom, ~r(c)).", base=narrowed)
    assert problem.names() == ["1", "a", "1", "d", "a", "b", "1"]
    assert extended.names() == ["a", "d", "a", "b"]
    assert [disagreement(each) for each in (problem, narrowed, extended)] == [None] * 3


def test_the_comparison_notices_a_difference():
    problem = read_text("fof(a, axiom, p => q).")
    problem.texts = read_text("fof(a, axiom, p <= q).").texts
    assert disagreement(problem) == "they read a differently"
    problem = read_text("tff(a, axiom, ![B: $o]: (B => p)).")
    problem.texts = read_text("tff(a, axiom, ![B: $o]: (B <= p)).").texts
    assert "its hints lead to another formula" in disagreement(problem)


@pytest.mark.parametrize(
    "text",
    [
        "fof(a, axiom, p) fof(b, conjecture, q).",
        "fof(a, axiom, p). stray",
        "fof(a, axiom, p)",
        "fof(a, axiom, (p).",
        "fof(a, axiom, p). /* fof(b, conjecture, q).",
        "fof(a, axiom, p /* ).",
        "fof(a, axiom, 'p).",
        "% dropped: \rfof(a, axiom, p).",
        "fof(a, axiom, p % dropped: \r & q\n).",
        "fof(a, axiom, p & q | r).",
        "fof(a, axiom, p => q => r).",
        "fof(a, axiom, a = b = c).",
        "fof(a, axiom, p(q & r)).",
        "fof(a, axiom, p()).",
        "fof(a, axiom, ![X: $i]: p(X)).",
        "fof(a, axiom, X).",
        "fof(a, axiom, 1).",
        'fof(a, axiom, "a"(b) = c).',
        "fof(a, axiom, $less(a, b)).",
        "fof(a, axiom, '\ufffd').",
        "cnf(a, axiom, p & q).",
        "tff(a, axiom, p(1)).",
        "thf(a, axiom, p).",
        "tpi(a, axiom, p).",
        "tff(a, logic, $modal == []).",
        "fof(a, conjecture-local, p).",
        "include('missing.ax').",
        "fof(a, axiom, p(a)). fof(b, axiom, p(a, a)).",
        "fof(a, axiom, p). fof(b, axiom, q(p)).",
        "tff(a, axiom, ![X: s]: X = X). tff(s, type, s: $tType).",
        "tff(s, type, s: $tType). tff(a, axiom, c = c). tff(c, type, c: s).",
        "tff(c, type, c: s). tff(a, axiom, c = c).",
        SORTS + "tff(c, type, c: $i). tff(a, axiom, c = c).",
        SORTS + "tff(a, axiom, undeclared(c)).",
        SORTS + "tff(a, axiom, r(X)).",
        SORTS + "tff(g, type, g: s * (s > s)). tff(a, axiom, r(g(c, c))).",
    ],
)
def test_both_refuse(text):
    with pytest.raises(InputError):
        read_text(text)
    bank, texts = Bank(), ProblemTexts().followed_by([Text(text.encode(), {})])
    with pytest.raises(Invalid):
        premises = Premises(bank, texts)
        for position, statement in texts.statements(bank.poll).formulas().items():
            premises.formula(position, statement)
