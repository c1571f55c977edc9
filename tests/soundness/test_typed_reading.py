"""The checker and the engine give a typed problem one meaning, which is the manual's."""

import pytest

import hammer
from hammer.checker.typed import reader

SORT = "tff(s,type,s: $tType).\n"
TYPED = "tff(two,axiom,![B: $o]: (B | ~B)).\n"


def prove(problem):
    return hammer.prove(problem, time_limit=30, given_limit=200)


def assert_proved_and_checked(problem):
    result = prove(problem)
    assert result.status == "Theorem"
    verdict = hammer.check(problem, result.proof)
    assert verdict.valid, verdict.message


@pytest.mark.parametrize("terms", ["s,a,b", "s(a),a,b", "[s,a],[a,a]"])
def test_distinct_keeps_a_term_that_is_named_like_a_sort(terms):
    problem = f"{SORT}{TYPED}tff(p,axiom,a != b). tff(g,conjecture,$distinct({terms}))."
    assert prove(problem).status in ("CounterSatisfiable", "GaveUp")


def test_a_proof_cannot_drop_a_term_that_is_named_like_a_sort():
    def attempt(goal):
        problem = f"{SORT}{TYPED}tff(p,axiom,a != b). tff(g,conjecture,{goal})."
        proof = f"""thf(a,type,a: $i). thf(b,type,b: $i).
        tff(p,axiom,a != b,file('p',p)). tff(g,conjecture,{goal},file('p',g)).
        thf(n,negated_conjecture,a = b,inference(negate_conjecture,[status(cth)],[g])).
        thf(i,plain,$false,inference(instantiate,[status(thm)],[p,n])).
        tff(end,plain,$false,inference(translate,[status(thm)],[i]))."""
        return hammer.check(problem, proof)

    assert attempt("$distinct(a,b)").valid
    assert attempt("$distinct(s,a,b)").bad_step == "n"


@pytest.mark.parametrize(
    "formulas",
    [
        f"{TYPED}tff(p,axiom,$distinct(s,a,b)). tff(g,conjecture,s != a).",
        "tff(p,axiom,s). tff(g,conjecture,$ite(s,a,b) = a).",
        "thf(c,type,s: s). thf(g,conjecture,(@+[X: s]: (X = s)) = s).",
        "thf(c,type,s: s). thf(g,conjecture,(@-[X: s]: (X = s)) = s).",
    ],
)
def test_a_name_may_be_both_a_sort_and_a_symbol(formulas):
    assert_proved_and_checked(SORT + formulas)


@pytest.mark.parametrize("annotation", ["f(a):b", "X:b", "a,[$fot(X):s]", "a,[$thf({a} + b)]"])
def test_annotations_are_ignored(annotation):
    lines = ("thf(t,type,p: $o", "thf(a,axiom,p", "thf(g,conjecture,p")
    assert_proved_and_checked("".join(f"{line},{annotation}).\n" for line in lines))


def test_a_connective_gives_its_type_to_an_equality_sign():
    assert_proved_and_checked("thf(g,conjecture,(<=>) = (=)).")


def test_a_type_constructor_may_take_its_arguments_one_at_a_time():
    assert_proved_and_checked(
        """thf(t,type,pair: $tType > $tType > $tType). thf(c,type,c: (pair @ $i) @ $o).
        thf(g,conjecture,?[X: pair @ $i @ $o]: (X = c))."""
    )


def test_a_declaration_of_a_proof_needs_a_name():
    verdict = hammer.check("thf(t,type,p: $o).", "thf(d,type,p & p).")
    assert (verdict.bad_step, verdict.message) == ("d", "step d: it declares nothing")


def test_an_undeclared_term_of_distinct_has_the_type_of_the_first():
    assert_proved_and_checked("tff(p,axiom,$distinct($true,q)). tff(g,conjecture,~q).")


def test_a_distinct_object_takes_no_arguments():
    with pytest.raises(hammer.InputError, match="takes no arguments"):
        prove('thf(t,type,a: $i). thf(g,conjecture,("o" @ a) = ("o" @ a)).')


def test_the_checker_leaves_unused_untyped_premises_unread(monkeypatch):
    problem = """fof(used, axiom, f(a) = b & p(b)). fof(unused, axiom, q(a)).
    tff(g, conjecture, $ite(p(b), p(f(a)), $false))."""
    proof, parsed, parse = prove(problem).proof, set(), reader.parse_content
    monkeypatch.setattr(reader, "parse_content", lambda x, y: parsed.add(x.name) or parse(x, y))
    assert hammer.check(problem, proof).valid
    assert parsed == {"used", "g"}


def test_an_undeclared_side_of_an_equation_has_the_type_of_its_first_use():
    booleans = f"{TYPED}tff(first, axiom, p | q | r). tff(g, conjecture, p = q | q = r | p = r)."
    assert_proved_and_checked(booleans)
    individuals = booleans.replace("p | q | r)", "s(p, q, r))")
    assert not hammer.check(individuals, prove(booleans).proof).valid


def test_an_untyped_equation_between_formulas_is_refused_after_a_typed_formula_too():
    with pytest.raises(hammer.InputError, match="a formula is a side of an equation"):
        prove(f"{TYPED}fof(first, axiom, p | q). fof(g, conjecture, p = q).")


def test_a_proof_about_very_deep_tuples_is_withheld_with_a_warning():
    left, right = ("[" * 600 + name + ",c]" * 600 for name in "ab")
    problem = f"tff(e, axiom, a = b). tff(g, conjecture, {left} = {right})."
    result = hammer.prove(problem, time_limit=30, strategy="complete")
    assert not result.proved
    assert any("nested too deeply" in warning for warning in result.warnings)
