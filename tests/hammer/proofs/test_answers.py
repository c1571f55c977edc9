"""Each question gets its own answer, which is a value where the premises give one."""

import pytest

import hammer
from hammer.search.report import szs_text

PLUS = "![Y]: plus(z,Y) = Y & ![X,Y]: plus(s(X),Y) = s(plus(X,Y))"


def asked(axiom, questions, strategy="base"):
    problem = f"fof(a, axiom, {axiom})."
    problem += "".join(f"fof(q{n}, question, {each})." for n, each in enumerate(questions))
    result = hammer.prove(problem, strategy=strategy, guidance="none", time_limit=60)
    printed = szs_text(result, "x")
    assert hammer.check(problem, printed).valid
    return problem, printed, list(result.answers)


@pytest.mark.parametrize("strategy", ["base", "mzr02", "complete"])
@pytest.mark.parametrize(
    ("axiom", "questions", "answers"),
    [
        ("p(a) & q(b)", ["?[X]: p(X)", "?[X]: q(X)"], ["[[a]|_]", "[[b]|_]"]),
        ("p(a) & q(b)", ["p(a)", "?[X]: q(X)", "?[X,Y]: (p(Y) & q(X))"], ["[[b]|_]", "[[b,a]|_]"]),
        ("p(a) & q(b)", ["?[X]: p(X)", "?[X]: p(X)"], ["[[a]|_]", "[[a]|_]"]),
        ("p(a) & q(b)", ["![X]: (p(X) => ?[X]: q(X))", "?[X]: p(X)"], ["[[a]|_]"]),
        ("p(a) & q(b)", ["?[X]: (p(X) | r(X))", "?[X]: q(X)"], ["[[a]|_]", "[[b]|_]"]),
        (
            "p(a) & q(b) & r(b) & s(c)",
            [
                f"?[X]: ({x} | (u(X) & v(X)) | (u(X) & w(X)))"
                for x in ("p(X)", "(q(X) & r(X))", "s(X)")
            ],
            ["[[a]|_]", "[[b]|_]", "[[c]|_]"],
        ),
        ("seat(norway) = oslo", ["?[X]: seat(norway) = X"], ["[[oslo]|_]"]),
        ("oslo = seat(norway)", ["?[X]: X = seat(norway)"], ["[[oslo]|_]"]),
        ("f(a) = b & g(b) = c", ["?[X,Y]: (f(a) = X & g(X) = Y)"], ["[[b,c]|_]"]),
        (f"{PLUS} & two = s(s(z))", ["?[X]: plus(two,two) = X"], ["[[s(s(s(s(z))))]|_]"]),
        (f"![X,Y]: plus(X,Y) = plus(Y,X) & {PLUS}", ["?[X]: plus(z,z) = X"], ["[[z]|_]"]),
        ("f(a) = g(a) & g(a) = f(a)", ["?[X]: h(f(a)) = X"], ["[[h(f(a))]|_]"]),
        ("p(a) | f(a) = b", ["?[X]: f(a) = X"], ["[[f(a)]|_]"]),
    ],
)
def test_answers(strategy, axiom, questions, answers):
    assert asked(axiom, questions, strategy)[2] == answers


def test_a_witness_that_the_proof_found_is_left_as_it_is():
    answers = asked("wise(socrates) & socrates = teacher(plato)", ["?[X]: wise(X)"])[2]
    assert answers == ["[[socrates]|_]"]


def test_an_alternative_of_one_question_does_not_split_another():
    *_, (either, single) = asked("(p(a) | p(b)) & q(c)", ["?[X]: p(X)", "?[X]: q(X)"])
    assert either in ("[([a]|[b])|_]", "[([b]|[a])|_]")
    assert single == "[[c]|_]"


def test_the_check_holds_each_line_to_its_own_question():
    problem, printed, _ = asked("p(a) & f(c) = b", ["?[X]: p(X)", "?[X]: f(c) = X"])
    assert hammer.check(problem, printed.replace("[[b]|_]", "[[f(c)]|_]")).valid
    assert not hammer.check(problem, printed.replace("[[b]|_]", "[[a]|_]")).valid
    assert not hammer.check(problem, printed.replace("[[a]|_]", "[[b]|_]")).valid
