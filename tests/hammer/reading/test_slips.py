"""Legal input that was probably not meant gets a warning with its place, and little else does."""

import pytest

from hammer._prover import Control
from hammer.reading import FormulaCache, read_file, read_text, restrict
from hammer.reading.flattening import Flattened
from hammer.reading.premise_list import read_library, read_parts
from hammer.reading.slips import EMPTY, NO_CONJECTURE, Slips

GOAL = "\nfof(goal, conjecture, $true)."
LISTS = "fof(a, axiom, ![L]: len(rev(L)) = len(L) & sorted(nil)).\n"
TYPED = """thf(t, type, list: $tType). thf(t, type, nil: list). thf(t, type, empty: list > $o).
thf(t, type, emty: list > $o). thf(t, type, nill: $o). thf(a, axiom, empty @ nil).
"""


def warnings_of(problem, proved=False):
    problem = read_text(problem, name="x.p") if isinstance(problem, str) else problem
    return Slips(problem, Control(60)).warnings(proved)


@pytest.mark.parametrize("language", ["fof", "tff"])
@pytest.mark.parametrize(
    ("marked", "name", "mend"),
    [
        ("![L]: len(rev(L)) = len(¦Ls)", "Ls", "binds only L"),
        ("mortal(¦Socrates)", "Socrates", "start a constant with a lower-case letter"),
        ("![X]: man(X) => mortal(¦X)", "X", "write ![X]: (A => B)"),
    ],
)
def test_a_free_variable(language, marked, name, mend):
    text = f"{language}(a, axiom, {marked})."
    (warning,) = warnings_of(text.replace("¦", "") + GOAL, proved=True)
    assert warning.startswith(f"x.p:1:{text.index('¦') + 1}: {name} is a free variable, so a ")
    assert warning.endswith(mend)


def test_a_free_variable_in_higher_order_logic():
    (warning,) = warnings_of("thf(t, type, p: $i > $o).\nthf(a, axiom, p @ Who)." + GOAL)
    assert warning.startswith("x.p:2:19: Who is a free variable")


def test_only_a_few_are_given_and_the_goal_comes_first():
    text = "".join(f"fof(a{n}, axiom, p(X{n})).\n" for n in range(1200))
    found = warnings_of(text + "fof(g, conjecture, p(Y)).")
    assert [each.split()[1] for each in found] == ["Y", "X0", "X1"]
    assert found[-1].endswith("(and 1,198 more of this kind)")


def test_a_cached_formula_keeps_its_warning():
    cache, text = FormulaCache(), "fof(a, axiom, p(X))." + GOAL
    first, second = (warnings_of(read_text(text, cache=cache)) for _ in range(2))
    assert first == second != ()


def test_a_library_warns_only_of_the_premises_that_are_chosen():
    library = read_library(["fof(a, axiom, p(c)).", "fof(b, axiom, p(X))."], "sets")
    whole, part = (
        warnings_of(read_parts(["fof(c, axiom, q(Y))."], GOAL, base=base))
        for base in (library, restrict(library, ["a"]))
    )
    places = ["premises[1] of the library:1:17", "premises[0]:1:17"]
    assert [each.partition(": ")[0] for each in whole] == places
    assert part == whole[1:]


def test_places_in_a_flattened_problem_lead_back_to_the_files(tmp_path):
    (tmp_path / "a.ax").write_text("% é\n\nfof(x, axiom, p(Z)). fof('é', axiom, p(X)).\n")
    main = tmp_path / "main.p"
    main.write_text("include('a.ax', ['é']).\n\n  fof(g, conjecture,\n  p(Y)).")
    direct, flat = warnings_of(read_file(main)), Flattened(main)
    places = [each.partition(": ")[0] for each in direct]
    assert places == [f"{main}:4:5", f"{tmp_path}/a.ax:3:40"]
    sent = warnings_of(read_text(flat.text, name=str(main)))
    assert sent != direct == tuple(map(flat.relocated, sent))


@pytest.mark.parametrize(
    ("premises", "marked", "advice"),
    [
        (LISTS, "fof(g, conjecture, ![L]: len(L) = ¦lenn(L)).", "Did you mean len?"),
        (LISTS, "fof(g, conjecture, ¦sotred(nil)).", "Did you mean sorted?"),
        (LISTS, "fof(g, conjecture, sorted(¦nIl)).", "Did you mean nil?"),
        (LISTS, "fof(g, conjecture, ¦lenn(nil, nil) = nil).", "Is a premise missing?"),
        (LISTS, "fof(g, conjecture, sorted(¦mine)).", "Is a premise missing?"),
        ("fof(a, axiom, 'a$').\n", "fof(g, conjecture, ¦'p$').", "Is a premise missing?"),
        (TYPED, "thf(g, conjecture, ¦emty @ nil).", "Did you mean empty?"),
        (TYPED, "thf(g, conjecture, ¦nill).", "Is a premise missing?"),
    ],
)
def test_a_symbol_of_the_goal_alone_counts_once_the_proof_has_failed(premises, marked, advice):
    text = premises + marked.replace("¦", "")
    (warning,) = warnings_of(text)
    assert warning.startswith(f"x.p:{len(text.splitlines())}:{marked.index('¦') + 1}: ")
    assert warning.endswith(f"is in the conjecture, but in no premise. {advice}")
    assert warnings_of(text, proved=True) == ()


def test_two_premises_with_one_name():
    (warning,) = warnings_of("fof(a, axiom, p).\nfof('a', axiom, q)." + GOAL)
    assert warning.startswith("x.p:2:1: the premise at x.p:1:1 is named a too")


def test_a_problem_without_a_goal():
    assert warnings_of("fof(a, axiom, p). cnf(b, axiom, q).") == (NO_CONJECTURE,)
    assert warnings_of("tff(t, type, c: $i). % fof(g, conjecture, p).") == (EMPTY,)


@pytest.mark.parametrize(
    "text",
    [
        "cnf(a, axiom, p(X)).",
        "fof(a, axiom, p). fof(b, negated_conjecture, ~p).",
        "fof(a, axiom, p). fof(a, axiom, p). fof(a, conjecture, p).",
        "fof(g, conjecture, p(c) => q).",
        "fof(a, axiom, p(1)). fof(g, conjecture, p(2)).",
        "".join(f"fof(a{n}, axiom, p(var{n}))." for n in range(40)) + "fof(g,conjecture,p(var99)).",
    ],
    ids=["clauses", "negated", "repeated", "no premises", "numeral", "fixed variable"],
)
def test_what_exporters_write_gets_no_warning(text):
    assert warnings_of(text) == ()
