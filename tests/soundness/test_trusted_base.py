"""A verdict rests on the checker and the problem's bytes, whatever the engine makes of them."""

import pytest

import hammer
from hammer import _prover
from hammer.checker.logic import EQUAL, FALSE, NOT, Bank
from hammer.checker.proof import BadStep, check
from hammer.checker.steps import Chain, DistinctObjects, Instantiate, Reflexivity, Step
from hammer.proofs.verify import verify
from hammer.reading import read_text
from hammer.search.report import szs_text

THEOREM = "fof(a, axiom, p). fof(g, conjecture, p)."
CONTRADICTION = "fof(a, axiom, p). fof(b, axiom, ~p)."
SKOLEMIZED = "fof(a, axiom, ?[X]: p(X)). fof(b, axiom, ![X]: ~p(X))."
ONE_ELEMENT = "fof(a, axiom, ![X]: X = a)."
GOAL = "fof(g, conjecture, p)."


def prove(problem="", **keywords):
    return hammer.prove(problem, strategy="base", guidance="none", time_limit=60, **keywords)


@pytest.fixture
def misread(monkeypatch):
    """After `misread(text)` the engine's reader sees that text, whatever it is given."""
    reader = _prover.TextReader

    def replace(text):
        data = text.encode()
        monkeypatch.setattr(_prover, "TextReader", lambda to, _, *rest: reader(to, data, *rest))

    return replace


@pytest.mark.parametrize(
    ("written", "seen", "cause"),
    [
        ("fof(a, axiom, ~p). " + GOAL, THEOREM, "no such axiom"),
        ("/* fof(a, axiom, p). */ " + GOAL, THEOREM, "no such axiom"),
        ("fof(b, axiom, q, $thf(fof(a, axiom, p).)). " + GOAL, THEOREM, "no such axiom"),
        (THEOREM + " fof(h, conjecture, q).", THEOREM, "all the conjectures"),
        ("fof(a, axiom, p). fof(b, conjecture, ~p).", CONTRADICTION, "no such axiom"),
        (THEOREM + " unaccounted for", THEOREM, "cannot read the problem"),
        (ONE_ELEMENT + ' % "x" "y"', ONE_ELEMENT + 'fof(b, axiom, p("x", "y")).', "has no"),
    ],
)
def test_a_misread_problem_gets_no_verdict(misread, written, seen, cause):
    proof = prove(seen).proof
    misread(seen)
    with pytest.raises(hammer.HammerError, match=cause) as caught:
        prove(written)
    assert caught.value.exit_code == 3
    verdict = hammer.check(written, proof)
    assert not verdict.valid
    assert cause in verdict.message


def test_the_checker_applies_a_selection_itself(tmp_path, monkeypatch):
    (tmp_path / "facts.ax").write_text("fof(a, axiom, p). fof(b, axiom, q).")
    (tmp_path / "goal.p").write_text("include('facts.ax', [b]). " + GOAL)
    monkeypatch.setattr(_prover.ProblemBuilder, "select", lambda *_: None)
    with pytest.raises(hammer.HammerError, match="no such axiom named a"):
        prove(tmp_path / "goal.p")


def test_the_status_is_the_checkers(misread):
    misread(CONTRADICTION)
    result = prove(CONTRADICTION + " fof(g, conjecture, q).")
    assert result.status is hammer.Status.THEOREM
    assert "premises are contradictory" in result.warnings[-1]


@pytest.mark.parametrize("cited", ["before", "after", "conjecture", "declared"])
def test_a_new_symbol_is_fresh_even_if_the_engine_overlooks_its_use(misread, cited):
    proof = prove(SKOLEMIZED)
    [skolem] = (step for step in proof.steps if step.rule == "axiom_of_choice")
    name = skolem.formula.rpartition("p(")[2].partition(")")[0]
    leaf = f"fof(c, axiom, q({name}), file(x, c)).\n"
    written, text = {
        "before": (leaf, leaf + proof.proof),
        "after": (leaf, proof.proof + leaf),
        "conjecture": (f"fof(g, conjecture, q({name})).", proof.proof),
        "declared": (f"tff(t, type, {name}: $i).", proof.proof),
    }[cited]
    misread(SKOLEMIZED)
    assert f"{name} is not fresh" in hammer.check(SKOLEMIZED + written, text).message


def test_a_formula_that_is_not_cited_is_not_parsed(misread):
    misread(THEOREM)
    assert prove(THEOREM + " thf(other, axiom, (^[X]: X) @ q).").used_premises == ("a",)


def test_a_variable_cannot_pose_as_a_distinct_object():
    bank = Bank()
    x, y = bank.variable('"x"', "$i"), bank.variable('"y"', "$i")
    apart = Step("apart", bank.make(NOT, bank.make(EQUAL, x, y)), DistinctObjects())
    end = Step("end", bank.make(FALSE), Chain("r", (Instantiate(apart, {x: y}), Reflexivity())))
    with pytest.raises(BadStep, match="not a distinct object"):
        check(bank, read_text('fof(a, axiom, p("x", "y")).').texts, [apart, end])


