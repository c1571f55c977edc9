"""A lemma of arithmetic that does not hold is refused. Beside each stands its honest twin."""

import pytest

import hammer
from hammer.checker.lemmas import Lemmas
from hammer.checker.logic import EQUAL, OR, Bank, Invalid
from hammer.checker.steps import Lemma

PROBLEM = "tff(g,conjecture,$less(1,2))."
PROOF = """tff(g,conjecture,$less(1,2),file('p',g)).
thf(n,negated_conjecture,~ ($less @ 1 @ 2),inference(negate_conjecture,[status(cth)],[g])).
tff(t1,type,i: $int). tff(t2,type,j: $int). tff(t3,type,r: $real). tff(t4,type,q: $rat).
{extra}
tff(no,plain,~$less(1,2),inference(translate,[status(thm)],[n])).
tff(yes,plain,$less(1,2),introduced(tautology,[farkas([1])],[])).
tff(end,plain,$false,inference(resolution,[status(thm)],[yes,no]),
    [instantiate(yes,[]),resolve(no,[],0)])."""


def check_lemma(rule, clause):
    lemma = f"tff(lemma,plain,{clause},introduced(tautology,[{rule}],[]))."
    return hammer.check(PROBLEM, PROOF.format(extra=lemma))


@pytest.mark.parametrize(
    ("rule", "honest", "forged"),
    [
        ("farkas([1,1])", "$lesseq(i,0) | $lesseq(1,i)", "$lesseq(r,0.0) | $lesseq(1.0,r)"),
        ("farkas([1,1])", "$lesseq(i,0) | $lesseq(1,i)", "$lesseq(q,0/1) | $lesseq(1/1,q)"),
        ("farkas([1,1])", "$lesseq(i,0) | $lesseq(1,i)", "$lesseq(i,0) | $lesseq(2,i)"),
        ("farkas([1,1])", "$less(r,0.0) | $lesseq(0.0,r)", "$less(r,0.0) | $less(0.0,r)"),
        ("farkas([1,1])", "$less(i,j) | $lesseq(j,i)", "$less(i,j) | $lesseq(0,i)"),
        ("farkas([1,-1])", "$less(r,1.0) | r != 0.0", "$less(r,1.0) | $less(r,0.0)"),
        ("farkas([1,-1])", "$less(r,1.0) | r != 0.0", "$less(r,1.0) | r = 0.0"),
        ("farkas([0,1])", "$less(r,r) | $less(1,2)", "$less(r,r) | $less(2,1)"),
        (
            "farkas([1,-1])",
            "$product(2,i) != 7 | $product(2,i) != 7",
            "$product(2,i) != 6 | $product(2,i) != 6",
        ),
        (
            "farkas([1,1])",
            "$lesseq($to_real($product(i,j)),0.0) | $lesseq(1,$product(j,i))",
            "$lesseq($product($to_real(i),r),0.0) | $lesseq(1.0,$product(r,$to_real(i)))",
        ),
        (
            "farkas([1])",
            "$less(0,$sum(9223372036854775807,1))",
            "$less($sum(9223372036854775807,1),0)",
        ),
        ("ring", "$sum(0.1,0.2) = 3.0e-1", "$sum(0.1,0.2) = 0.30000000000000004"),
        ("ring", "2/4 = 1/2", "2/4 != 1/2"),
        ("ring", "$quotient(r,1.0) = r", "$quotient(r,r) = 1.0"),
        ("ring", "$quotient(0.0,2.0) = 0.0", "$quotient(0.0,0.0) = 0.0"),
        ("ring", "$to_real($to_rat($to_real(q))) = $to_real(q)", "$to_real($to_rat(r)) = r"),
        ("ring", "$to_int(i) = i", "$to_real($to_int(r)) = r"),
        ("ring", "$quotient(1,2) = 1/2", "$to_rat($quotient_e(1,2)) = 1/2"),
        ("excluded_middle", "i = j | i != j", "i = j | i != 0"),
        (
            "product_zero",
            "! [X_int:$int,Y_int:$int] : (X_int != 0 | $product(X_int,Y_int) = 0)",
            "! [X_int:$int,Y_int:$int] : $product(X_int,Y_int) = 0",
        ),
    ],
)
def test_a_false_lemma(rule, honest, forged):
    assert check_lemma(rule, honest).valid, check_lemma(rule, honest).message
    assert check_lemma(rule, forged).bad_step == "lemma"


