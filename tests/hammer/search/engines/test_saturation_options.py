"""What the options of the given-clause loop and of its queues do to a whole search."""

import math
import re

import pytest

from hammer import _prover
from hammer.base.result import Status
from hammer.proofs.verify import verify
from hammer.reading import read_text
from hammer.search.engines.dispatch import start_engine
from hammer.search.engines.interface import Limits, Outcome
from hammer.search.engines.judge import judge
from hammer.search.prepared_problem import PreparedProblem
from hammer.strategies.strategy import Queue, Strategy

QUEUES = (Queue("clause", 5), Queue("fifo"))
GROUP = """
cnf(unit, axiom, m(e, X) = X).
cnf(inverse, axiom, m(i(X), X) = e).
cnf(associative, axiom, m(m(X, Y), Z) = m(X, m(Y, Z))).
"""
INVERSES = GROUP + "fof(goal, conjecture, ![X, Y]: i(m(X, Y)) = m(i(Y), i(X)))."
# These equations have no finite completion.
BANDS = """
cnf(idempotent, axiom, m(X, X) = X).
cnf(associative, axiom, m(m(X, Y), Z) = m(X, m(Y, Z))).
cnf(goal, negated_conjecture, m(a, b) != m(b, a)).
"""


def start(text, queues=QUEUES, **options):
    strategy = Strategy("test", queues, {"remove_unused": False, **options})
    return start_engine(PreparedProblem(read_text(text)), strategy, None, _prover.Control(math.inf))


def proved(text, **options):
    """The result, whose proof has been checked again from its text."""
    problem, finding = read_text(text), start(text, **options).run(Limits(work=1_000_000))
    assert finding.outcome is Outcome.REFUTED
    result = judge(problem, finding.evidence, _prover.Control(math.inf)).result
    assert verify(problem, result.proof).valid
    return result


def counts(text, limits, **options):
    engine = start(text, **options)
    engine.run(limits)
    return engine.counts()


def overtakes(later, earlier, weight, options=None, **parameters):
    """Whether the later of two positive unit clauses is given first. The goal denies that one."""
    denial = re.sub(r"[A-Z]", lambda name: f"c{name[0].lower()}", later)
    text = f"cnf(a, axiom, {earlier}). cnf(b, axiom, {later}). fof(g, conjecture, {denial})."
    queues = (Queue(weight, 1, "prefer_negative", parameters),)
    return start(text, queues, **options or {}).run(Limits(given=2)).outcome is Outcome.REFUTED


@pytest.mark.parametrize(
    ("later", "earlier", "weight", "parameter", "off", "on"),
    [
        ("g(g(g(g(g(X))))) = X", "f(X, Y) = f(Y, X)", "refined", "unorientable", 1, 2),
        ("p(f(X, f(X, X)))", "q(X, Y, Z)", "diversity", "new_variable", 0, 4),
        ("p(a, a, a, a)", "q(b, c, d)", "diversity", "new_symbol", 0, 2),
        ("p(f(a, b), f(a, b))", "q(a, b, c, d, e)", "shared", "repeat", 3, 1),
        ("f(a, b) = g(b, a)", "h(c, c, c) = c", "shared", "heavier_side", 1, 4),
    ],
)
def test_a_parameter_of_a_weight_changes_the_order(later, earlier, weight, parameter, off, on):
    assert not overtakes(later, earlier, weight, **{parameter: off})
    assert overtakes(later, earlier, weight, **{parameter: on})


def test_far_premises_count_as_younger():
    assert not overtakes("p(a)", "q(b)", "age", level=0)
    assert overtakes("p(a)", "q(b)", "age", level=1)


@pytest.mark.parametrize(("layers", "cutoff"), [("level", 1), ("variables", 0)])
def test_the_inner_layer_is_served_first(layers, cutoff):
    assert not overtakes("p(a)", "q(X)", "fifo", {"layers": layers, "layer_cutoff": 15})
    assert overtakes("p(a)", "q(X)", "fifo", {"layers": layers, "layer_cutoff": cutoff})
    briefly = {"layers": layers, "layer_cutoff": cutoff, "layer_rounds": 1}
    assert not overtakes("p(a)", "q(X)", "fifo", briefly)


def test_a_layer_may_count_positive_literals():
    text = "cnf(a, axiom, p(X) | q(X)). cnf(b, axiom, p(a)). cnf(c, axiom, ~p(a))."

    def outcome(cutoff):
        options = {"layers": "positive_literals", "layer_cutoff": cutoff}
        return start(text, (Queue("fifo"),), **options).run(Limits(given=2)).outcome

    assert (outcome(2), outcome(1)) == (Outcome.GIVEN_LIMIT, Outcome.REFUTED)


def test_random_ties_depend_on_the_seed_alone():
    def generated(**options):
        runs = [counts(BANDS, Limits(given=25), seed=seed, **options) for seed in range(1, 9)]
        return [each.generated for each in runs]

    assert generated(random_ties=True) == generated(random_ties=True)
    assert len(set(generated(random_ties=True))) > len(set(generated()))


def test_a_weightless_inverse_lets_the_group_axioms_complete():
    text = GROUP + "cnf(goal, negated_conjecture, a != b)."
    # Knuth and Bendix's rule i(m(X, Y)) -> m(i(Y), i(X)) needs the weight 0.
    assert start(text, lift="unary").run(Limits(given=50)).outcome is Outcome.SATURATED
    assert start(text).run(Limits(given=50)).outcome is Outcome.GIVEN_LIMIT


