import pytest

from hammer.reading import read_text, restrict
from hammer.search.learned import SHIPPED_SHARE
from hammer.search.plan import Plan
from hammer.search.request import Request

OWN = "fof(a, axiom, rung(up(new))). fof(g, conjecture, rung(new))."


def names(text, **request):
    return [piece.strategy.name for piece in Plan(Request(**request)).schedule(read_text(text))]


def test_learned_slices_lead_and_every_shipped_one_follows(write_learned, tmp_path):
    folder = write_learned(tmp_path / "learned-1", slices=40)
    schedule = Plan(Request(learned=[folder])).schedule(read_text(OWN))
    proving = [x for x in schedule if not x.strategy.name.startswith("countermodels")]
    own = [place for place, x in enumerate(proving) if x.strategy.name == "learned-1:mine"]
    assert (own[0], len(own)) == (0, 40)
    shipped = [x for x in proving if x.strategy.name != "learned-1:mine"]
    assert [x.strategy.name for x in shipped] == [x for x in names(OWN) if "countermodels" not in x]
    mixed = proving[: own[-1]]
    share = sum(x.work for x in mixed if x in shipped) / sum(x.work for x in mixed)
    assert SHIPPED_SHARE / 2 < share <= SHIPPED_SHARE


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("fof(a, axiom, rung(x(y))). fof(g, conjecture, z).", {}),
        (OWN.replace("fof", "tff"), {}),
        ("fof(g, conjecture, $true).", {}),
        ("", {}),
        (OWN, {"guidance": "none"}),
        (OWN, {"strategy": "unguided"}),
        (OWN, {"model": "mizar"}),
    ],
)
def test_other_libraries_and_chosen_searches_are_untouched(text, options, write_learned, tmp_path):
    folder = write_learned(tmp_path / "learned-1")
    assert names(text, learned=[folder], **options) == names(text, **options)


def test_the_model_that_knows_most_symbols_serves(write_learned, tmp_path):
    wider = write_learned(tmp_path / "learned-1", symbols=("rung", "up", "new"))
    narrower = write_learned(tmp_path / "learned-2")
    assert names(OWN, learned=[narrower, wider])[0] == "learned-1:mine"


def test_only_the_chosen_premises_of_a_library_count(write_learned, tmp_path):
    unchosen = "".join(f"fof(l{n}, axiom, p{n})." for n in range(50))
    problem = restrict(read_text(unchosen + OWN), ["a"])
    plan = Plan(Request(learned=[write_learned(tmp_path / "learned-1")]))
    assert plan.schedule(problem).slices[0].strategy.name == "learned-1:mine"
