"""A refusal names the cause and the mend, also where the cause is somewhere else in the problem."""

import pytest

import hammer
from hammer._prover import Control
from hammer.errors import InputError, TptpSyntaxError
from hammer.reading import read_file, read_text
from hammer.reading.premise_list import read_library, read_parts

SORT = "tff(s,type,s: $tType). tff(c,type,c: s).\n"


def error_of(read, *arguments, **keywords):
    with pytest.raises(InputError) as caught:
        read(*arguments, **keywords)
    return caught.value


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        ("fof(A1,axiom,p).", "starts in lower case or is quoted: write a1 or 'A1'"),
        ("fof(a,Axiom,p).", "A role is a word in lower case"),
        ("fof(a,p(c)).", "a name, a role and a formula"),
        ("fof(a,axiom,![X: $i]: p(X)).", "write tff in place of fof"),
        ("fof(a,type,c: $i).", "Only tff and thf have declarations"),
        ("cnf(a,axiom,p & q).", "write fof in place of cnf"),
        ("cnf(a,axiom,![X]: p(X)).", "write fof in place of cnf"),
        ("tff(a,axiom,p @ c).", "write thf in place of tff"),
        ("fof(a,axiom,![x]: p(x)).", "starts with a capital: write X"),
        ("fof(a,axiom,Man(c)).", "write man or 'Man' for a symbol"),
        ("fof(a,axiom,P => q).", "write p or 'P' for a symbol"),
        ("fof(a,axiom,p)\nfof(b,axiom,q).", "lacks its full stop"),
        ("fof(a,axiom,(p & (q | r).", "Close the 2 open brackets"),
        ("fof(a,axiom,p(c)", "Close the open bracket"),
        ("fof(my-name,axiom,p).", "needs single quotes"),
        ("tff(a,type,f: $i * $i > $i).", "as in (a * b) > c"),
        ("thf(a,type,f: $i -> $i).", "as in a > b"),
        ("fof(a,axiom,p) & q).", "one ) too many"),
        ("fof(a,axiom,p()).", "without arguments has no brackets"),
        ("fof(a,axiom,p & q => r).", "no precedence: add brackets"),
        ("fof(a,axiom,p -> q).", "no ->: write =>"),
        ("tff(a,axiom,p <-> q).", "no <->: write <=>"),
        ("fof(a,axiom,p && q).", "no &&: write &"),
        ("fof(a,axiom,p \\/ q).", "no \\/: write |"),
        ("fof(a,axiom,p and q).", "no and: write &"),
        ("fof(a,axiom,not p).", "no not: write ~"),
        ("fof(a,axiom,∀X: p(X)).", "no ∀: write ![X]:"),
        ("fof(a,axiom,!p).", "negation is ~"),
        ("// note\nfof(a,axiom,p).", "no //: write %"),
        ("tff(a,axiom,![X: $int]: X+1 = X).", "write $sum(A, B)"),
        ("fof(a,axiom,a >= b).", "write $greatereq(A, B)"),
    ],
)
def test_a_familiar_syntax_error_gets_its_mend_and_no_list_of_tokens(text, mend):
    error = error_of(read_text, text)
    assert type(error) is TptpSyntaxError
    assert mend in error.message
    assert "' or '" not in error.message


@pytest.mark.parametrize(
    "text", ["fof(a,axiom,p & f(a | b)).", "tff(a,type,f: s > s > ).", "fof(a,axiom,p order)."]
)
def test_another_syntax_error_gets_no_mend_that_does_not_fit(text):
    assert ". " not in error_of(read_text, text).message


@pytest.mark.parametrize("language", ["fof", "cnf"])
def test_brackets_round_a_term_change_nothing(language):
    plain = read_text(f"{language}(a,axiom,f(a,X) = X | ~ p | b != 1).")
    bracketed = read_text(f"{language}(a,axiom,(((f((a),(X))) = ((X))) | ~ ((p)) | (b) != (1))).")
    assert bracketed.export([0]) == plain.export([0])


