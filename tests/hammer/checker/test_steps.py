"""Each kind of step in a valid proof, and each way to get it wrong, through the printed text."""
# ruff: noqa: E501

import pytest

from hammer.proofs.verify import verify
from hammer.reading import read_text


def infer(name, clause, rule, parents, hints, language="cnf"):
    source = f"inference({rule},[status(thm)],[{parents}])"
    return f"{language}({name}, plain, {clause}, {source}, [{hints}]).\n"


def leaf(name, role, formula, language="fof"):
    return f"{language}({name}, {role}, {formula}, file('p',{name})).\n"


def negate(name, formula, parents, language="fof"):
    source = f"inference(negate_conjecture,[status(cth)],[{parents}])"
    return f"{language}({name}, negated_conjecture, {formula}, {source}).\n"


def skolem(name, formula, symbols):
    source = f"introduced(axiom_of_choice,[new_symbols(skolem,[{symbols}])],[])"
    return f"fof({name}, plain, {formula}, {source}).\n"


def define(name, formula, symbol):
    source = f"introduced(definition,[new_symbols(definition,[{symbol}])],[])"
    return f"fof({name}, definition, {formula}, {source}).\n"


RESOLUTION = (
    "fof(all, axiom, ![X]: (p(X) => q(X))). fof(one, axiom, p(a) & p(b))."
    "fof(g, conjecture, q(a)). fof(h, conjecture, p(a)).",
    leaf("all", "axiom", "![X]: (p(X) => q(X))")
    + leaf("one", "axiom", "p(a) & p(b)")
    + leaf("g", "conjecture", "q(a)")
    + leaf("h", "conjecture", "p(a)")
    + negate("n", "~(q(a) & p(a))", "g,h")
    + infer("c1", "~p(Y) | q(Y)", "clausify", "all", "bind(X,Y)")
    + infer("c2", "p(a)", "clausify", "one", "branch(0)")
    + infer("c3", "~q(a) | ~p(a)", "clausify", "n", "")
    + infer("c4", "~p(a)", "resolution", "c1,c3", "instantiate(c1,[bind(Y,a)]),resolve(c3,[],0)")
    + infer("c5", "$false", "resolution", "c4,c2", "instantiate(c4,[]),resolve(c2,[],0)"),
)
EQUALITY = (
    "cnf(e, axiom, f(X) = a | r). cnf(d, axiom, g(f(b)) != g(a)). cnf(nr, axiom, ~r).",
    leaf("e", "axiom", "![X]: (f(X) = a | r)")
    + leaf("d", "axiom", "g(f(b)) != g(a)")
    + leaf("nr", "axiom", "~r")
    + infer("c1", "a = f(X) | r", "clausify", "e", "bind(X,X)")
    + infer(
        "c2",
        "r",
        "superposition",
        "d,c1",
        "instantiate(d,[]),rewrite(c1,[bind(X,b)],0,rtl,0,[0,0]),reflexivity",
    )
    + infer(
        "c3",
        "b = f(X) | r | b != a",
        "factoring",
        "c1",
        "instantiate(c1,[]),rewrite_assuming(b,0,[0])",
    )
    + infer("c4", "$false", "resolution", "c2,nr", "instantiate(c2,[]),resolve(nr,[],0)"),
)
WALK = (
    "cnf(e, axiom, f(X,X) = X | r). cnf(d, axiom, g(h(f(a,a)),f(f(b,b),b),f(a,b)) != c)."
    "cnf(nr, axiom, ~r). cnf(w, axiom, g(h(a),b,f(a,b)) = c).",
    leaf("e", "axiom", "![X]: (f(X,X) = X | r)")
    + leaf("d", "axiom", "g(h(f(a,a)),f(f(b,b),b),f(a,b)) != c")
    + leaf("nr", "axiom", "~r")
    + leaf("w", "axiom", "g(h(a),b,f(a,b)) = c")
    + infer("c1", "f(X,X) = X | r", "clausify", "e", "bind(X,X)")
    + infer(
        "c2",
        "g(h(a),b,f(a,b)) != c | r",
        "rewriting",
        "d,c1",
        "instantiate(d,[]),rewrite_next(c1,0,ltr,0,0,[0,0,0]),"
        "rewrite_next(c1,0,ltr,0,2,[1,0]),rewrite_next(c1,0,ltr,0,1,[])",
    )
    + infer(
        "c3", "$false", "cut", "c2,w,nr", "instantiate(c2,[]),resolve(w,[],0),resolve(nr,[],0)"
    ),
)
SYMBOLS = (
    "fof(ax, axiom, ![X]: ?[Y]: (r(X,Y) & t)). fof(g, conjecture, ![U]: ?[V]: r(U,V))."
    "fof(unused, axiom, taken(old)).",
    leaf("ax", "axiom", "![X]: ?[Y]: (r(X,Y) & t)")
    + leaf("g", "conjecture", "![U]: ?[V]: r(U,V)")
    + negate("n", "~ ![U]: ?[V]: r(U,V)", "g")
    + infer("m", "![X]: ((?[Y]: r(X,Y)) & t)", "miniscope", "ax", "move([1])", "fof")
    + skolem("k1", "![X]: ((?[Y]: r(X,Y)) => r(X,f(X)))", "f")
    + skolem("k2", "(?[V]: r(c,V)) => ![U]: ?[V]: r(U,V)", "c")
    + define("d1", "![Z]: (d(Z) <=> r(Z,f(Z)))", "d")
    + infer(
        "c1", "d(W)", "clausify", "m,k1,d1", "bind(X,W),branch(0),use(k1,[]),use(d1,[bind(Z,X)])"
    )
    + infer("c2", "~d(Z) | r(Z,f(Z))", "clausify", "d1", "bind(Z,Z),branch(0)")
    + infer("c3", "~r(c,V)", "clausify", "n,k2", "use(k2,[]),bind(V,V)")
    + infer(
        "c4",
        "$false",
        "resolution",
        "c1,c2,c3",
        "instantiate(c2,[bind(Z,c)]),resolve(c1,[bind(W,c)],0),resolve(c3,[bind(V,f(c))],0)",
    ),
)
DISTINCT = (
    'fof(ax, axiom, $distinct(a,b,c)). fof(or, axiom, "x" = "y" | c = a).',
    leaf("ax", "axiom", "$distinct(a,b,c)")
    + leaf("or", "axiom", '"x" = "y" | c = a')
    + 'fof(o, plain, "y" != "x", introduced(tautology,[distinct_objects],[])).\n'
    + infer("c1", "a != c", "clausify", "ax", "pair(0,2)")
    + infer(
        "c2", "$false", "cut", "or,o,c1", "instantiate(or,[]),resolve(o,[],0),resolve(c1,[],0)"
    ),
)
SORTS = (
    "tff(s, type, s: $tType). tff(ta, type, a: s). tff(tb, type, b: s)."
    "tff(ax, axiom, ![X:s]: X = a). tff(g, conjecture, b = a). tff(i, axiom, i1 != i2).",
    "tff(t1, type, a: s).\n"
    + leaf("ax", "axiom", "![X:s]: X = a", "tff")
    + leaf("g", "conjecture", "b = a", "tff")
    + negate("n", "b != a", "g", "tff")
    + infer("c1", "![Y:s]: Y = a", "clausify", "ax", "bind(X:s,Y:s)", "tff")
    + infer("c2", "$false", "cut", "c1,n", "instantiate(c1,[bind(Y:s,b)]),resolve(n,[],0)", "tff"),
)


