"""Watchlists in whole attempts: they shorten searches, and never change a verdict."""

import random

import pytest

from hammer import _prover
from hammer.base.result import Status
from hammer.errors import UsageError
from hammer.guidance.watchlists.loading import HintLibrary
from hammer.guidance.watchlists.settings import WatchlistSettings
from hammer.reading import read_text
from hammer.search.prove import prove
from hammer.search.request import Hooks, Request
from hammer.strategies.strategy import Queue, Strategy
from hammer.training.watchlists.method import take_note

SLOW = Strategy("slow", (Queue("clause"), Queue("fifo")))
MODES = ["mode=static", "mode=dynamic"]


def attempt(problem, *files, watch=(), strategy=SLOW):
    return prove(problem, Request(60, strategy=strategy, watchlists=files, watch=watch))


def recorded(problem, strategy=SLOW):
    notes = []

    def note(refutation):
        examples = refutation.search.training_examples(refutation.core, 0)
        notes.append(take_note("proof", refutation, examples))

    assert prove(problem, Request(60, strategy=strategy), Hooks(on_refutation=note)).proved
    return _prover.Hints(notes[0])


@pytest.fixture(scope="module")
def first(group_problem):
    return attempt(group_problem)


@pytest.fixture(scope="module")
def proof_file(first, tmp_path_factory):
    path = tmp_path_factory.mktemp("proofs") / "group.proof"
    path.write_text(first.proof)
    return path


@pytest.mark.parametrize("mode", MODES)
def test_a_printed_proof_halves_the_next_search(group_problem, first, proof_file, mode):
    again = attempt(group_problem, proof_file, watch=[mode])
    assert again.proved
    assert again.statistics.processed <= first.statistics.processed / 2
    [(name, matched, size)] = again.watchlists
    assert name == "group"
    assert size / 2 < matched <= size


@pytest.mark.parametrize("setting", ["mode=observe", "steering=none", "leave_one_out=true"])
def test_hints_that_may_not_steer_leave_the_search_as_it_was(
    group_problem, first, proof_file, setting
):
    again = attempt(group_problem, proof_file, watch=[setting])
    assert (again.proof, again.statistics.generated) == (first.proof, first.statistics.generated)


def test_the_skolem_of_an_axiom_matches_in_another_problem(watched_search):
    above = "fof(above, axiom, ![X]: ?[Y]: r(X, Y))."
    other = "fof(loop, axiom, ![X]: ?[Y]: (r(X, Y) & s(Y)))."
    hints = recorded(read_text(f"{above} fof(g, conjecture, ?[Y]: r(a, Y))."))
    assert watched_search(read_text(other + above), hints).watch_progress()[0][0] == 1
    assert watched_search(read_text(other), hints).watch_progress()[0][0] == 0


def test_a_printed_proof_matches_where_the_skolems_have_other_numbers(tmp_path):
    text = "fof(above, axiom, ![X]: ?[Y]: r(X, Y)). fof(g, conjecture, ?[Y]: r(a, Y))."
    other = read_text(f"fof(first, axiom, ?[X, Y]: (s(X, Y) & ~s(Y, X))). {text}")
    proof = tmp_path / "old.proof"
    proof.write_text(attempt(read_text(text)).proof)
    [(_, matched, size)] = attempt(other, proof).watchlists
    [(_, by_name, _)] = attempt(other, proof, watch=["any_skolem=false"]).watchlists
    assert by_name < matched == size


@pytest.mark.parametrize("setting", ["any_skolem=true", "any_skolem=false"])
def test_an_input_symbol_with_the_name_of_a_skolem_matches_itself(tmp_path, setting):
    problem = tmp_path / "clausified.p"
    problem.write_text("cnf(a, axiom, p(esk1_0)). cnf(b, axiom, ~p(esk1_0) | ~p(sk2(X))).")
    strategy = Strategy("all", SLOW.queues, {"remove_unused": False, "splitting": "off"})
    result = attempt(problem, problem, watch=[setting], strategy=strategy)
    assert result.watchlists == (("clausified", 2, 2),)


def picked_before_the_proof(watched_search, hints, clauses, **settings):
    strategy = Strategy(
        "relevant", (Queue("fifo", 1, "prefer_watchlist_relevant"),), {"remove_unused": False}
    )
    return watched_search(clauses, hints, strategy, **settings).statistics()["processed"]


def test_the_most_completed_list_is_followed_first(hints, watched_search):
    noise = [f"n{number}(a)" for number in range(20)]
    unmatched = [f"u{number}" for number in range(40)]
    lists = hints(noise + unmatched, ["p(a)", "~p(X)"])
    clauses = [*noise, "p(a)", "~p(X)"]
    assert picked_before_the_proof(watched_search, lists, clauses, mode="dynamic") <= 3
    assert picked_before_the_proof(watched_search, lists, clauses, mode="static") > 20


