"""The options for problems that encode typed higher-order logic in first-order logic."""

import math
import random
import weakref

import pytest

from hammer import _prover
from hammer.base.sat import SatSolver
from hammer.proofs.instances import used_instances
from hammer.proofs.verify import verify
from hammer.reading import read_text
from hammer.search.engines import erasure
from hammer.search.engines.dispatch import start_engine
from hammer.search.engines.interface import Limits, Outcome
from hammer.search.engines.judge import judge
from hammer.search.prepared_problem import PreparedProblem
from hammer.strategies.strategy import Queue, Strategy
from hammer.training.clauses.examples import IN_PROOF, PICKED, Examples

FOREVER = _prover.Control(math.inf)
TYPINGS = """
fof(ap_type, axiom, ![A, B, F, X]: ((mem(F, to(A, B)) & mem(X, A)) => mem(ap(F, X), B))).
fof(m_type, axiom, mem(m, to(g, to(g, g)))).
fof(i_type, axiom, mem(i, to(g, g))).
fof(e_type, axiom, mem(e, g)).
fof(even_type, axiom, mem(even, to(g, bool))).
fof(odd_type, axiom, mem(odd, to(g, bool))).
"""
GROUP = """
fof(unit, axiom, ![X]: (mem(X, g) => ap(ap(m, e), X) = X)).
fof(inverse, axiom, ![X]: (mem(X, g) => ap(ap(m, ap(i, X)), X) = e)).
fof(associative, axiom, ![X, Y, Z]: ((mem(X, g) & mem(Y, g) & mem(Z, g))
    => ap(ap(m, ap(ap(m, X), Y)), Z) = ap(ap(m, X), ap(ap(m, Y), Z)))).
fof(even_unit, axiom, p(ap(even, e)) & ~p(ap(odd, e))).
"""
RIGHT_INVERSE = "fof(goal, conjecture, ![X]: (mem(X, g) => p(ap(even, ap(ap(m, X), ap(i, X))))))."
TWO_VALUES = "fof(cases, axiom, ![X]: (mem(X, bool) => (X = yes | X = no)))."


def strategy(**options):
    return Strategy("test", (Queue("clause", 5), Queue("fifo")), options)


def start(text, **options):
    return start_engine(PreparedProblem(read_text(text)), strategy(**options), None, FOREVER)


def proved(text, **options):
    """The result, whose proof has been checked again from its text."""
    problem, finding = read_text(text), start(text, **options).run(Limits(work=200_000))
    assert finding.outcome is Outcome.REFUTED
    result = judge(problem, finding.evidence, FOREVER).result
    assert verify(problem, result.proof).valid
    return result


def clauses_of(text, **options):
    native = strategy(remove_unused=False, **options).native()
    return _prover.Clausifier(read_text(text)).clauses(native, FOREVER)


def erased(text, mode, **options):
    eraser = _prover.GuardEraser(clauses_of(TYPINGS + GROUP + text))
    clauses, _ = eraser.erased(strategy(erase_guards=mode, **options).native(), [])
    return [clauses.text(index) for index in range(len(clauses))]


def test_erasure_leaves_neither_guards_nor_typings():
    clauses = erased("", "safe")
    assert "ap(ap(m,e),X0) = X0" in clauses
    assert not any("mem" in clause for clause in clauses)


@pytest.mark.parametrize(
    "axiom",
    [
        TWO_VALUES,
        "fof(evidence, axiom, ![X, P]: (mem(X, proofs(P)) => p(P))).",
        "fof(everything, axiom, ![X]: (mem(X, g) => element(X))).",
    ],
)
def test_a_clause_that_needs_its_guard_keeps_it_or_is_left_out(axiom):
    assert erased(axiom, "all") == erased("", "all")
    kept = set(erased(axiom, "safe")) - set(erased("", "safe"))
    assert "mem(e,g)" in kept
    assert any(clause.startswith("~mem") and "ap" not in clause for clause in kept)


@pytest.mark.parametrize(
    "axiom",
    [
        """fof(by_cases, axiom, ![X]: (mem(X, bool)
            => ((X = yes & flip(X) = no) | (X = no & flip(X) = yes)))).""",
        "fof(constant, axiom, ![F, X]: ((mem(F, to(g, one)) & mem(X, g)) => ap(F, X) = only)).",
    ],
)
def test_a_clause_that_only_implies_a_small_type_is_left_out_too(axiom):
    assert erased(axiom, "all") == erased("", "all")