@pytest.mark.parametrize(
    ("rule", "clause", "cause"),
    [
        ("farkas([])", "$false", "does not give"),
        ("farkas([1])", "$less(1,2) | $less(2,1)", "one factor for each"),
        ("farkas([i])", "$less(1,2)", "not a number"),
        ("farkas([1/0])", "$less(1,2)", "denominator"),
        ("obvious", "$less(1,2)", "no rule"),
        ("ring", "1.0e999999999 = 1.0e999999999", "too long"),
    ],
)
def test_a_malformed_lemma(rule, clause, cause):
    verdict = check_lemma(rule, clause)
    assert verdict.bad_step == "lemma"
    assert cause in verdict.message


@pytest.mark.parametrize(
    "line",
    [
        "tff(t,type,$int: $tType,introduced(definition,[],[]),[stands_for($thf($i))]).",
        "thf(t,type,$less: $int > $int > $o).",
        "tff(t,plain,$less(2,1) <=> $true,"
        "introduced(definition,[new_symbols(definition,[less])],[])).",
        "tff(t,plain,~$less(1/1,2/1),inference(translate,[status(thm)],[n])).",
        "tff(t,plain,~$lesseq(1,2),inference(translate,[status(thm)],[n])).",
        "tff(t,plain,~$less(1,3),inference(translate,[status(thm)],[n])).",
    ],
)
def test_numbers_cannot_be_given_another_meaning(line):
    assert hammer.check(PROBLEM, PROOF.format(extra="")).valid
    assert hammer.check(PROBLEM, PROOF.format(extra=line)).bad_step == "t"


def test_a_type_variable_ranges_over_numbers_only_if_the_problem_has_them():
    premise = "tff(one,axiom,! [A: $tType,X: A,Y: A] : X = Y)."
    proof = """tff(a,axiom,! [A: $tType,X: A,Y: A] : X = Y,file('p',one)).
    thf(b,plain,0 = 1,inference(instantiate,[status(thm)],[a]),
        [types($thf($int)),terms($thf(0),$thf(1))]).
    tff(yes,plain,0 = 1,inference(translate,[status(thm)],[b])).
    tff(no,plain,0 != 1,introduced(tautology,[farkas([1])],[])).
    tff(end,plain,$false,inference(resolution,[status(thm)],[yes,no]),
        [instantiate(yes,[]),resolve(no,[],0)])."""
    assert hammer.check(f"{premise} tff(two,axiom,$less(1,2)).", proof).valid
    assert hammer.check(premise, proof).bad_step == "b"


def test_a_variable_is_no_numeral_whatever_its_name():
    bank = Bank()
    one = bank.make(bank.symbol("1", (), "$int"))
    Lemmas(bank).require(bank.make(EQUAL, one, one), Lemma("ring"))
    with pytest.raises(Invalid):
        Lemmas(bank).require(bank.make(EQUAL, bank.variable("1", "$int"), one), Lemma("ring"))


def test_a_factor_must_be_exact():
    """Hammer's own steps reach the checker as objects, and a float cannot tell the bounds apart."""
    bank = Bank()
    lemmas = Lemmas(bank)
    r, low, high = (
        bank.make(bank.symbol(x, (), "$real")) for x in ("r", "1e20", f"{10**20 + 1}.0")
    )
    honest, forged = (
        bank.make(OR, lemmas.apply("$lesseq", r, above), lemmas.apply("$lesseq", below, r))
        for above, below in ((high, low), (low, high))
    )
    lemmas.require(honest, Lemma("farkas", (1, 1)))
    with pytest.raises(Invalid, match="not an exact number"):
        lemmas.require(forged, Lemma("farkas", (1.0, 1.0)))


@pytest.mark.parametrize(("sort", "valid"), [("$real", True), ("$rat", False), ("$int", False)])
def test_an_entry_has_the_sort_of_numbers_that_is_declared(sort, valid):
    lines = f"""tff(h,type,h: {sort},introduced(definition,[],[]),[stands_for($thf(0.5))]).
    tff(t,plain,h = h,introduced(tautology,[dictionary],[]))."""
    verdict = hammer.check(PROBLEM, PROOF.format(extra=lines))
    assert verdict.valid == valid, verdict.message
    assert valid or "does not have the type of its sort" in verdict.message


def test_the_numerals_of_fof_have_no_values():
    proof = """fof(a,axiom,1 != 01,file('p',a)).
    cnf(b,plain,1 = 01,introduced(tautology,[ring],[]))."""
    assert hammer.check("fof(a,axiom,1 != 01).", proof).bad_step == "b"


def test_no_finite_model_has_numbers():
    def problem(sort):
        return f"tff(s,type,s: $tType). tff(a,axiom,! [X: {sort},Y: {sort}] : X = Y)."

    model = hammer.prove(problem("s"), strategy="finder").interpretation
    assert hammer.check(problem("s"), model).valid
    assert "all of $int" in hammer.check(problem("$int"), model).message
    assert not hammer.prove(problem("$int"), strategy="finder").status.disproved