def test_children_inherit_relevance(hints, watched_search):
    steps = ["p(a)", "~p(X) | p(f(X))", "~p(f(f(f(f(a)))))"]
    clauses = steps + [f"n{number}(a)" for number in range(20)]
    lists = hints(steps)
    assert picked_before_the_proof(watched_search, lists, clauses, inheritance=0.5) < 20
    assert picked_before_the_proof(watched_search, lists, clauses) > 20


def test_lookahead_selects_the_literal_that_the_old_proof_did(watched_search):
    """The old proof selected ~p(X). Alone, it selects a literal with no partner."""
    rule = "cnf(p, axiom, p(a)). cnf(rule, axiom, ~p(X) | ~q(X) | r(X))."
    options = {"remove_unused": False, "splitting": "off", "selection": "any_lookahead"}
    strategy = Strategy("lookahead", (Queue("fifo"),), options)
    partners = (
        "cnf(q, axiom, q(a)). cnf(q, axiom, q(b)). cnf(r, axiom, ~r(a)). cnf(r, axiom, ~r(b))."
    )
    stored = recorded(read_text(partners + rule), strategy)
    hints = _prover.Hints.join([_prover.Hints(stored.to_bytes())])

    def generated(mode):
        search = watched_search(read_text(rule), hints, strategy, given_limit=2, mode=mode)
        return search.statistics()["generated"]

    assert (generated("observe"), generated("static"), generated("dynamic")) == (0, 1, 1)


def test_spare_steering_keeps_the_priorities_that_a_strategy_chose(hints):
    library = HintLibrary(hints(["p"]), WatchlistSettings())
    mixed = Strategy("mixed", (Queue("fifo"), Queue("clause", 1, "prefer_goal")))

    def priorities(strategy, *assignments):
        watch = library.watch(read_text(""), assignments, _prover.Control(60))
        return [queue.priority for queue in watch.steer(strategy).queues]

    assert priorities(mixed, "steering=spare") == ["prefer_watchlist", "prefer_goal"]
    assert priorities(mixed, "mode=dynamic") == ["prefer_watchlist_relevant"] * 2
    assert priorities(Strategy("one", mixed.queues[1:]), "steering=spare") == ["prefer_watchlist"]


@pytest.mark.parametrize("setting", ["mode=eager", "neighbours=-1", "hints", "inheritance=nan"])
def test_a_bad_setting_is_refused(group_problem, proof_file, setting):
    with pytest.raises(UsageError):
        attempt(group_problem, proof_file, watch=[setting])
    with pytest.raises(UsageError):
        attempt(group_problem, watch=[setting])


def test_wrong_hints_cannot_change_a_verdict(tmp_path):
    draw = random.Random(3)
    atoms = ["p(X)", "p(a)", "q(X, Y)", "q(a, X)", "q(b, b)", "r(Y)", "r(b)", "s", "a = b"]

    def clauses(count):
        literals = [f"{sign}({atom})" for atom in atoms for sign in ("", "~")]
        picks = (draw.sample(literals, draw.randint(1, 3)) for _ in range(count))
        return "".join(f"cnf(c, axiom, {' | '.join(each)}).\n" for each in picks)

    settings = [*MODES, "matching=approximate", "inheritance=0.5", "any_skolem=false"]
    verdicts = set()
    for _ in range(40):
        problem = read_text(clauses(7))
        wrong = tmp_path / "wrong.p"  # Contradictory, and with the empty clause itself.
        wrong.write_text(
            clauses(60) + "cnf(c, axiom, s). cnf(c, axiom, ~s). cnf(c, axiom, $false)."
        )
        verdict = attempt(problem).status
        assert attempt(problem, wrong, watch=draw.sample(settings, 2)).status is verdict
        verdicts.add(verdict)
    assert verdicts == {Status.SATISFIABLE, Status.UNSATISFIABLE}


def test_the_command_takes_its_own_output_and_shows_the_progress(
    run_hammer, group_problem, tmp_path
):
    proof = tmp_path / "old.out"
    proof.write_text(run_hammer("prove", group_problem, "--strategy", "base").stdout)
    again = run_hammer("prove", group_problem, "--strategy", "base", "--watchlist", proof)
    assert again.returncode == 0
    assert "% Watchlist   0 " in again.stdout


def test_the_command_names_the_line_of_a_bad_hint(run_hammer, group_problem, tmp_path):
    hints = tmp_path / "hints.p"
    hints.write_text("cnf(a, axiom, p).\nfof(b, axiom, p & q).\n")
    refused = run_hammer("prove", group_problem, "--watchlist", hints)
    assert refused.returncode == 2
    assert "hints.p:2:" in refused.stdout + refused.stderr
