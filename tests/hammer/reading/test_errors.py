"""Bad input gets its status, its place and its cause; deep or long input gets no crash."""

import pytest

from hammer._prover import Control, Interrupted
from hammer.errors import InappropriateError, InputError, TptpSyntaxError
from hammer.reading import FormulaCache, read_file, read_text
from hammer.reading.source import SIZE_LIMIT

NESTING_LIMIT = 100_000
TYPES = "tff(s,type,s: $tType). tff(c,type,c: s). tff(p,type,p: s > $o). tff(q,type,q: $o).\n"


def error_of(text, control=None):
    with pytest.raises(InputError) as caught:
        read_text(text, control, name="input.p")
    return caught.value


def assert_refused(kind, marked, cause):
    """The place of the error is marked with ¦."""
    error = error_of(TYPES + marked.replace("¦", ""))
    assert type(error) is kind
    assert cause in error.message
    assert error.location[:3] == ("input.p", 2, marked.index("¦") + 1)


def test_a_syntax_error_shows_everything_needed_to_mend_it():
    assert str(error_of("fof(a, axiom, p).\n\nfof('é', axiom, p(a b)).")) == (
        "input.p:3:21: unexpected 'b'; expected '(', ')' or ','\n"
        "  fof('é', axiom, p(a b)).\n"
        "                      ^"
    )


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("fof(a,axiom,r & t ¦| u).", "add brackets"),
        ("fof(a,axiom,r) ¦fof(b,axiom,r).", "unexpected 'fof'; expected '.'"),
        ("fof(a,axiom,![¦x]: r).", "expected a variable"),
        ("fof(a,axiom,(r &¦", "end of the text in the formula that starts on line 2"),
        ("¦/* open", "never closed"),
        ("fof(a,axiom,¦'open).", "not closed"),
        ('fof(a,axiom,r(¦"a\\n")).', "escape"),
        ("fof(a,axiom,¦'').", "cannot be empty"),
        ("fof(a,axiom,caf¦é).", "needs single quotes"),
        ("fof(a,axiom,¦\0).", "U+0000"),
        ("fof(a,axiom,¦\udc80).", "not UTF-8"),
        ("¦fog(a,axiom,r).", "'fof'"),
    ],
)
def test_bad_syntax(marked, cause):
    assert_refused(TptpSyntaxError, marked, cause)


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("fof(a,¦axoim,r).", "the role axoim is not one of axiom,"),
        ("fof(a,¦type,r).", "needs a declaration"),
        ("tff(a,¦axiom,r: $o).", "needs the role type"),
        ("tff(a,axiom,r(¦d: $i)).", "a statement of its own"),
        ("tff(a,type,d: ¦t).", "the sort t is not declared"),
        ("tff(a,type,¦c: (s * s) > $o).", "declared as (s * s) > $o, but an earlier"),
        ("tff(a,type,¦$true: $o).", "built in"),
        ("tff(a,axiom,¦p(d)).", "argument 1 of p has the sort $i, but must have s"),
        ("fof(a,axiom,![X]: ¦p(X)).", "argument 1 of p"),
        ("fof(a,axiom,¦r(c)).", "has the sort s, but must have $i"),
        ('tff(a,axiom,¦c != "c").', "different sorts: s and $i"),
        ("tff(a,axiom,¦$distinct(c,c,d)).", "different sorts"),
        ("fof(a,axiom,¦$distinct).", "needs arguments"),
        ("fof(a,axiom,¦$true(d)).", "takes no arguments"),
        ("fof(a,axiom,¦p(c,c)).", "p has 2 arguments here, but 1 earlier"),
        ("fof(a,axiom,¦c).", "c is a predicate here"),
        ("fof(a,axiom,r(¦q)).", "q is a function or constant here"),
        ("tff(a,axiom,![X]: ¦X).", "the variable X is not a formula"),
        ('tff(a,axiom,~ ¦"c").', "a term, not a formula"),
        ("fof(a,axiom,¦'\udc80').", "not UTF-8"),
        ("¦include('any.ax').", "not allowed here"),
        ("thf(a,axiom,p @ ¦d).", "d is not declared"),
        ("thf(a,axiom,p @ ¦q).", "argument 1 of p must have the type s, but this has $o"),
        ("thf(a,axiom,p @ c @ ¦c).", "p has the type s > $o, and cannot take this argument"),
        ("thf(a,axiom,(![X: s]: ¦p @ X)).", "An application after a binder, ~ or = needs brackets"),
        ("thf(a,axiom,p = (¦^[X: $i]: q)).", "must have the type s > $o, but this has $i > $o"),
        ("tff(a,axiom,![Key: $tType,X: Key]: p(¦X)).", "must have the type s, but this has Key"),
        ("tff(n,type,n: !>[A: $tType]: A). tff(a,axiom,p(¦n)).", "n needs its 1 type argument"),
        ("tff(l,type,l: $tType > $tType). tff(a,type,d: ¦l).", "l has 0 arguments here, but"),
        ("tff(a,type,f: ¦list(s)).", "the type list is not declared"),
        ("tff(a,axiom,r(¦$i)).", "the type $i stands where a term is needed"),
        ("tff(a,axiom,r(¦q & q)).", "argument 1 of r must have the type $i, but this has $o"),
        ("tff(a,axiom,p($ite(q,c,¦q))).", "this branch of $ite must have the type s"),
        ("tff(a,axiom,$let(d: s,d := ¦q,p(d))).", "the assigned value must have the type s"),
        ("tff(a,axiom,¦$let([d: s,e: s],d := c,p(d))).", "a name that it does not assign"),
    ],
)
def test_ill_formed_input(marked, cause):
    assert_refused(InputError, marked, cause)


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("¦tpi(a,input,r).", "tpi"),
        ("tff(a,type,f: ¦s > $tType).", "a dependent type"),
        ("thf(a,axiom,?[¦A: $tType]: q).", "not universal and outermost"),
        ("thf(a,axiom,q & ![¦A: $tType]: q).", "not universal and outermost"),
        ("tff(a,type,f: ¦s * s).", "product"),
        ("tff(a,type,f: s > (¦s * s)).", "product"),
        ("tff(a,type,n: $real). fof(b,axiom,r(¦3)).", "the number 3 as a plain constant"),
        ("tff(a,type,n: $real). fof(b,axiom,¦$less(n,n)).", "arithmetic ($less)"),
        ("fof(a,axiom,¦$less(1,2)).", "arithmetic ($less)"),
        ("cnf(a,axiom,¦$$system).", "$$system"),
        ("tff(a,axiom,¦{$box} @ (q)).", "non-classical"),
        ("tff(a,¦logic,$modal == []).", "another logic"),
        ("fof(a,¦fi_domain,![X]: X = d).", "interpretation"),
        ("fof(a,¦axiom-local,q).", "subrole"),
    ],
)
def test_other_logics_are_inappropriate(marked, cause):
    assert_refused(InappropriateError, marked, cause)