def test_a_lemma_that_excepts_one_value_loses_its_guard():
    lemma = "fof(lemma, axiom, ![X]: (mem(X, g) => (X != e => order(X) = many)))."
    assert set(erased(lemma, "all")) - set(erased("", "all")) == {"X0 = e | order(X0) = many"}


def test_a_relation_whose_rules_look_like_typings_is_not_erased():
    relation = """
        fof(start, axiom, reachable(e)).
        fof(step, axiom, ![X]: ((mem(X, g) & reachable(X)) => reachable(ap(i, X)))).
        fof(use, axiom, ![X]: ((mem(X, g) & reachable(X)) => p(ap(even, X))))."""
    assert _prover.symbol_roles(clauses_of(TYPINGS + GROUP + relation))["reachable"] == "guard"
    assert "~reachable(X0) | p(ap(even,X0))" in erased(relation, "all")


@pytest.mark.parametrize("padding", [0, 9000])
def test_a_confirmation_takes_the_typings_that_premise_selection_dropped(padding):
    others = "".join(
        f"fof(other, axiom, q{n}(c{n}, d{n}) | ~q{n}(d{n}, c{n}))." for n in range(padding)
    )
    text = GROUP + TYPINGS + others + RIGHT_INVERSE
    first = {"premise_ranking": "first", "premise_limit": 4}
    assert start(text, **first).run(Limits(work=20_000)).evidence is None
    assert "ap_type" in proved(text, erase_guards="all", **first).used_premises


def test_a_huge_problem_is_not_clausified_whole_for_its_typings(monkeypatch):
    monkeypatch.setattr(erasure, "_MOST_FORMULAS", 5)
    options = {"erase_guards": "all", "premise_ranking": "first", "premise_limit": 4}
    engine = start(GROUP + TYPINGS + RIGHT_INVERSE, **options)
    assert engine.run(Limits(work=50_000)).evidence is None


def test_a_confirmation_finds_a_clause_that_only_the_whole_problem_unfolds():
    alias = "fof(alias, axiom, odd = flipped(even))."
    goal = "fof(goal, conjecture, ![X]: (mem(X, g) => ~p(ap(odd, ap(ap(m, ap(i, X)), X)))))."
    options = {"premise_ranking": "first", "premise_limit": 4, "unfold_definitions": True}
    padding = "".join(f"fof(other, axiom, q(c{n}))." for n in range(20))
    result = proved(GROUP + padding + TYPINGS + alias + goal, erase_guards="all", **options)
    assert "alias" in result.used_premises


@pytest.mark.parametrize("subtyping", [False, True])
def test_a_function_type_is_shown_from_the_values_only_with_subtyping(subtyping):
    clauses = clauses_of(f"""{TYPINGS}{GROUP}
        fof(definition, axiom, ![F]: (endo(F) <=> ![X]: (mem(X, g) => mem(ap(F, X), g)))).
        fof(lemma, axiom, ![F]: (endo(F) => p(ap(even, twice(F))))).""")
    chosen = _prover.GuardEraser(clauses).with_typings(
        [(len(clauses) - 1, {})], subtyping=subtyping
    )
    assert any("sk" in chosen.text(index) for index in range(len(chosen))) == subtyping


def random_term(chance, depth):
    """It is of the group's type, unless it has the constant `stray`."""
    if depth == 0 or chance.random() < 0.2:
        return chance.choice(["X", "X", "X", "e", "e", "alias", "stray"])
    if chance.random() < 0.4:
        return f"ap(i, {random_term(chance, depth - 1)})"
    return f"ap(ap(m, {random_term(chance, depth - 1)}), {random_term(chance, depth - 1)})"


