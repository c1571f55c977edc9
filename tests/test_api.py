import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import hammer


def test_every_public_name_exists_and_no_other():
    assert [getattr(hammer, name).__name__ for name in hammer.__all__] == hammer.__all__
    assert not hasattr(hammer, "Request")


def test_the_manuals_example_runs(checkout, monkeypatch, capsys):
    manual = (checkout / "docs/proving.md").read_text(encoding="utf-8")
    monkeypatch.chdir(checkout)
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], {})
    assert "all_mortal" in capsys.readouterr().out


def test_the_readmes_example_prints_what_it_says(checkout, capsys):
    readme = (checkout / "README.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1]
    exec(example, {})
    assert capsys.readouterr().out == example.rpartition("# ")[2]


def test_bad_input_raises_with_its_place():
    with pytest.raises(hammer.TptpSyntaxError) as caught:
        hammer.prove("fof(a, axiom, p).\nfof(b, axiom, & q).")
    assert caught.value.location[1:3] == (2, 15)


def test_a_problem_and_its_parts_exclude_each_other():
    with pytest.raises(hammer.InputError, match="either"):
        hammer.prove("fof(a, axiom, p).", conjecture="fof(g, conjecture, p).")


def test_a_proof_of_another_problem_is_invalid():
    proof = hammer.prove("fof(a, axiom, p). fof(g, conjecture, p).").proof
    assert not hammer.check("fof(a, axiom, q). fof(g, conjecture, p).", proof).valid


def test_threads_prove_side_by_side():
    texts = [f"fof(a{n}, axiom, p{n}). fof(g, conjecture, p{n})." for n in range(8)]
    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(hammer.prove, texts))
    assert [result.used_premises for result in results] == [(f"a{n}",) for n in range(8)]
