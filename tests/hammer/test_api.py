import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import hammer


def test_every_public_name_exists_and_no_other():
    assert [getattr(hammer, name).__name__ for name in hammer.__all__] == hammer.__all__
    assert not hasattr(hammer, "Request")


def test_bad_input_raises_with_its_place():
    with pytest.raises(hammer.TptpSyntaxError) as caught:
        hammer.prove("fof(a, axiom, p).\nfof(b, axiom, & q).")
    assert caught.value.location[1:3] == (2, 15)


def test_a_fault_is_placed_in_its_part():
    premises = ["fof(a, axiom,\n p).", "fof(b, axiom, & q)."]
    with pytest.raises(hammer.TptpSyntaxError) as caught:
        hammer.prove(conjecture="fof(g, conjecture, p).", premises=premises)
    assert caught.value.location[:3] == ("premises[1]", 1, 15)


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"conjecture": "fof(g, conjecture, p)."}, "either a problem"),
        ({"problem": ""}, "either a problem"),
        ({"problem": "", "premises": "fof(a, axiom, p)."}, "premises is a list"),
        ({"watchlists": Path("hints")}, "watchlists is a list"),
        ({"watch": "mode=ska"}, "watch is a list"),
        ({"problem": Path("missing.p")}, "cannot read missing.p"),
        ({"time_limit": float("nan")}, "time_limit = nan"),
        ({"cores": 1.5}, "cores = 1.5"),
        ({"guidance": "both"}, "allowed: none, solo, coop"),
        ({"strategy": Path("missing.toml")}, "no strategy 'missing.toml'"),
    ],
)
def test_bad_arguments_are_named(keywords, cause):
    with pytest.raises(hammer.InputError, match=cause):
        hammer.prove(**{"problem": "fof(a, axiom, p).", **keywords})


def test_another_logic_is_inappropriate():
    with pytest.raises(hammer.InappropriateError, match="tpi"):
        hammer.prove("tpi(g, axiom, p).")


def test_a_text_includes_from_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("facts.ax").write_text("fof(fact, axiom, p).")
    problem = "include('facts.ax'). fof(g, conjecture, p)."
    verdict = hammer.check(problem, hammer.prove(problem).proof)
    assert (verdict.valid, verdict.used_premises) == (True, ("fact",))


def test_limits_and_callbacks_reach_the_search(checkout):
    endless, reports = checkout / "tests/cases/limit_endless_search.p", []
    limited = hammer.prove(endless, strategy="complete", given_limit=30, time_limit=60)
    assert (limited.status, limited.statistics.processed) == (hammer.Status.RESOURCE_OUT, 30)
    stopped = hammer.prove(
        endless, time_limit=60, on_progress=reports.append, cancelled=lambda: bool(reports)
    )
    assert stopped.status is hammer.Status.USER
    assert isinstance(reports[0], hammer.Progress)


def test_a_callback_that_raises_ends_the_attempt(checkout):
    endless = checkout / "tests/cases/limit_endless_search.p"
    before = set(threading.enumerate())
    with pytest.raises(ZeroDivisionError):
        hammer.prove(endless, time_limit=600, on_progress=lambda _: 1 / 0)
    for thread in set(threading.enumerate()) - before:
        thread.join(60)
        assert not thread.is_alive()


def test_a_proof_of_another_problem_is_invalid():
    proof = hammer.prove("fof(a, axiom, p). fof(g, conjecture, p).").proof
    assert not hammer.check("fof(a, axiom, q). fof(g, conjecture, p).", proof).valid


def test_threads_prove_side_by_side():
    texts = [f"fof(a{n}, axiom, p{n}). fof(g, conjecture, p{n})." for n in range(8)]
    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(hammer.prove, texts))
    assert [result.used_premises for result in results] == [(f"a{n}",) for n in range(8)]