@pytest.mark.parametrize("ordering", ["kbo", "lpo"])
@pytest.mark.parametrize("which", ["goal", "all"])
def test_the_names_of_terms_change_the_search_but_reach_no_proof(which, ordering):
    named = {"name_terms": which, "ordering": ordering}
    assert counts(INVERSES, Limits(), **named) != counts(INVERSES, Limits(), ordering=ordering)
    proof = proved(INVERSES, **named).proof
    assert re.findall(r"new_symbols\(\w+,\[([^]]*)\]", proof) == ["sk1,sk2"]


def test_an_answer_has_the_term_and_not_its_name():
    text = "cnf(a, axiom, p(f(a), f(a))). cnf(e, axiom, g(b) = b)."
    text += "fof(q, question, ?[X]: p(f(a), X))."
    assert proved(text, name_terms="goal").answers == ("[[f(a)]|_]",)


def test_a_proof_may_start_from_the_clause_of_a_name():
    text = "cnf(a, axiom, f(X, Y) = f(Y, X)). fof(g, conjecture, g(f(a, b)) = g(f(b, a)))."
    assert "excluded_middle" in proved(text, name_terms="goal", prefer_initial=True).proof


def binary_counter(bits):
    """From the left, the ordering makes resolution count through every number."""
    text = f"cnf(start, axiom, c({', '.join('o' * bits)})). "
    text += f"cnf(end, axiom, ~c({', '.join('i' * bits)}))."
    for ones in range(bits):
        high = [f"X{place}" for place in range(bits - ones - 1)]
        before, after = [*high, "o", *"i" * ones], [*high, "i", *"o" * ones]
        text += f"cnf(carry, axiom, ~c({', '.join(before)}) | c({', '.join(after)}))."
    return text


@pytest.mark.parametrize("ordering", ["kbo", "lpo"])
def test_comparing_from_the_right_turns_an_exponential_search_into_a_short_one(ordering):
    text, options = binary_counter(12), {"ordering": ordering, "selection": "none"}
    assert start(text, **options).run(Limits(given=1000)).outcome is Outcome.GIVEN_LIMIT
    assert counts(text, Limits(), argument_order="right_first", **options).processed < 200
    proved(text, argument_order="right_first", **options)


@pytest.mark.parametrize(
    "options",
    [
        {"polarities": "reversed"},
        {"polarities": "random"},
        {"resolution": "units"},
        {"resolution": "off"},
        {"superposition": "units"},
    ],
)
def test_a_restricted_calculus_proves_but_claims_no_saturation(options):
    text = "cnf(a, axiom, p(a)). cnf(b, axiom, ~p(X) | q(f(X))). cnf(c, axiom, c = b)."
    proved(text + "cnf(g, negated_conjecture, ~q(f(a))).", **options)
    assert start(text).run(Limits()).outcome is Outcome.SATURATED
    assert start(text, **options).run(Limits()).outcome is Outcome.GAVE_UP
    assert not Strategy("test", QUEUES, options).complete


@pytest.mark.parametrize("guess", ["last", "rare"])
def test_a_guessed_goal_changes_no_role_and_no_verdict(guess):
    text = GROUP + "cnf(claim, axiom, m(a, i(a)) != e)."
    result = proved(text, guess_goal=guess)
    assert result.status is Status.UNSATISFIABLE
    assert "conjecture" not in result.proof
    # The guess makes a set of support, which cannot reach the contradiction.
    text = "cnf(a, axiom, p(X) | q). cnf(b, axiom, ~p(X)). cnf(c, axiom, ~q | p(X)). "
    text += "cnf(d, axiom, r(a))."
    support = {"set_of_support": True, "subsumption_resolution": False, "splitting": "off"}
    proved(text, **support)
    assert start(text, guess_goal=guess, **support).run(Limits()) == (Outcome.GAVE_UP, None)


def test_a_decoded_condition_is_proved():
    text = """
    cnf(step, axiom, t = if(p(X), t, if(q(X), t, p(s(X)), t), t)).
    cnf(law, axiom, Y = if(X, X, Y, Z)).
    cnf(p, axiom, p(z) = t). cnf(q, axiom, q(X) = t).
    cnf(goal, negated_conjecture, p(s(s(z))) != t).
    """
    assert "horn_decoding" in proved(text, horn_decoding=True).proof


@pytest.mark.parametrize("options", [{"early_rewriting": 30}, {"refresh_share": 0.5}])
def test_simplifying_with_or_in_the_passive_set_keeps_the_search_complete(options):
    assert counts(INVERSES, Limits(), **options) != counts(INVERSES, Limits())
    proved(INVERSES, **options)
    text = GROUP + "cnf(goal, negated_conjecture, m(a, b) != m(b, a))."
    assert start(text, lift="unary", **options).run(Limits(given=200)).outcome is Outcome.SATURATED


def test_a_horizon_drops_clauses_and_the_claim_that_there_is_no_proof():
    text = "".join(f"cnf(a, axiom, p(c{number}))." for number in range(3000))
    engine = start(text, horizon=1)
    assert engine.run(Limits()).outcome is Outcome.GAVE_UP
    assert engine.counts().processed < 2000
    assert start(text).run(Limits()).outcome is Outcome.SATURATED


def test_a_search_with_a_horizon_is_the_same_under_any_limit():
    engine = start(BANDS, horizon=5_000)
    for work in (4_000, 30_000, 150_000):
        engine.run(Limits(work=work))
    assert engine.counts() == counts(BANDS, Limits(work=150_000), horizon=5_000)
    assert engine.counts() != counts(BANDS, Limits(work=150_000))