@pytest.mark.parametrize("other", ["", "thf(t,type,truth: $o > $o)."], ids=["plain", "typed"])
def test_the_checker_reads_those_brackets_too(other):
    problem = f"{other} cnf(a,axiom,(f((X))) = (X)). fof(g,conjecture,((f(a))) = (a))."
    assert hammer.check(problem, hammer.prove(problem, time_limit=60).proof).valid


@pytest.mark.parametrize("formula", ["(p & q) = r", "p((a = b))", "(X)", "(~ a) = b"])
def test_brackets_do_not_make_a_formula_a_term_in_fof(formula):
    assert type(error_of(read_text, f"fof(a,axiom,{formula}).")) is TptpSyntaxError


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("tff(a,type,d: t).\ntff(t,type,t: $tType).", "of t comes too late, at x.p:3:12"),
        ("tff(a,axiom,p(c)).\ntff(p,type,p: s > $o).", "of p comes too late, at x.p:3:12"),
        ("thf(a,axiom,q).\nthf(q,type,q: $o).", "of q comes too late, at x.p:3:12"),
        ("tff(a,axiom,p(d)).\ntff(d,type,d: s).", "too late: its use at x.p:2:15 gave it"),
        ("tff(a,type,d: t).", "the sort t is not declared. Declare it above"),
        ("tff(a,axiom,p(c)).", "p is not declared"),
        ("tff(a,axiom,c = d).", "d is not declared"),
        ("tff(a,axiom,$ite(q,c,c) = d).", "d is not declared"),
        ("tff(a,axiom,![X: s]: X = c => X = c).", "X is free here"),
        ("fof(a,axiom,p(d)).\nfof(b,axiom,p(d,d)).", "but 1 earlier (it is used at x.p:2:13)"),
        ("fof(a,axiom,p(d) & p).", "but 1 earlier (it is used at x.p:2:13)"),
        ("tff(a,axiom,c(d) = c).", "(it is declared at x.p:1:35)"),
    ],
)
def test_an_error_about_a_name_gives_the_other_place(text, cause):
    assert cause in error_of(read_text, SORT + text, name="x.p").message


def test_a_mend_is_given_even_when_the_time_is_up():
    class Late(Control):
        stopped = True

    assert "write a1" in error_of(read_text, "fof(A1,axiom,p).", Late(60)).message


def test_a_declared_name_of_the_wrong_sort_is_not_called_undeclared():
    error = error_of(read_text, SORT + "tff(d,type,d: $i). tff(a,axiom,c = d).")
    assert error.message == "the sides of an equation have different sorts: s and $i"


def test_the_other_place_may_be_in_another_file(tmp_path):
    (tmp_path / "uses.ax").write_text("fof(a,axiom,p(a)).\ntff(b,axiom,![X: t]: X = X).")
    (tmp_path / "late.p").write_text("include('uses.ax').\ntff(t,type,t: $tType).")
    (tmp_path / "clash.p").write_text("fof(z,axiom,p).\ninclude('uses.ax').")
    assert f"at {tmp_path}/late.p:2:12" in error_of(read_file, tmp_path / "late.p").message
    assert f"at {tmp_path}/clash.p:1:13" in error_of(read_file, tmp_path / "clash.p").message


def test_the_other_place_may_be_in_another_premise_or_in_the_library():
    premises = ["tff(a,type,d: t).", "fof(b,axiom,q).", "tff(t,type,t: $tType)."]
    assert "too late, at premises[2]:1:12" in error_of(read_parts, premises, "").message
    library = read_library(["fof(b,axiom,q).", "fof(a,axiom,p(c))."], "sets")
    error = error_of(read_parts, [], "fof(g,conjecture,p).", base=library)
    assert "used at premises[1] of the library:1:13" in error.message