@pytest.mark.parametrize(
    ("case", "premises"),
    [
        (RESOLUTION, ("all", "one")),
        (EQUALITY, ("e", "d", "nr")),
        (WALK, ("e", "d", "nr", "w")),
        (SYMBOLS, ("ax",)),
        (DISTINCT, ("ax", "or")),
        (SORTS, ("ax",)),
    ],
)
def test_a_right_proof_is_valid(case, premises):
    verdict = verify(read_text(case[0]), case[1])
    assert (verdict.valid, verdict.used_premises) == (True, premises), verdict.message


# The proof, the text to replace and its replacement, the first bad step, and a part of the cause.
ERRORS = {
    "leaf changed": (RESOLUTION, "p(a) & p(b)", "p(a) & q(b)", "one", "no such axiom"),
    "leaf renamed": (RESOLUTION, "file('p',one)", "file('p',all)", "one", "no such axiom"),
    "conjecture as axiom": (RESOLUTION, "g, conjecture", "g, axiom", "g", "no such axiom"),
    "conjecture assumed": (RESOLUTION, "[one])", "[h])", "c2", "assumes the conjecture"),
    "conjecture left out": (RESOLUTION, "[g,h]", "[g]", "n", "all the conjectures"),
    "negation wrong": (RESOLUTION, "~(q(a) & p(a))", "~q(a)", "n", "not the negation"),
    "literal dropped": (RESOLUTION, "~p(Y) | q(Y)", "q(Y)", "c1", "lacks"),
    "literal flipped": (RESOLUTION, "c4, plain, ~p(a)", "c4, plain, p(a)", "c4", "lacks"),
    "other branch": (RESOLUTION, "branch(0)", "branch(1)", "c2", "lacks"),
    "branch too far": (RESOLUTION, "branch(0)", "branch(2)", "c2", "no part"),
    "branch negative": (RESOLUTION, "branch(0)", "branch(-2)", "c2", "not a position"),
    "hint left over": (RESOLUTION, "branch(0)", "branch(0),branch(0)", "c2", "left over"),
    "hint unknown": (RESOLUTION, "branch(0)", "trust_me", "c2", "unknown"),
    "variable unbound": (RESOLUTION, "bind(X,Y)", "", "c1", "no term"),
    "instance wrong": (RESOLUTION, "bind(Y,a)", "bind(Y,b)", "c4", "lacks"),
    "constant bound": (RESOLUTION, "bind(Y,a)", "bind(b,a)", "c4", "is bound"),
    "pivot wrong": (RESOLUTION, "resolve(c3,[],0)", "resolve(c3,[],1)", "c4", "lacks"),
    "pivot too far": (RESOLUTION, "resolve(c3,[],0)", "resolve(c3,[],2)", "c4", "no literal"),
    "parent is itself": (RESOLUTION, "[c4,c2]", "[c5,c2]", "c5", "not an earlier"),
    "parents misstated": (RESOLUTION, "[c4,c2]", "[c4,c1]", "c5", "list of parents"),
    "chain not started": (RESOLUTION, "instantiate(c4,[])", "resolve(c4,[],0)", "c5", "start"),
    "chain restarted": (RESOLUTION, "resolve(c2,[],0)", "instantiate(c2,[])", "c5", "middle"),
    "name reused": (RESOLUTION, "cnf(c2,", "cnf(c1,", "c1", "has this name"),
    "role misstated": (RESOLUTION, "c2, plain", "c2, axiom", "c2", "role"),
    "status misstated": (RESOLUTION, "status(cth)", "status(thm)", "n", "status"),
    "source missing": (RESOLUTION, ", file('p',one)", "", "one", "no source"),
    "arity wrong": (RESOLUTION, "c2, plain, p(a)", "c2, plain, p(a,a)", "c2", "does not take"),
    "no contradiction": (RESOLUTION, "$false", "q(b)", "c5", "last step"),
    "direction wrong": (EQUALITY, "rtl", "ltr", "c2", "does not fit"),
    "position wrong": (EQUALITY, "0,[0,0])", "0,[1,0])", "c2", "does not fit"),
    "position absent": (EQUALITY, "0,[0,0])", "0,[0,1])", "c2", "no position"),
    "no equation": (EQUALITY, "],0,rtl", "],1,rtl", "c2", "not an equation"),
    "condition dropped": (EQUALITY, "c2, plain, r", "c2, plain, $false", "c2", "lacks"),
    "unequal sides dropped": (EQUALITY, "0,[0,0])", "0,[0,0]),rewrite_assuming(b,0,[0])", "c2", "lacks"),
    "assumption dropped": (EQUALITY, " | b != a", "", "c3", "lacks"),
    "formula as clause": (EQUALITY, "[c2,nr]), [instantiate(c2", "[e,nr]), [instantiate(e", "c4", "a clause"),
    "walk above the atom": (WALK, "0,2,[1,0]", "0,4,[0,1,0]", "c2", "levels up"),
    "walk off the term": (WALK, "0,2,[1,0]", "0,2,[3,0]", "c2", "no position"),
    "walk to another head": (WALK, "0,2,[1,0]", "0,2,[0]", "c2", "does not fit"),
    "walk to no instance": (WALK, "0,2,[1,0]", "0,2,[2]", "c2", "does not fit"),
    "walk ends early": (WALK, ",rewrite_next(c1,0,ltr,0,1,[])", "", "c2", "lacks"),
    "walk drops a condition": (WALK, "!= c | r", "!= c", "c2", "lacks"),
    "walk replaces the atom": (WALK, "ltr,0,1,[]", "rtl,0,3,[]", "c2", "is bound"),
    "move misstated": (SYMBOLS, "![X]: ((?[Y]: r(X,Y)) & t)", "?[Y]: ![X]: r(X,Y)", "m", "another"),
    "quantifiers swapped": (SYMBOLS, "move([1])", "move([])", "m", "cannot move"),
    "move off target": (SYMBOLS, "move([1])", "move([1,1])", "m", "no quantifier"),
    "Skolem argument lost": (SYMBOLS, "=> r(X,f(X))", "=> r(X,f)", "k1", "does not take"),
    "Skolem variable free": (SYMBOLS, "![X]: ((?[Y]: r(X,Y)) => r(X,f(X)))", "(?[Y]: r(X,Y)) => r(X,f)", "k1", "free"),
    "Skolem argument wrong": (SYMBOLS, "=> r(X,f(X))", "=> r(X,f(old))", "k1", "neither side"),
    "Skolem way reversed": (SYMBOLS, "(?[V]: r(c,V)) => ![U]", "(?[V]: r(c,V)) => ?[U]", "k2", "neither side"),
    "existential bound": (SYMBOLS, "n,k2]), [use(k2,[])", "n]), [bind(U,c)", "c3", "no Skolem axiom"),
    "use of wrong instance": (SYMBOLS, "bind(Z,X)", "bind(Z,c)", "c1", "left over"),
    "use of a fact": (SYMBOLS, "n,k2]), [use(k2", "n,ax]), [use(ax", "c3", "neither an"),
    "half of <=> wrong": (SYMBOLS, "bind(Z,Z),branch(0)", "bind(Z,Z),branch(1)", "c2", "lacks"),
    "definition circular": (SYMBOLS, "<=> r(Z,f(Z))", "<=> ~d(Z)", "d1", "not fresh"),
    "definition open": (SYMBOLS, "<=> r(Z,f(Z))", "<=> r(Z,Q)", "d1", "free variable"),
    "definition loses argument": (SYMBOLS, "![Z]: (d(Z)", "![Z,Q]: (d(Z)", "d1", "left side"),
    "definition of a pattern": (SYMBOLS, "(d(Z) <=>", "(d(f(Z)) <=>", "d1", "left side"),
    "definition repeats": (SYMBOLS, "![Z]: (d(Z)", "![Z,Z]: (d(Z,Z)", "d1", "twice"),
    "definition one-way": (SYMBOLS, "d(Z) <=>", "d(Z) =>", "d1", "main connective"),
    "same object": (DISTINCT, '"y" != "x"', '"x" != "x"', "o", "same object"),
    "constant as object": (DISTINCT, '"y" != "x"', '"y" != a', "o", "not a distinct"),
    "foreign object": (DISTINCT, '"y" != "x"', '"y" != "z"', "o", "has no"),
    "objects equal": (DISTINCT, '"y" != "x"', '"y" = "x"', "o", "not a disequation"),
    "pair of one": (DISTINCT, "pair(0,2)", "pair(0,0)", "c1", "no pair"),
    "instance ill sorted": (SORTS, "bind(Y:s,b)", "bind(Y:s,i1)", "c2", "is bound"),
    "binding ill sorted": (SORTS, "bind(X:s,Y:s)", "bind(X:s,Y)", "c1", "is bound"),
    "clause ill sorted": (SORTS, "![Y:s]", "![Y:$i]", "c1", "does not take"),
    "variable for formula": (SORTS, "![Y:s]: Y = a", "![Y:$o]: Y", "c1", "for a formula"),
    "type redeclared": (SORTS, "a: s", "a: $i", "t1", "another type"),
}  # fmt: skip


