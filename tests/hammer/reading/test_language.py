"""What the reader makes of legal text."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hammer.reading import quote, read_file, read_text, spell, unquote


def formula(text, language="fof", before=""):
    return read_text(f"{before} {language}(a, axiom, {text}).").export([0])


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("a != b", "~ (a = b)"),
        ("p <= q", "q => p"),
        ("p <~> q", "~ (p <=> q)"),
        ("p ~| q", "~ (p | q)"),
        ("p ~& q", "~ (p & q)"),
        ("~ p | q", "(~ p) | q"),
        ("![X]: p(X) & q", "(![X]: p(X)) & q"),
        ("~ a != b", "~ ~ (a = b)"),
        ("'p'('a')", "p(a)"),
        ("p(Y, X, Y)", "![Y, X]: p(Y, X, Y)"),
        ("p /* & q */ % | r\n", "p"),
    ],
)
@pytest.mark.parametrize("language", ["fof", "tff"])
def test_notation_means_its_plain_form(written, meant, language):
    assert formula(written, language) == formula(meant)


def test_a_formula_becomes_shared_rows_in_postorder():
    rows, roots, types = formula("![X]: (p(f(X)) => f(X) = c)")
    assert rows == [
        ("variable", "X", "$i", ()),
        ("application", "f", "$i", (0,)),
        ("atom", "p", "$o", (1,)),
        ("application", "c", "$i", ()),
        ("equality", "", "$o", (1, 3)),
        ("implication", "", "$o", (2, 4)),
        ("forall", "", "$o", (0, 5)),
    ]
    assert roots == [6]
    assert types == {"f": (["$i"], "$i"), "p": (["$i"], "$o"), "c": ([], "$i")}


def test_a_clause_is_closed_universally():
    assert formula("p(X) | ~ q(X, Y)", "cnf") == formula("![X, Y]: (p(X) | ~ q(X, Y))")


def test_lookalikes_are_different_symbols():
    problem = read_text("""fof(a, axiom, p(1, '1', "1", x, "x", 'X', '$true', 1.0, 1/1)).""")
    assert len(problem.symbols_of(0)) == 10
    assert problem.figures()["distinct_objects"] == 2
    assert problem.figures()["with_numerals"] == 1


def test_declarations_give_types_and_the_rest_default():
    problem = read_text(
        """tff(s, type, 'my sort': $tType).
        tff(f, type, f: ('my sort' * $i) > 'my sort').
        tff(f, type, (f: ('my sort' * $i) > 'my sort')).
        tff(p, type, p: ('my sort') > $o).
        tcf(a, hypothesis, ![X: 'my sort', Y]: p(f(X, g(Y))))."""
    )
    assert problem.sorts() == ["$i", "'my sort'"]
    assert problem.signature() == {
        "f": (["'my sort'", "$i"], "'my sort'"),
        "p": (["'my sort'"], "$o"),
        "g": (["$i"], "$i"),
    }
    assert problem.symbol_type("h") is None
    assert len(problem) == 1
    assert problem.formula(0) == ("a", "hypothesis", "tff", "problem", 5)


def test_formulas_are_found_by_name_and_role():
    problem = read_text(
        "fof(a,lemma,p). cnf('a',negated_conjecture,q). fof(7,question,r). fof('A',conjecture,p)."
    )
    assert problem.names() == ["a", "a", "7", "'A'"]
    assert (problem.find("a"), problem.find("b")) == ([0, 1], [])
    assert problem.conjectures() == [2, 3]
    with pytest.raises(IndexError):
        problem.formula(4)


def test_figures_count_shared_nodes_once():
    problem = read_text("fof(a,axiom,![X]: (p(f(X,c)) <=> X = c)). cnf(b,conjecture,p(c)).")
    assert problem.figures() == {
        **{"formulas": 2, "conjectures": 1, "clauses": 1, "with_numerals": 0},
        **{"size": 12, "largest": 10, "nodes": 8},
        **{"equalities": 1, "quantifiers": 1, "equivalences": 1},
        **{"functions": 1, "constants": 1, "predicates": 1, "distinct_objects": 0},
        **{"max_arity": 2, "sorts": 1},
    }


NAMES = st.sampled_from(["X", "Y", "X_1", "X_2", "X_3"])
# ("p", variable), ("&", left, right) or ("!", variable, body).
FORMULAS = st.recursive(
    st.tuples(st.just("p"), NAMES),
    lambda inner: st.tuples(st.just("&"), inner, inner) | st.tuples(st.just("!"), NAMES, inner),
    max_leaves=8,
)


def written(tree):
    if tree[0] == "&":
        return f"({written(tree[1])} & {written(tree[2])})"
    return f"p({tree[1]})" if tree[0] == "p" else f"![{tree[1]}]: {written(tree[2])}"


def tree_of(rows, row):
    kind, _, _, children = rows[row]
    if kind == "conjunction":
        return ("&", *(tree_of(rows, child) for child in children))
    name = rows[children[0]][1]
    return ("p", name) if kind == "atom" else ("!", name, tree_of(rows, children[-1]))


def nameless(tree, scope=()):
    """Bound variables become their distance from the binder."""
    if tree[0] == "&":
        return nameless(tree[1], scope), nameless(tree[2], scope)
    if tree[0] == "!":
        return [nameless(tree[2], (tree[1], *scope))]
    return scope.index(tree[1]) if tree[1] in scope else tree[1]


@given(FORMULAS)
def test_renaming_shadowed_variables_captures_none(tree):
    rows, (root,), _ = formula(f"{written(tree)} & p(Free)")
    conjunction = rows[root][3][-1]
    assert nameless(tree_of(rows, rows[conjunction][3][0])) == nameless(tree)


@given(st.text(st.characters(codec="utf-8", exclude_categories=["C"], exclude_characters="\ufffd")))
def test_any_text_survives_as_a_name(text):
    problem = read_text(f"fof({spell(text)}, axiom, {quote(text)}).")
    assert unquote(problem.names()[0]) == unquote(problem.symbols_of(0)[0]) == (text or "?")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("latin-1"),
        lambda text: text.rstrip().encode(),
    ],
    ids=["crlf", "byte-order mark", "latin-1", "no last newline"],
)
def test_the_way_a_file_is_saved_changes_nothing(save):
    text = "fof(a, axiom, p). % Gödel\n/* é\n*/ fof(b, conjecture,\n q).\n% Skolem\n"
    plain, saved = read_text(text), read_text(save(text))
    assert saved.export([0, 1]) == plain.export([0, 1])
    assert saved.formula(1) == plain.formula(1) == ("b", "conjecture", "fof", "problem", 3)


def test_lark_is_needed_only_to_build():
    script = (
        "import sys, hammer.reading.syntax; hammer.reading.read_text('fof(a,axiom,p).');"
        "sys.exit('lark' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize("name", ["bushy-dev", "hol4-tff-dev", "why3-dev", "isabelle-dev"])
def test_every_problem_of_a_set_is_read(problem_set, name):
    goals = [read_file(path).conjectures() for path in problem_set(name).rglob("*.p")]
    assert len(goals) >= 50
    assert all(goals)
