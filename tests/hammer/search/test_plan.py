from dataclasses import replace
from itertools import islice

import pytest

from hammer.errors import InputError
from hammer.guidance.bundle import load_bundle, write_bundle
from hammer.guidance.bundle import shipped_names as shipped_models
from hammer.reading import read_text
from hammer.search import defaults
from hammer.search import plan as planning
from hammer.search.defaults import Rule, default_schedule, shipped_rules
from hammer.search.plan import HEAD_START, LATE_START, Plan, rounds
from hammer.search.request import Request
from hammer.strategies import catalog
from hammer.strategies.catalog import load_strategy, shipped_schedule
from hammer.strategies.compact_file import compact_text
from hammer.strategies.strategy import Queue, Schedule, Slice, Strategy
from hammer.strategies.strategy_file import parse_schedule, strategy_text

MIZAR = "fof(t, conjecture, r1_tarski(k1_xboole_0, k1_xboole_0))."
NARROW = Strategy("mine:narrow", (Queue("fifo"),), {"sine_tolerance": 1})
SUPPORT = Strategy("mine:support", (Queue("fifo"),), {"set_of_support": True})
PAIR = Schedule("mine", (Slice(NARROW, 10), Slice(SUPPORT, 30)))


@pytest.fixture
def model(tmp_path):
    write_bundle(
        tmp_path / "model",
        method="enigma",
        strategy_name="mzr02",
        strategy_text=strategy_text(load_strategy("mzr02")),
        proofs=1,
        settings={},
        parts={"symbols.json": b'["m", "e", "a"]'},
        card="",
    )
    return str(tmp_path / "model")


def test_rounds_double_the_work_and_never_repeat_a_seed():
    pieces = [piece for _, piece in islice(rounds(PAIR, 1, set()), 6)]
    assert [piece.work for piece in pieces] == [10, 30, 20, 60, 40, 120]
    assert len({piece.strategy["seed"] for piece in pieces[1:]}) == 5


def test_a_retired_slice_does_not_come_again():
    retired = {0}
    slices = rounds(PAIR, 1, retired)
    assert [place for place, _ in islice(slices, 4)] == [0, 1, 1, 1]
    retired.add(1)
    assert list(slices) == []


def test_a_single_strategy_runs_once_on_each_core():
    assert [piece.work for _, piece in rounds(Schedule.of(NARROW), 3, set())] == [0, 0, 0]


def test_a_schedule_gets_a_complete_strategy_and_a_strategy_does_not(group):
    completed = Plan(Request(strategy=PAIR)).schedule(group)
    assert [piece.strategy.complete for piece in completed] == [False, False, True]
    assert Plan(Request(strategy=completed)).schedule(group) == completed
    assert Plan(Request(strategy=NARROW)).schedule(group) == Schedule.of(NARROW)


def test_a_model_brings_its_strategy_and_cooperates(group, model):
    plan = Plan(Request(model=model))
    strategy, bundle = plan.guide(plan.schedule(group).slices[0].strategy)
    assert (strategy.name, strategy.guidance, bundle.name) == ("mzr02", "coop", model)


def test_the_request_overrides_a_strategys_guidance(model):
    guided = replace(NARROW, guidance="coop", model=model)
    assert Plan(Request(guidance="none")).guide(guided) == (NARROW, None)
    assert Plan(Request(guidance="solo")).guide(guided)[0].guidance == "solo"
    assert Plan(Request()).guide(guided)[0] == guided


def test_a_missing_model_is_refused_before_any_slice_runs():
    last = Slice(replace(NARROW, guidance="coop", model="nowhere"), 10)
    with pytest.raises(InputError, match="nowhere"):
        Plan(Request(strategy=Schedule("mine", (*PAIR.slices, last))))