@pytest.mark.parametrize("rest", ["fof(old,axiom,q).", " \r x", "% more"])
def test_text_after_a_lone_carriage_return_in_a_comment_is_refused(rest):
    with pytest.raises(hammer.TptpSyntaxError, match="lone carriage return") as caught:
        prove(f"\n% dropped: \r{rest}\nfof(g, conjecture, q).")
    assert caught.value.location[:3] == ("problem", 2, 12)


@pytest.mark.parametrize(
    "text",
    [
        f"% a\r\n{THEOREM} % b\r\r\n% c\r \t\n% d\r",
        f"/* % a\rb */\rfof('%', axiom, p).\r{GOAL}\r",
    ],
)
def test_other_carriage_returns_are_blanks(text):
    assert prove(text).status is hammer.Status.THEOREM


@pytest.mark.parametrize(
    ("premises", "conjecture", "cause", "place"),
    [
        (["fof(a, axiom, q). /*"], "*/ fof(h, conjecture, q).", "never closed", "premises[0]:1:19"),
        (["", "/*"], GOAL + "/**/" + CONTRADICTION, "never closed", "premises[1]:1:1"),
        (["fof(a, axiom, q &", "p)."], GOAL, "unexpected end", "premises[0]:1:18"),
        (["fof(a, axiom, p)."], "fof(g, axiom, ~p).", "no goal", "conjecture:1:1"),
        ([CONTRADICTION], "% " + GOAL, "no goal", "conjecture:1:1"),
        (["", THEOREM], GOAL, "conjecture g is among the premises", "premises[1]:1:19"),
        (["tff(t, type, p: $o).\nfof(q, question, p)."], "", "question q", "premises[0]:2:1"),
    ],
)
def test_each_part_of_a_request_is_a_text_with_its_own_role(premises, conjecture, cause, place):
    with pytest.raises(hammer.InputError, match=cause) as caught:
        prove(premises=premises, conjecture=conjecture)
    assert str(caught.value.location) == place


@pytest.mark.parametrize(
    ("premises", "conjecture", "status"),
    [
        (["fof(a, axiom, p)."], "tff(t, type, q: $o). tff(g, conjecture, p | q).", "Theorem"),
        (["fof(a, axiom, q => p)."], "fof(h, hypothesis, q). " + GOAL, "Theorem"),
        (["fof(a, axiom, p)."], "fof(g, question, p).", "Theorem"),
        (["cnf(a, axiom, p)."], "cnf(g, negated_conjecture, ~p).", "Unsatisfiable"),
        (["cnf(a, axiom, p). % last", "cnf(g, negated_conjecture, ~p)."], "", "Unsatisfiable"),
    ],
)
def test_a_goal_may_come_in_any_of_these_ways(premises, conjecture, status):
    assert prove(premises=premises, conjecture=conjecture).status == status


QUESTION = "fof(a, axiom, p(a) & r(b)). fof(q, question, ?[X]: p(X))."


@pytest.mark.parametrize(
    ("problem", "old", "new"),
    [
        (THEOREM, "status Theorem", "status Unsatisfiable"),
        (THEOREM, "status Theorem", "status CounterSatisfiable"),
        (CONTRADICTION, "status Unsatisfiable", "status Theorem"),
        (THEOREM, "% Strategy", "/*\n * SZS status GaveUp */ %"),
        (THEOREM, "% Strategy", "%SZS answers Tuple [[a]|_]\n%"),
        (QUESTION, "[[a]|_]", "[[b]|_]"),
        (QUESTION, "[[a]|_]", "[[a]|_] [[b]|_]"),
    ],
)
def test_an_altered_szs_line_makes_a_proof_invalid(problem, old, new):
    output = szs_text(prove(problem), "SZS status Unknown.p")
    assert hammer.check(problem, output).valid
    verdict = hammer.check(problem, output.replace(old, new))
    assert not verdict.valid
    assert verdict.message.startswith("its SZS")


def test_the_command_refuses_an_altered_status(run_hammer, tmp_path):
    (tmp_path / "problem.p").write_text(CONTRADICTION)
    forged = "% SZS status Theorem for problem.p\n" + prove(CONTRADICTION).proof
    run = run_hammer("check", tmp_path / "problem.p", "-", input=forged)
    assert run.returncode == 1
    assert "shows Unsatisfiable" in run.stdout


def test_a_name_that_looks_like_an_szs_line_claims_nothing():
    problem = "fof('% SZS status GaveUp', axiom, $false)."
    assert verify(read_text(problem), szs_text(prove(problem), "p")).valid
