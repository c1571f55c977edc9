"""A selector without votes, on libraries and logics that it never saw."""

import math
import random
import re

import pytest

from hammer import _prover
from hammer.guidance.bundle import load_bundle
from hammer.guidance.premise_ranker import PROOFS, load_ranker
from hammer.guidance.training_settings import TrainingSettings
from hammer.reading import read_text
from hammer.search.prove import prove
from hammer.search.request import Request
from hammer.strategies.strategy import Queue, Strategy
from hammer.training.premises.examples import PremiseExamples, Theorem, profile_of
from hammer.training.premises.fitting import _examples, fit

ENDLESS = _prover.Control(math.inf)
DEEP = "f(" * 3000 + "c" + ")" * 3000


def term(functions, leaf, logic):
    form = {"fof": "{}({})", "applied": "ap({}, {})", "thf": "({} @ {})"}[logic]
    for function in reversed(functions):
        leaf = form.format(function, leaf)
    return leaf


def puzzle(seed, logic="fof"):
    """All premises have the same symbols and edges as the goal. Only `key` matches it."""
    chance = random.Random(seed)
    f, g, h = (f"{name}{seed}" for name in "fgh")
    chains = [(h, *[f] * m, *[g] * n, h) for m in range(2, 7) for n in range(2, 7)]
    chance.shuffle(chains)
    goal = chance.choice(chains)
    language, variable, truth = (
        ("thf", "X: $i", "p @ {}") if logic == "thf" else ("fof", "X", "p({})")
    )
    lines = []
    if logic == "thf":
        types = {f: "$i > $i", g: "$i > $i", h: "$i > $i", "p": "$i > $o", "a": "$i"}
        lines = [f"thf(t, type, {name}: {type_})." for name, type_ in types.items()]
    for number, chain in enumerate(chains):
        name, atom = "key" if chain == goal else f"n{number}", truth.format(term(chain, "X", logic))
        lines.append(f"{language}({name}, axiom, ![{variable}]: ({atom})).")
    lines.append(f"{language}(goal, conjecture, {truth.format(term(goal, 'a', logic))}).")
    return "\n".join(lines)


def examples_of(libraries):
    examples = PremiseExamples(False, libraries, 100)
    for library, seeds in libraries.items():
        for problem in (read_text(puzzle(seed)) for seed in seeds):
            profile = profile_of(problem, structure=True)
            examples.add_theorem(Theorem.of(profile, problem.find("key")))
            examples.add_problem(profile, library)
    return examples


@pytest.fixture(scope="module")
def selector(haystacks, tmp_path_factory):
    folder = tmp_path_factory.mktemp("puzzles")
    for seed in range(60):
        (folder / f"puzzle{seed}.p").write_text(puzzle(seed))
    flags = ("--method", "premises", "--set", "votes=false", "--guidance", "none", "--holdout", 0)
    assert haystacks.train(folder, "--out", folder / "run", *flags) == 0
    return str(folder / "run")


@pytest.mark.parametrize("logic", ["fof", "applied", "thf"])
def test_it_finds_the_matching_premise_among_new_symbols_in_any_logic(selector, logic):
    assert load_bundle(selector).part(PROOFS) == b""
    options = {"premise_ranking": "learned", "premise_limit": 1}
    strategy = Strategy("", (Queue("fifo"),), options, selector=selector)
    for seed in range(100, 104):
        assert prove(read_text(puzzle(seed, logic)), Request(60, strategy=strategy)).proved


@pytest.mark.parametrize("logic", ["fof", "thf"])
def test_renaming_symbols_changes_no_score(selector, logic):
    ranker, text = load_ranker(load_bundle(selector)), puzzle(7, logic)
    renamed = re.sub(r"\b([fgh]7|p|a)\b", r"other_\1", text)
    assert ranker.rank(read_text(renamed), ENDLESS) == ranker.rank(read_text(text), ENDLESS)


@pytest.mark.parametrize(
    "text",
    [
        "cnf(a, axiom, p(X) | X = c). cnf(g, negated_conjecture, ~p(d)).",
        "fof(a, axiom, $false).",
        "tff(a, axiom, ![X: $int]: $less(X, $sum(X, 1))). tff(g, conjecture, $less(1, 2)).",
        "thf(a, axiom, ![F: $o > $o]: ((F @ $true) | ((^[P: $o]: (F @ P)) @ $false))).",
        "tff(t, type, c: !>[A: $tType]: A). tff(a, axiom, $ite($true, c($i), c($i)) = c($i)).",
        f"fof(a, axiom, p({DEEP})). fof(g, conjecture, p(f({DEEP}))).",
    ],
    ids=["cnf", "false", "numbers", "lambda", "conditional", "deep"],
)
def test_every_kind_of_formula_gets_a_score(selector, text):
    ranking = load_ranker(load_bundle(selector)).rank(read_text(text), ENDLESS)
    assert ranking.premises == [0]
    assert math.isfinite(ranking.margins[0])


def test_libraries_weigh_the_same():
    weights = [each.weight for each in _examples(examples_of({"a": range(2), "b": range(2, 8)}))]
    assert sum(weights[:2]) == pytest.approx(sum(weights[2:])) == 4


def test_threads_do_not_change_the_sample():
    examples = examples_of({"a": range(30)})
    assert fit(examples, TrainingSettings(), 1) == fit(examples, TrainingSettings(), 2)