def test_the_first_rule_that_fits_picks_the_default(monkeypatch, group, endless, model):
    rules = [
        Rule("base", min_formulas=5),
        Rule("mzr02", model=model, min_known=0.7),
        Rule("complete"),
    ]
    monkeypatch.setattr(defaults, "shipped_rules", lambda: rules)
    assert default_schedule(group, models=True).name == "mzr02"
    assert default_schedule(endless, models=True).name == "complete"
    rules[0] = Rule("base", min_formulas=4)
    assert default_schedule(group, models=True).name == "base"


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("cnf(a, axiom, f(X) = X). cnf(g, negated_conjecture, f(a) != b).", True),
        ("fof(a, axiom, ![X]: (f(X) = X & a != b)). fof(g, conjecture, ?[X]: f(X) = a).", True),
        ("fof(g, conjecture, a = b => (f(a) = f(b) | a = c)).", True),
        ("fof(g, conjecture, a = b & b = a).", False),
        ("fof(g, conjecture, a = b). fof(h, conjecture, b = a).", False),
        ("fof(a, axiom, a = b => c = d).", False),
        ("cnf(a, axiom, a = b | a = c).", False),
        ("cnf(a, axiom, a = b). cnf(b, axiom, p(a)).", False),
        ("tff(g, conjecture, $sum(1, 1) = 2).", False),
    ],
)
def test_a_rule_may_ask_for_unit_equality(text, fits):
    assert Rule(unit_equality=True).fits(read_text(text)) == fits
    assert Rule().fits(read_text(text))


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("fof(a, axiom, ![A]: ?[X]: element(X, A)).", True),
        ("fof(a, axiom, ![A]: (set(A) => ?[X]: (element(X, A) & ~empty(X)))).", True),
        ("fof(a, axiom, ![A]: ?[X]: less(A, X)).", False),
        ("fof(a, axiom, ?[X]: (p(X) | q(X))).", False),
        ("fof(a, axiom, ?[X, Y]: r(X, Y)).", False),
        ("fof(a, axiom, ?[X]: q).", False),
        ("fof(g, conjecture, ?[X]: p(X)).", False),
        ("tff(p, type, p: $int > $o). tff(a, axiom, ?[X: $int]: p(X)).", False),
    ],
)
def test_a_rule_may_ask_for_soft_types(text, fits):
    assert Rule(soft_typed=True).fits(read_text(text)) == fits


def test_a_rule_may_ask_for_many_sorts():
    problem = read_text("tff(s, type, s: $tType). tff(a, axiom, ![X: s]: X = X).")
    assert [Rule(min_sorts=count).fits(problem) for count in (2, 3)] == [True, False]


def test_a_large_problem_of_equations_is_left_to_the_schedules_that_select_premises():
    def schedule(count):
        text = "".join(f"cnf(a, axiom, f(c{n}) = c{n + 1})." for n in range(count))
        return default_schedule(read_text(text), models=True).name

    assert (schedule(200), schedule(5000)) == ("equational", "unguided-large")


def test_guidance_without_a_model_takes_one_that_knows_the_problem(
    monkeypatch, group, endless, model
):
    rules = [Rule("mzr02", model=model, min_known=0.7), Rule("general", model="general")]
    monkeypatch.setattr(defaults, "shipped_rules", lambda: rules)
    for problem, expected in [(group, model), (endless, "general")]:
        plan = Plan(Request(strategy="base", guidance="coop"))
        assert plan.guide(plan.schedule(problem).slices[0].strategy)[0].model == expected


@pytest.mark.parametrize(
    ("strategy", "expected"), [("mzr02", "mzr02"), ("mzr02@3", "mzr02"), ("base", "mizar")]
)
def test_a_mizar_problem_gets_the_model_trained_for_the_strategy(strategy, expected):
    problem = read_text(MIZAR)
    plan = Plan(Request(strategy=strategy, guidance="coop"))
    assert plan.guide(plan.schedule(problem).slices[0].strategy)[0].model == expected


def test_shipped_schedules_name_only_shipped_models():
    slices = [piece for name in catalog.shipped_names() for piece in shipped_schedule(name)]
    named = {model for piece in slices for model in piece.strategy.models}
    assert named == set(shipped_models()) - {"mzr02"}


def test_a_shipped_rule_fits_every_request():
    assert Rule("unguided", guided_turns="general") in shipped_rules()
    assert Rule(model="general") in shipped_rules()