def test_a_message_about_a_long_line_is_short():
    name = "'" + "é" * 100_000 + "'"
    for text in (f"fof(a,axiom,{name} & {name}(c)).", f"fof(a,axiom,{name} {name})."):
        assert len(str(error_of(text))) < 600


NESTS = {
    "terms": lambda depth: "f(a,b," * (depth - 1) + "a" + ")" * (depth - 1) + " = a",
    "negations": lambda depth: "~" * depth + "p",
    "implications": lambda depth: "p => (" * depth + "p" + ")" * depth,
    "conjunctions": lambda depth: "(" * depth + "p" + " & p)" * depth,
    "quantifiers": lambda depth: "![X]:" * (depth - 1) + "p(X)",
}


@pytest.mark.parametrize("nest", NESTS.values(), ids=NESTS)
@pytest.mark.parametrize("language", ["fof", "tff"])
def test_nesting_is_read_up_to_its_limit(nest, language):
    problem = read_text(f"{language}(a,axiom,{nest(NESTING_LIMIT)}).", cache=FormulaCache())
    assert problem.figures()["nodes"] >= NESTING_LIMIT
    assert problem.symbols_of(0)
    assert "limit of 100000" in error_of(f"{language}(a,axiom,{nest(NESTING_LIMIT + 1)}).").message


@pytest.mark.parametrize("nest", ["~ {}", "(q => {})", "((^[B: $o]: B) @ {})", "$ite(q,q,{})"])
def test_higher_order_nesting_past_the_limit_is_refused(nest):
    before, after = (part * (NESTING_LIMIT + 1) for part in nest.split("{}"))
    assert "nested deeper" in error_of(f"{TYPES}thf(a,axiom,{before}q{after}).").message


def test_brackets_that_never_close_are_refused_early():
    error = error_of("fof(a,axiom," + "(" * 5_000_000)
    assert "nested deeper" in error.message
    assert error.location.column < 1_000_000


def test_a_syntax_error_deep_in_a_formula_is_explained():
    assert "expected" in error_of("fof(a,axiom," + "~" * 5000 + "p q).").message


def test_a_chain_has_no_limit():
    problem = read_text("cnf(a,axiom," + " | ".join(["p"] * 3 * NESTING_LIMIT) + ").")
    assert problem.figures()["size"] == 3 * NESTING_LIMIT + 1


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "large.p").open("wb") as file:
        file.truncate(SIZE_LIMIT + 1)
    with pytest.raises(InputError, match="over the limit of 256 MB"):
        read_file(tmp_path / "large.p")


@pytest.mark.parametrize("name", ["absent.p", ".", "x" * 5000, "nul\0.p"], ids=range(4))
def test_a_file_that_cannot_be_read_is_named(tmp_path, name):
    with pytest.raises(InputError, match=f"cannot read {tmp_path}"):
        read_file(tmp_path / name)


@pytest.mark.parametrize("text", ["fof(a,axiom,p).", "%\n" * 100_000], ids=["formula", "comments"])
def test_a_stopped_control_interrupts(text):
    control = Control(60)
    control.cancel()
    with pytest.raises(Interrupted):
        read_text(text, control)