@pytest.mark.parametrize("error", ERRORS)
def test_the_first_bad_step_is_named(error):
    (problem, proof), old, new, step, cause = ERRORS[error]
    assert proof.count(old) == 1
    verdict = verify(read_text(problem), proof.replace(old, new))
    assert (verdict.valid, verdict.bad_step) == (False, step)
    assert cause in verdict.message


@pytest.mark.parametrize(
    "axioms",
    [
        skolem("bad", "(?[X]: r(X,X)) => r(old,old)", "old"),
        skolem("bad", "(?[X]: r(X,X)) => r('old','old')", "'old'"),
        skolem("bad", "(?[X]: X != c) => c != c", "c"),
        skolem("bad", "(?[X,Y]: X != Y) => c != c", "c,c"),
        skolem("bad", "(?[X]: r(X,X)) => r(1,1)", "1"),
        skolem("one", "(?[X]: t) => t", "old").replace("one", "bad"),
        skolem("one", "(?[X]: taken(X)) => taken(c)", "c")
        + skolem("bad", "(?[X]: ~taken(X)) => ~taken(c)", "c"),
        skolem("one", "(?[X]: X != e) => c != e", "c")
        + skolem("bad", "(?[X]: X = old) => e = old", "e"),
        define("bad", "t <=> $false", "t"),
        define("one", "d <=> t", "d") + define("bad", "d <=> ~t", "d"),
        define("one", "d <=> e", "d") + define("bad", "e <=> ~d", "e"),
    ],
)
def test_a_symbol_with_a_meaning_cannot_be_introduced(axioms):
    verdict = verify(read_text(SYMBOLS[0]), axioms)
    assert verdict.bad_step == "bad"
    assert "not fresh" in verdict.message or "cannot be introduced" in verdict.message


def test_a_false_conjecture_does_not_prove_itself():
    verdict = verify(read_text("fof(g, conjecture, $false)."), leaf("g", "conjecture", "$false"))
    assert (verdict.valid, verdict.bad_step) == (False, "g")


def test_nothing_is_negated_without_a_conjecture():
    verdict = verify(read_text("fof(a, axiom, p)."), negate("n", "~$true", ""))
    assert "all the conjectures" in verdict.message


def test_a_skolem_term_is_not_captured():
    problem = read_text("fof(a, axiom, r(a,a)).")
    captured = skolem("bad", "![X]: ((?[Y]: ![X]: r(X,Y)) => ![X]: r(X,f(X)))", "f")
    assert "neither side" in verify(problem, captured).message


@pytest.mark.parametrize("text", ["", "% SZS status Timeout for p\n", "include('proof.s')."])
def test_a_text_without_steps_is_invalid(text):
    assert not verify(read_text(RESOLUTION[0]), text).valid
