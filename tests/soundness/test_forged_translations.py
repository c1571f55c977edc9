"""A proof whose translation was tampered with is refused, at the step that is wrong.

Each forgery would prove a conjecture that does not follow. Beside it stands the honest proof from
which it was made, so that the refusal is known to come from the one change.
"""

import pytest

import hammer
from hammer.checker.logic import Bank, Invalid
from hammer.checker.reader.problem import ProblemTexts
from hammer.checker.reader.statements import Text, split
from hammer.checker.typed.dictionary import Translation

TYPES = """thf(s,type,s: $tType). thf(t,type,t: $tType). thf(a,type,a: $i). thf(b,type,b: $i).
thf(r,type,r: $i > $i > $o). thf(flat,type,flat: ($i > $i) > $o).
thf(k,type,k: !> [A: $tType] : $o).
"""


def cited(name, role, formula):
    return f"thf({name},{role},{formula},file('p',{name}))."


def derived(name, rule, parent, formula, hints=""):
    status = {"negate_conjecture": "cth", "skolemize": "esa"}.get(rule, "thm")
    role = "negated_conjecture" if status == "cth" else "plain"
    return (
        f"thf({name},{role},{formula},inference({rule},[status({status})],[{parent}]),[{hints}])."
    )


def entry(name, type_, meaning):
    source = f"introduced(definition,[],[]),[stands_for($thf({meaning}))]"
    return f"tff(t_{name},type,{name}: {type_},{source})."


def clash(atom, asserting, denying):
    """First-order steps that derive $false from two typed ones."""
    return f"""tff(yes,plain,{atom},inference(translate,[status(thm)],[{asserting}])).
    tff(no,plain,~{atom},inference(translate,[status(thm)],[{denying}])).
    tff(end,plain,$false,inference(resolution,[status(thm)],[yes,no]),
        [instantiate(yes,[]),resolve(no,[],0)])."""


def check(premise, goal, *lines):
    problem = f"{TYPES}thf(p,axiom,{premise}). thf(g,conjecture,{goal})."
    proof = [cited("p", "axiom", premise), cited("g", "conjecture", goal), *lines]
    return hammer.check(problem, "\n".join(proof))


def negated(goal):
    return derived("n", "negate_conjecture", "g", f"~ ({goal})")


def assert_only_the_forgery_fails(honest, forged, step, cause):
    assert honest.valid, honest.message
    assert not forged.valid
    assert forged.bad_step == step
    assert cause in forged.message


def test_a_wrong_instance():
    def attempt(premise):
        instance = derived("i", "instantiate", "p", "k @ t", "types($thf(t))")
        steps = negated("k @ t"), instance, entry("c", "$o", "k @ t"), clash("c", "i", "n")
        return check(premise, "k @ t", *steps)

    honest = attempt("! [A: $tType] : (k @ A)")
    assert_only_the_forgery_fails(
        honest, attempt("! [A: $tType] : (k @ s)"), "i", "another formula"
    )
    assert_only_the_forgery_fails(honest, attempt("k @ s"), "i", "more types than")


@pytest.mark.parametrize(("value", "cause"), [("a", "another formula"), ("Y", "Y is free")])
def test_a_captured_variable(value, cause):
    def attempt(goal, value):
        instance = derived("i", "instantiate", "p", goal, f"terms($thf({value}))")
        steps = negated(goal), instance, entry("c", "$o", goal), clash("c", "i", "n")
        return check("! [X: $i] : ? [Y: $i] : (r @ X @ Y)", goal, *steps)

    honest = attempt("? [Y: $i] : (r @ a @ Y)", "a")
    assert_only_the_forgery_fails(honest, attempt("? [Y: $i] : (r @ Y @ Y)", value), "i", cause)


@pytest.mark.parametrize(
    ("meaning", "step", "cause"),
    [
        ("^ [Y: $i] : X", "yes", "X is free"),
        ("^ [Y: $i] : a", "no", "read back, it is not n"),
        ("^ [X: $i,Y: $i] : X", "yes", "does not have the type of its sort"),
    ],
)
def test_a_lifted_lambda_that_lacks_an_argument(meaning, step, cause):
    def attempt(constant, meaning):
        goal = f"flat @ (^ [Y: $i] : {constant})"
        dictionary = [
            entry("function", "$tType", "$i > $i"),
            entry("is_flat", "function > $o", "flat"),
            entry("lifted", "function", meaning),
        ]
        steps = negated(goal), *dictionary, clash("is_flat(lifted)", "p", "n")
        return check("flat @ (^ [Y: $i] : a)", goal, *steps)

    assert_only_the_forgery_fails(attempt("a", "^ [Y: $i] : a"), attempt("b", meaning), step, cause)


@pytest.mark.parametrize(
    ("rule", "type_", "cause"),
    [
        ("negate_conjecture", "s", "s is not fresh"),
        ("negate_conjecture", "$i", "must be a plain word"),
        ("instantiate", "s", "it assumes the conjecture"),
    ],
)
def test_an_instantiated_conjecture(rule, type_, cause):
    def attempt(premise, rule, type_, hints):
        return check(
            premise,
            "! [A: $tType] : (k @ A)",
            "thf(d,type,new: $tType).",
            derived("n", rule, "g", f"~ (k @ {type_})", f"types($thf({type_}))"),
            derived("i", "instantiate", "p", f"k @ {type_}", hints),
            entry("c", "$o", f"k @ {type_}"),
            clash("c", "i", "n"),
        )

    honest = attempt("! [A: $tType] : (k @ A)", "negate_conjecture", "new", "types($thf(new))")
    assert_only_the_forgery_fails(honest, attempt(f"k @ {type_}", rule, type_, ""), "n", cause)