def test_on_random_goals_just_the_well_typed_drafts_become_checked_proofs(monkeypatch):
    carried, carry = [], erasure._carried_over
    monkeypatch.setattr(erasure, "_carried_over", lambda *given: carried.append(1) or carry(*given))
    well_typed = 0
    for seed in range(40):
        chance = random.Random(seed)
        term = random_term(chance, 2)
        goal = f"![X]: (mem(X, g) => p(ap(even, ap(ap(m, ap(i, {term})), {term}))))"
        text = f"{GROUP}{TYPINGS} fof(a, axiom, alias = ap(i, e)). fof(g, conjecture, {goal})."
        options = {
            "erase_guards": chance.choice(["safe", "all"]),
            "uncurry": chance.choice(["off", "functions", "predicates"]),
            "unfold_definitions": chance.random() < 0.5,
            "premise_ranking": "first",
            "premise_limit": chance.randint(4, 7),
            "seed": seed,
        }
        if "stray" in term:
            assert start(text, **options).run(Limits(work=30_000)).evidence is None
        elif "alias" not in term or options["unfold_definitions"]:
            assert "inverse" in proved(text, **options).used_premises
            well_typed += 1
    assert 10 < well_typed < 35 and len(carried) > 20


def test_training_learns_from_the_draft_and_from_the_premises_of_the_proof(inspect_proof):
    def look(refutation):
        examples = refutation.search.training_examples(refutation.core, 100)
        rows = Examples.of(_prover.example_rows(examples, "keyed", False, 0))
        texts = map(refutation.clauses.text, range(len(refutation.clauses)))
        return rows.labels.tolist(), " ".join(texts), refutation.result.used_premises

    problem = read_text(TYPINGS + GROUP + RIGHT_INVERSE)
    labels, clauses, used = inspect_proof(problem, look, strategy=strategy(erase_guards="all"))
    assert labels.count(IN_PROOF) > 4 and labels.count(PICKED) > 0
    assert "mem" not in clauses and "ap_type" in used


def test_the_extensionality_of_sets_is_erased_only_on_request():
    sets = """fof(sets, axiom, ![S, T]: ((mem(S, to(g, bool)) & mem(T, to(g, bool)))
        => ((![X]: (mem(X, g) => (p(ap(S, X)) <=> p(ap(T, X))))) => S = T)))."""
    wanted = {"erase_extensionality": True}
    assert len(erased(sets, "all", **wanted)) == len(erased(sets, "all")) + 1
    assert erased(TWO_VALUES, "all", **wanted) == erased("", "all")
    text = f"""{TYPINGS}{GROUP}{sets} fof(t, axiom, mem(even2, to(g, bool))).
        fof(same, axiom, ![X]: (mem(X, g) => (p(ap(even, X)) <=> p(ap(even2, X))))).
        fof(goal, conjecture, even = even2)."""
    assert "sets" in proved(text, erase_guards="all", **wanted).used_premises


def test_a_derivation_gives_the_instances_that_it_used():
    clauses = clauses_of("""
        cnf(start, axiom, q(a, Y)). cnf(step, axiom, ~q(X, Y) | q(f(X), Y)).
        cnf(unused, axiom, r(X)). cnf(goal, negated_conjecture, ~q(f(f(a)), Z)).""")
    search = _prover.Search(clauses, strategy(splitting="off").native(), SatSolver(FOREVER))
    assert search.run(FOREVER) == "refuted"
    found = {
        (index, *("".join(clauses.symbol(head)[0] for head in term) for term in terms.values()))
        for index, terms in used_instances(search.derivation([], FOREVER), FOREVER)
    }
    assert found == {(0,), (1, "a"), (1, "fa"), (3,)}


@pytest.mark.parametrize("mode", ["safe", "all"])
def test_a_draft_without_guards_leads_to_a_proof_with_them(mode):
    result = proved(TYPINGS + GROUP + TWO_VALUES + RIGHT_INVERSE, erase_guards=mode)
    assert {"ap_type", "i_type", "associative"} <= set(result.used_premises)


@pytest.mark.parametrize("mode", ["safe", "all"])
def test_an_ill_typed_draft_proves_nothing(mode):
    text = TYPINGS + GROUP + "fof(goal, conjecture, ap(ap(m, e), even) = even)."
    assert start(text, erase_guards=mode).run(Limits(work=100_000)).evidence is None


def test_after_an_ill_typed_draft_the_next_finds_a_real_proof():
    trap = "fof(trap, axiom, ![X]: (mem(X, nothing) => p(ap(even, X))))."
    result = proved(TYPINGS + GROUP + trap + RIGHT_INVERSE, erase_guards="all")
    assert "trap" not in result.used_premises