def test_a_shipped_rule_names_a_model_if_its_schedule_uses_one():
    for rule in (rule for rule in shipped_rules() if rule.schedule):
        assert shipped_schedule(rule.schedule).uses_models == bool(rule.model)
        assert not rule.guided_turns or shipped_schedule(rule.guided_turns).uses_models


def test_guided_turns_get_half_of_the_work_and_take_no_slice_away():
    problem = read_text("cnf(a, axiom, p(a) | p(b)).")
    plain, mixed = (default_schedule(problem, models) for models in (False, True))
    turns = [replace(piece, tier=1) for piece in shipped_schedule("general")]
    assert plain == shipped_schedule("unguided")
    assert [x for x in mixed if x in turns] == turns
    assert [x for x in mixed if x not in turns] == list(plain)
    last = max(place for place, piece in enumerate(mixed) if piece in turns)
    while_they_last = mixed.slices[: last + 1]
    share = sum(x.work for x in turns) / sum(x.work for x in while_they_last)
    assert 0.4 < share <= 0.5


def test_a_plan_serves_several_problems_and_loads_only_the_model_it_picks(monkeypatch, group):
    loaded = []
    monkeypatch.setattr(planning, "load_bundle", lambda n: loaded.append(n) or load_bundle(n))
    plan = Plan(Request(strategy="base", guidance="coop"))
    schedule = plan.schedule(read_text(MIZAR))
    assert plan.schedule(group).slices[0].strategy.model == "general"
    assert plan.guide(schedule.slices[0].strategy)[0].model == "mizar"
    assert loaded == ["mizar"]


@pytest.mark.parametrize("guidance", [None, "none", "coop"])
def test_a_default_schedule_gives_countermodels_their_share_and_no_more(guidance):
    problem = read_text("cnf(a, axiom, p(a) | p(b)).")
    plan, proving, seeking = Plan(Request(guidance=guidance)), 0, 0
    early, late = defaults.countermodel_shares(problem, models=guidance != "none")
    for piece in plan.schedule(problem):
        if piece.strategy.name.startswith("countermodels:"):
            seeking += piece.work
            share = early if proving < LATE_START else late
            assert proving >= HEAD_START and seeking <= share * (proving + seeking)
            assert plan.guide(piece.strategy) == (piece.strategy, None)
        else:
            proving += piece.work
    assert seeking > late * proving / 2 > early * proving / 2 > 0


def test_the_turns_for_countermodels_go_on_through_later_tiers(monkeypatch, group):
    tail = (Slice(SUPPORT, 1_000_000, tier=2),) * 100
    tiered = Schedule("mine", (Slice(load_strategy("complete"), 1_000_000), *tail), (SUPPORT.name,))
    monkeypatch.setattr(planning, "default_schedule", lambda *_: tiered)
    planned = Plan(Request(guidance="coop")).schedule(group)
    seeking = sum(each.work for each in planned if each.strategy.name.startswith("countermodels:"))
    share = seeking / sum(each.work for each in planned)
    assert share == pytest.approx(defaults.countermodel_shares(group, models=True)[0], rel=0.1)
    assert sum(each.tier == 2 for each in planned) == len(tail)
    assert planned.long_runs == tiered.long_runs


def test_a_named_schedule_gets_no_turns_for_countermodels(group):
    schedule = Plan(Request(strategy="unguided")).schedule(group)
    assert all(piece.strategy.name.startswith("unguided:") for piece in schedule)


@pytest.mark.parametrize("text", ["cnf(a, axiom, p(a) | p(b)).", "cnf(a, axiom, f(a) = a)."])
def test_a_default_that_joins_two_schedules_can_be_written_out(text):
    def searches(schedule):
        return [(strategy_text(x.strategy), x.work) for x in schedule]

    default = default_schedule(read_text(text), models=True)
    written = parse_schedule(compact_text(default), "written")
    assert searches(written) == searches(default)
    assert len(written.long_runs) == len(default.long_runs)