def test_one_name_at_two_types():
    def attempt(goal, *dictionary):
        return check("k @ s", goal, negated(goal), *dictionary, clash("c", "p", "n"))

    at_s, at_t = entry("c", "$o", "k @ s"), entry("c", "$o", "k @ t").replace("t_c", "again")
    honest = attempt("k @ s", at_s)
    assert_only_the_forgery_fails(honest, attempt("k @ t", at_s), "no", "read back")
    assert_only_the_forgery_fails(honest, attempt("k @ t", at_t), "yes", "read back")
    assert_only_the_forgery_fails(honest, attempt("k @ t", at_s, at_t), "again", "entry already")
    redeclared = attempt("k @ t", "thf(d,type,k: $o).", at_s)
    assert_only_the_forgery_fails(honest, redeclared, "d", "another type already")


def test_a_witness_that_is_not_new():
    def attempt(premise, witness):
        return check(
            premise,
            "! [X: $i] : (r @ X @ X)",
            "thf(d,type,new: $i).",
            negated("! [X: $i] : (r @ X @ X)"),
            derived("w", "skolemize", "n", f"~ (r @ {witness} @ {witness})", hint(witness)),
            derived("i", "instantiate", "p", f"r @ {witness} @ {witness}", hint(witness)),
            entry("c", "$o", f"r @ {witness} @ {witness}"),
            clash("c", "i", "w"),
        )

    def hint(term):
        return f"terms($thf({term}))"

    honest = attempt("! [X: $i] : (r @ X @ X)", "new")
    assert_only_the_forgery_fails(honest, attempt("r @ a @ a", "a"), "w", "a is not fresh")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("thf(x,plain,r @ a @ b,introduced(tautology,[choice],[])).", "not the axiom choice"),
        ("thf(x,plain,a != b,introduced(tautology,[distinct_objects],[])).", "not a distinct"),
        ("thf(x,plain,r @ a @ b,inference(split,[status(thm)],[p])).", "another formula"),
        ("thf(x,axiom,r @ a @ b,file('p',p)).", "no such axiom"),
        ("tff(x,plain,c,introduced(tautology,[dictionary],[])).", "it is not true"),
    ],
)
def test_an_invented_fact(line, cause):
    premise, goal = "(r @ a @ b) | (r @ b @ a)", "r @ a @ b"
    forged = check(premise, goal, negated(goal), entry("c", "$o", goal), line, clash("c", "x", "n"))
    assert (forged.valid, forged.bad_step) == (False, "x")
    assert cause in forged.message


@pytest.mark.parametrize(
    ("last", "cause"),
    [('"o0"', "an object twice"), ("a", "not a distinct"), ('"new"', "not a distinct")],
)
def test_a_long_list_of_objects_with_a_stranger(last, cause):
    objects = [f'"o{number}"' for number in range(60)]
    premise, goal = " & ".join(f"(r @ {each} @ a)" for each in objects), '"o1" != "o2"'

    def attempt(listed):
        source = "introduced(tautology,[distinct_objects],[])"
        pair = derived("y", "instantiate", "n", '"o1" = "o2"')
        claim = f"thf(x,plain,$distinct({','.join(listed)}),{source})."
        differ = f'thf(z,plain,"o1" != "o2",{source}).'
        ending = entry("c", "$o", '"o1" = "o2"'), clash("c", "y", "z")
        return check(premise, goal, negated(goal), claim, pair, differ, *ending)

    assert_only_the_forgery_fails(attempt(objects), attempt([*objects, last]), "x", cause)


@pytest.mark.parametrize(
    ("type_", "use", "declarations", "claim"),
    [
        (
            "$tType",
            '![X: "a",Y: "b"]: X = X',
            'thf(a,type,"a": u). thf(b,type,"b": u).',
            '"a" != "b"',
        ),
        ("!>[A: $tType]: A", '"a"($i) != "b"($i)', "", '("a" @ u) != ("b" @ u)'),
    ],
)
def test_a_distinct_object_cannot_be_moved_to_another_type(type_, use, declarations, claim):
    """The engine's reader refuses these problems too, but it is not trusted."""

    def attempt(type_, use, declarations, claim):
        problem = f"""tff(u,type,u: $tType). tff(a,type,"a": {type_}). tff(b,type,"b": {type_}).
        tff(p,axiom,{use})."""
        proof = f"{declarations} thf(x,plain,{claim},introduced(tautology,[distinct_objects],[]))."
        bank, texts = Bank(), ProblemTexts().followed_by([Text(problem.encode(), {})])
        translation = Translation(bank, texts.statements(bank.poll))
        for line in split(proof.encode(), bank.poll):
            translation.add(line)

    attempt("u", '"a" != "b"', "", '"a" != "b"')
    with pytest.raises(Invalid, match="a term of one type"):
        attempt(type_, use, declarations, claim)


def test_a_first_order_problem_has_no_instance_at_the_truth_values():
    """TF1's type variables need not range over $o, unless its terms may have that type."""
    premise = "! [A: $tType,X: A,Y: A] : X = Y"
    problem = f"tff(p,axiom,{premise})."
    proof = [
        f"tff(p,axiom,{premise},file('p',p)).",
        derived(
            "i", "instantiate", "p", "$false", "types($thf($o)),terms($thf($true),$thf($false))"
        ),
        "tff(end,plain,$false,inference(translate,[status(thm)],[i])).",
    ]
    assert hammer.check(problem + "tff(q,axiom,![B: $o]: (B | ~B)).", "\n".join(proof)).valid
    assert "has no type argument with $o" in hammer.check(problem, "\n".join(proof)).message