def test_erasure_goes_on_after_a_limit_as_if_there_had_been_none():
    text = TYPINGS + GROUP + RIGHT_INVERSE
    whole, pieces = start(text, erase_guards="all"), start(text, erase_guards="all")
    assert whole.run(Limits()).outcome is Outcome.REFUTED
    limits = range(20, 2 * whole.counts().work, 20)
    outcomes = (pieces.run(Limits(work)).outcome for work in limits)
    assert next(each for each in outcomes if each is not Outcome.WORK_LIMIT) is Outcome.REFUTED
    assert pieces.counts().generated == whole.counts().generated


def test_a_confirmation_shares_its_memory_with_the_draft(monkeypatch):
    limits, sizes = [], []

    class Watched(_prover.Search):
        def run(self, control, work, given, memory):
            outcome = super().run(control, work, given, memory)
            limits.append(memory)
            sizes.append(self.statistics()["memory"])
            return outcome

    monkeypatch.setattr(_prover, "Search", Watched)
    engine = start(TYPINGS + GROUP + RIGHT_INVERSE, erase_guards="all")
    assert engine.run(Limits(memory=1 << 26)).outcome is Outcome.REFUTED
    assert limits == [1 << 26, (1 << 26) - sizes[0]]
    assert engine.counts().memory == sum(sizes)


def test_an_unfinished_erasure_is_freed_without_the_garbage_collector():
    engine = start(TYPINGS + GROUP + RIGHT_INVERSE, erase_guards="all")
    assert engine.run(Limits(given=1)).outcome is Outcome.GIVEN_LIMIT
    reference = weakref.ref(engine)
    del engine
    assert reference() is None


@pytest.mark.parametrize("options", [{"erase_guards": "all"}, {"uncurry": "functions"}])
def test_running_out_of_clauses_shows_nothing(options):
    facts = " & ".join(f"p(ap({name}, a))" for name in "fghk")
    text = f"fof(a, axiom, {facts}). fof(goal, conjecture, ?[F]: p(ap(F, b)))."
    assert start(text, remove_unused=False).run(Limits()).evidence
    assert start(text, remove_unused=False, **options).run(Limits()) == (Outcome.GAVE_UP, None)


@pytest.mark.parametrize("uncurry", ["functions", "predicates"])
@pytest.mark.parametrize(
    "options",
    [{}, {"ordering": "lpo"}, {"name_terms": "goal"}, {"conditional_rewriting": "generated"}],
)
def test_a_proof_writes_out_what_was_uncurried(uncurry, options):
    goal = "![X]: (mem(X, g) => p(ap(even, ap(ap(m, ap(i, X)), ap(ap(m, e), X)))))"
    text = f"{TYPINGS}{GROUP}fof(goal, conjecture, {goal})."
    assert proved(text, uncurry=uncurry, remove_unused=False, **options).status == "Theorem"


def test_uncurrying_rewrites_inside_a_very_large_term():
    tower = "ap(i, " * 150 + "ap(ap(m, e), " * 100 + "a" + ")" * 250
    text = f"""
        fof(a, axiom, ![X]: (ap(i, ap(i, X)) = X & ap(ap(m, e), X) = X)).
        fof(b, axiom, p(ap(even, a)) & ~p(ap(odd, a))).
        fof(goal, conjecture, p(ap(even, {tower})))."""
    assert proved(text, uncurry="predicates").status == "Theorem"


def test_a_partial_application_is_linked_to_the_whole():
    text = """
        fof(a, axiom, ![F, X]: ap(ap(twice, F), X) = ap(F, ap(F, X))).
        fof(b, axiom, ![X]: (ap(ap(m, e), X) = X & ap(i, X) = ap(j, X))).
        fof(c, axiom, p(ap(even, a))).
        fof(goal, conjecture, p(ap(even, ap(ap(twice, ap(m, e)), a))))."""
    assert _prover.is_applicative(read_text(text))
    assert proved(text, uncurry="predicates").status == "Theorem"


@pytest.mark.parametrize(
    ("extent", "expected"),
    [("conjecture", [3]), ("hypotheses", [2, 3]), ("guessed", [1, 2, 3])],
)
def test_the_goal_can_extend_to_hypotheses(extent, expected):
    text = """
        fof(far, axiom, ![X]: (q(X) => r(X))). fof(local, axiom, q(c)).
        fof(assumed, hypothesis, s(d)). fof(goal, conjecture, r(c))."""
    clauses = clauses_of(text, goal_extent=extent)
    assert [index for index in range(4) if clauses.level(index) == 0] == expected
    assert proved(text, goal_extent=extent).status == "Theorem"
