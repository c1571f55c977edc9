"""What `prove` answers to a false goal, in each logic, and how it shows the model."""

import subprocess
import sys

import pytest

import hammer
from hammer.countermodels import first_order
from hammer.reading import read_text
from hammer.search.prove import prove
from hammer.search.report import szs_text
from hammer.search.request import Request
from hammer.strategies.catalog import load_strategy
from hammer.strategies.strategy import Schedule, Slice

GROUP = """
fof(assoc, axiom, ![X,Y,Z]: m(m(X,Y),Z) = m(X,m(Y,Z))).
fof(unit, axiom, ![X]: m(e,X) = X).
fof(inverse, axiom, ![X]: m(i(X),X) = e).
"""
ABELIAN = GROUP + "fof(abelian, conjecture, ![X,Y]: m(X,Y) = m(Y,X))."
LIST = "tff(l, type, list: $tType > $tType). tff(r, type, rev: !>[A: $tType]: (list(A) > list(A)))."
FALSE_GOALS = {
    "objects": 'fof(a, axiom, p("0") & ~p("b")). fof(g, conjecture, ![X]: (X = "0" | X = "b")).',
    "typed objects": 'tff(c, type, c: $tType). tff(r, type, "r": c). tff(b, type, "b": c). '
    'tff(g, conjecture, "r" = "b").',
    "names that the model wants": "tff(s, type, s: $tType). tff(a, type, s_0: s). "
    "tff(b, type, d2s: s). tff(c, type, d_s: $tType). tff(g, conjecture, s_0 = d2s).",
    "quoted names": "tff(s, type, 'É t': $tType). tff(a, type, 'a b': 'É t' > $o). "
    "tff(g, conjecture, ![X: 'É t']: ('a b'(X) & undeclared(c))).",
    "a tautology": "fof(a, axiom, ![X]: (q(f(X)) | ~q(f(X)))). fof(g, conjecture, p).",
    "a Boolean argument": "tff(f, type, f: $o > $i). tff(g, conjecture, f(p) = $ite(p, a, f(~p))).",
    "a tuple": "tff(f, type, f: $i > [$i,$o]). tff(g, conjecture, ![X]: f(X) = [X,$true]).",
    "a function argument": "thf(h, type, h: ($i > $i) > $i). "
    "thf(g, conjecture, ![F: $i > $i]: ((F @ (h @ F)) = (h @ F))).",
    "choice": "thf(p, type, p: $i > $o). thf(g, conjecture, p @ (@+[X: $i]: (p @ X))).",
    "a definition too large for a table": "thf(t, type, all: ((($o > $o) > $o) > $o > $o) > $o). "
    "thf(d, definition, all = (^[P: (($o > $o) > $o) > $o > $o]: "
    "(P @ (^[F: $o > $o]: $true) @ $true))). "
    "thf(g, conjecture, all @ (^[Q: ($o > $o) > $o, B: $o]: ~B)).",
    "a polymorphic goal": LIST + "tff(g, conjecture, ![A: $tType, L: list(A)]: rev(A,L) = L).",
}


def find(text, work=3_000_000):
    return prove(read_text(text), Request(strategy="finder", time_limit=600, work_limit=work))


@pytest.mark.parametrize("case", FALSE_GOALS)
def test_a_false_goal_gets_a_model_that_checks_from_text(case):
    result = find(FALSE_GOALS[case])
    assert (result.status, result.checked) == ("CounterSatisfiable", True)
    assert result.failed_conjecture == "g"
    assert hammer.check(FALSE_GOALS[case], szs_text(result, "case")).valid


@pytest.mark.parametrize(
    "text",
    [
        "fof(g, conjecture, 1 != 2).",
        "fof(g, conjecture, 1/2 = 2/4).",
        'fof(g, conjecture, ?[X,Y]: X != Y). fof(a, axiom, "a" = "a" & "b" = "b").',
        "thf(g, conjecture, ~?[F: $i > $i > $o]: ![P: $i > $o]: ?[X: $i]: ((F @ X) = P)).",
        "tff(a, axiom, ![A: $tType, X: A, Y: A]: X = Y). tff(g, conjecture, p).",
        "fof(a, axiom, ![X,Y]: (f(X) = f(Y) => X = Y)). fof(g, conjecture, ![Y]: ?[X]: f(X) = Y).",
    ],
)
def test_the_finder_claims_nothing_without_a_finite_model(text):
    assert find(text, 50_000).status in ("GaveUp", "ResourceOut")


