"""Every command takes polymorphic and higher-order problems. The daemon has tests of its own."""

import pytest

import hammer
from hammer.cli.main import main
from hammer.runs.tuning_log import read_wins
from hammer.strategies.catalog import load_schedule

pytestmark = pytest.mark.slow

THEORY = [
    "thf(twice_type, type, twice: !>[A: $tType]: ((A > A) > A > A)).",
    "thf(twice, axiom, ![A: $tType, F: A > A, X: A]: ((twice @ A @ F @ X) = (F @ (F @ X)))).",
    "thf(next_type, type, next: $i > $i).",
    "thf(zero_type, type, zero: $i).",
    "thf(even_type, type, even: $i > $o).",
    "thf(even_zero, axiom, even @ zero).",
    "thf(even_step, axiom, ![X: $i]: ((even @ X) => (even @ (twice @ $i @ next @ X)))).",
    "thf(unneeded, axiom, ![X: $i]: ((next @ X) != zero)).",
]
NEEDED = {"twice", "even_zero", "even_step"}
COUNT = 6


def goal(halves):
    return f"thf(goal, conjecture, even @ {'(next @ ' * 2 * halves}zero{')' * 2 * halves})."


@pytest.fixture
def problems(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "set").mkdir()
    for halves in range(1, COUNT + 1):
        (tmp_path / f"set/even{halves}.p").write_text("\n".join([*THEORY, goal(halves)]))
    return tmp_path / "set"


@pytest.mark.parametrize("options", [{}, {"guidance": "none"}, {"guidance": "coop"}, {"cores": 2}])
def test_the_api_takes_typed_premises(options):
    result = hammer.prove(conjecture=goal(2), premises=THEORY, time_limit=60, **options)
    assert set(result.used_premises) >= NEEDED


def test_minimizing_drops_a_premise_that_the_first_proof_used():
    shortcut = "thf(detour, axiom, ![X: $i]: ((even @ X) => ((even @ zero) => (even @ X))))."
    lemma = "thf(even_two, axiom, (even @ zero) => (even @ (next @ (next @ zero))))."
    premises = [*THEORY, shortcut, lemma]
    result = hammer.prove(conjecture=goal(3), premises=premises, time_limit=60, minimize=True)
    assert set(result.used_premises) == NEEDED


def test_bench_counts_them(problems, capsys):
    assert main(["bench", "set", "--time-limit=60"]) == 0
    _, heads, row, *_ = capsys.readouterr().out.splitlines()
    assert dict(zip(heads.split(), row.split()[1:], strict=True))["solved"] == str(COUNT)


@pytest.mark.parametrize("method", ["enigmawatch", "premises"])
def test_a_model_learns_from_them_and_proves_another(problems, method):
    flags = ["--loops=1", "--holdout=0", "--work-limit=50000", "--set=trees=5", "--export=model"]
    assert main(["train", "set", "--out=run", f"--method={method}", *flags]) == 0
    result = hammer.prove(conjecture=goal(8), premises=THEORY, time_limit=60, model="model")
    assert result.proved
    assert result.model


def test_a_typed_proof_serves_as_a_watchlist(problems, tmp_path):
    first = hammer.prove(conjecture=goal(2), premises=THEORY, time_limit=60)
    (tmp_path / "hints.p").write_text(first.proof)
    again = hammer.prove(conjecture=goal(2), premises=THEORY, time_limit=60, watchlists=["hints.p"])
    assert again.proved
    assert [matched > 0 for _, matched, _ in again.watchlists] == [True]


def test_typed_formulas_are_refused_as_hints(problems):
    with pytest.raises(hammer.InputError, match="hints must be first-order"):
        hammer.prove(problems / "even1.p", watchlists=[problems / "even2.p"])


def test_tuning_starts_from_the_typed_schedule(problems, tmp_path):
    for budget in (1, 4, 16, 64):  # Each goes on from the last, however slow the machine is.
        if main(["tune", "set", "--out=mine.toml", "--holdout=0", f"--budget={budget}"]) == 0:
            break
    first = load_schedule("typed").slices[0].strategy
    assert read_wins(tmp_path / "mine.toml.log")[0].strategy.queues == first.queues
    assert hammer.prove(conjecture=goal(8), premises=THEORY, strategy="mine.toml").proved