def test_the_smallest_group_that_is_not_abelian_has_six_elements():
    assert "$i = {0, 1, 2, 3, 4, 5}\n" in find(ABELIAN).interpretation_listing


@pytest.mark.parametrize("form", ["c{}", '"c{}"'])
def test_many_different_constants_get_an_element_each(form):
    names = ",".join(map(form.format, range(52)))
    assert find(f"tff(a, axiom, $distinct({names})). fof(g, conjecture, ?[X]: p(X)).").checked


@pytest.mark.parametrize("cores", [1, 3])
def test_pauses_do_not_change_the_model(cores):
    pieces = Schedule(
        "short", (Slice(load_strategy("finder"), 300), Slice(load_strategy("finder"), 1))
    )
    paused = prove(read_text(ABELIAN), Request(strategy=pieces, cores=cores, time_limit=600))
    assert paused.statistics.slices > 6
    assert paused.interpretation == find(ABELIAN).interpretation


def test_the_listing_names_the_conjecture_that_fails_and_where():
    result = hammer.prove(
        GROUP + "fof(true, conjecture, m(e,e) = e). fof(idempotent, conjecture, m(A,A) = A)."
    )
    assert result.failed_conjecture == "idempotent"
    assert "idempotent" in result.reason
    unit = int(result.interpretation_listing.split("e = ")[1][0])
    other = 1 - unit
    assert result.interpretation_listing.startswith(
        f"The conjecture idempotent fails at A = {other}.\n\n$i = {{0, 1}}\n"
    )
    table = f"m | 0 1\n--+----\n0 | {unit} {other}\n1 | {other} {unit}\n"
    assert table in result.interpretation_listing


def test_a_saturation_says_that_it_is_unchecked_and_by_default_gets_a_model():
    text = "fof(a, axiom, p(a)). fof(g, conjecture, p(b))."
    saturated = hammer.prove(text, strategy="complete")
    assert (saturated.status, saturated.checked) == ("CounterSatisfiable", False)
    assert "% Checked: no" in szs_text(saturated, "x")
    printed = szs_text(hammer.prove(text, guidance="none"), "x")
    assert "% SZS output start FiniteModel for x\nfof(model, interpretation," in printed
    assert "% SZS output end FiniteModel for x\n% Checked: yes\n" in printed


def test_a_wrong_model_is_an_internal_error_and_no_answer(monkeypatch):
    found = first_order._structure

    def spoiled(*arguments):
        structure = found(*arguments)
        for table in structure.tables.values():
            table.update(dict.fromkeys(table, 0))
        return structure

    monkeypatch.setattr(first_order, "_structure", spoiled)
    with pytest.raises(hammer.HammerError, match="our finite model is wrong") as caught:
        find(ABELIAN)
    assert caught.value.exit_code == 3


def test_e_reads_the_printed_model_as_we_do(eprover):
    text = GROUP + "fof(g, conjecture, ![X]: m(X,X) = X)."
    model = find(text).interpretation.replace("interpretation", "axiom").replace('"', "'")
    for goal in ("![X]: m(e,X) = X", "?[X]: m(X,X) != X"):
        problem = f"{model} fof(d, axiom, '0' != '1'). fof(g, conjecture, {goal})."
        command = [eprover, "--auto", "-s", "--cpu-limit=20"]
        output = subprocess.run(command, input=problem, capture_output=True, text=True).stdout
        assert "SZS status Theorem" in output


def test_an_easy_theorem_loads_neither_the_finder_nor_a_sat_solver():
    program = (
        "import sys, hammer\n"
        "assert hammer.prove('fof(a, axiom, p(a)). fof(g, conjecture, ?[X]: p(X)).').proved\n"
        "print([x for x in sys.modules if 'pysat' in x or 'models' in x])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"


@pytest.mark.parametrize("axiom", ["p(1) | ~p(1) | p(2)", "1.5 = 1.5", "$true | p(1) | p(2)"])
def test_numerals_that_are_only_in_tautologies_give_no_wrong_model(axiom):
    problem = f"fof(a, axiom, {axiom}). fof(g, conjecture, q)."
    assert hammer.prove(problem, guidance="none", time_limit=60).status == "GaveUp"
