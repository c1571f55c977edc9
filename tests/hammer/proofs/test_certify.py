"""Real searches, from the refutation to the printed text and back."""

import itertools
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import hammer
from hammer import _prover
from hammer.proofs.certify import ProofRejected, certify
from hammer.reading import read_text
from hammer.search.prove import prove
from hammer.search.report import szs_text
from hammer.search.request import Hooks, Request

CASES = """
fof(either, axiom, ![X,Y]: (p(X) | q(Y,f(Y)) | split1)).
fof(no_p, axiom, (?[X]: ~p(X)) | r). fof(no_q, axiom, (?[X]: ![Y]: ~q(X,Y)) | r).
fof(spare, axiom, z). fof(goal, conjecture, r | split1).
"""
SORTED = """
tff(n, type, nat: $tType). tff(l, type, 'a list': $tType). tff(z, type, zero: nat).
tff(len, type, len: 'a list' > nat). tff(le, type, le: (nat * nat) > $o).
tff(least, axiom, (![N:nat]: le(zero,N)) | ![L:'a list']: len(L) = zero).
tff(refl, axiom, ![N:nat]: le(N,N)).
tff(goal, conjecture, ![L:'a list']: ?[N:nat]: le(N,len(L))).
"""
OBJECTS = (
    """fof('the \\'only\\' one', axiom, ![X]: X = a). fof(b, axiom, p("x") & ~p(1) & p("y"))."""
)


def pigeons(holes):
    birds = range(holes + 1)
    clauses = [" | ".join(f"in(b{bird},h{hole})" for hole in range(holes)) for bird in birds]
    for (one, other), hole in itertools.product(itertools.combinations(birds, 2), range(holes)):
        clauses.append(f"~in(b{one},h{hole}) | ~in(b{other},h{hole})")
    return "".join(f"cnf(c{i}, axiom, {clause}).\n" for i, clause in enumerate(clauses))


PROBLEMS = {"cases": CASES, "sorted": SORTED, "objects": OBJECTS, "pigeons": pigeons(4)}


def solve(problem, strategy="base"):
    result = hammer.prove(problem, strategy=strategy, guidance="none", time_limit=60)
    assert result.proved
    return result


def refutation(problem):
    found, request = [], Request(strategy="mzr02", guidance="none", time_limit=60)
    prove(lambda control: read_text(problem, control), request, Hooks(on_refutation=found.append))
    return found[0]


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_printed_proof_is_valid_and_matches_its_steps(name):
    result = solve(PROBLEMS[name])
    verdict = hammer.check(PROBLEMS[name], result.proof)
    assert (verdict.valid, verdict.used_premises) == (True, result.used_premises), verdict.message
    for line, step in zip(result.proof.splitlines(), result.steps, strict=True):
        assert line[3:].startswith(f"({step.name}, {step.role}, {step.formula}")


def test_the_terms_of_hints_are_wrapped_as_the_syntax_wants():
    proof = solve(SORTED).proof
    assert ",$fot(len(sk1)))" in proof
    assert "bind(N,$fot(X0_0):nat)" in proof
    assert len(re.findall(r"bind\(\w+,\$fot\(", proof)) == proof.count("bind(")


@pytest.mark.parametrize("language", ["fof", "thf"])
def test_a_file_name_is_printed_in_ascii(tmp_path, monkeypatch, language):
    monkeypatch.chdir(tmp_path)
    path = Path("café's 表.p")
    path.write_text(f"{language}(goal, conjecture, $true).")
    proof = solve(path).proof
    assert r"file('caf%C3%A9\'s %E8%A1%A8.p',goal)" in proof
    assert hammer.check(path, proof).valid


def test_splitting_ends_in_resolution_on_the_propositions():
    assert solve(pigeons(4)).steps[-1].rule == "sat_resolution"


def test_only_what_false_rests_on_is_printed():
    result = solve(CASES)
    assert set(result.used_premises) == {"either", "no_p", "no_q"}
    cited = {parent for step in result.steps for parent in step.parents}
    assert [step.formula for step in result.steps if step.name not in cited] == ["$false"]


@pytest.mark.parametrize("strategy", ["base", "mzr02"])
@pytest.mark.parametrize(
    ("axiom", "question", "answers"),
    [
        ("p(a,b) & ![X,Y]: (p(X,Y) => q(f(Y),X))", "?[X,Y]: q(X,Y)", {"[[f(b),a]|_]"}),
        ("p(a) & q(b)", "?[X,Y]: (p(X) & q(Y))", {"[[a,b]|_]"}),
        ("p(a) | p(b)", "?[X]: p(X)", {"[([a]|[b])|_]", "[([b]|[a])|_]"}),
        ("![X]: p(f(X))", "?[X]: p(X)", {"[[f(Any)]|_]"}),
        ("![X]: r(a,X)", "?[X]: ![Y]: r(X,Y)", {"[[a]|_]"}),
        ("p('\u2028')", "?[X]: p(X)", {"[['\u2028']|_]"}),
        ("p(a)", "p(a)", {""}),
        ("q & ~q", "?[X]: p(X)", {""}),
    ],
)
def test_a_question_gets_the_proofs_witnesses(strategy, axiom, question, answers):
    problem = f"fof(a, axiom, {axiom}). fof(q, question, {question})."
    result = solve(problem, strategy)
    assert "".join(result.answers) in answers
    assert hammer.check(problem, szs_text(result, "problem")).valid


def test_a_wrong_derivation_is_our_own_error_and_shows_the_step():
    found = refutation("cnf(a, axiom, p(X) | q(X)). cnf(b, axiom, ~p(a)). cnf(c, axiom, ~q(a)).")
    right = found.derivation
    *earlier, (rule, literals, links) = right.steps
    steps = [*earlier, (rule, literals, links[:1])]
    wrong = SimpleNamespace(
        terms=right.terms, added_symbols={}, components={}, roots=right.roots, steps=steps
    )
    search = SimpleNamespace(propositional_clauses=list, derivation=lambda *_: wrong)
    with pytest.raises(ProofRejected, match=r"(?s)wrong at step s\d+.*plain, \$false") as caught:
        certify(found.problem, found.clauses, search, _prover.Control(60))
    assert caught.value.exit_code == 3


def test_no_proof_comes_after_the_control_stops():
    found, control = refutation(CASES), _prover.Control(60)
    control.cancel()
    with pytest.raises(_prover.Interrupted):
        certify(found.problem, found.clauses, found.search, control)


def test_a_proof_whose_terms_expand_enormously_is_not_printed():
    numbers = range(1, 41)
    left = ",".join(f"X{i},X{i}" for i in numbers)
    right = ",".join(f"Y{i},f(Y{i - 1},Y{i - 1})" for i in numbers)
    problem = f"cnf(a, axiom, p({left})). cnf(b, axiom, ~p({right}))."
    result = hammer.prove(problem, strategy="base", guidance="none", time_limit=5)
    assert (result.proved, result.proof) == (False, "")
    assert "64 MB" in " ".join(result.warnings)


def test_a_deep_term_is_checked_and_read_back():
    problem = f"fof(a, axiom, ![X]: p(X)). fof(g, conjecture, p({'f(' * 5000}a{')' * 5000}))."
    assert hammer.check(problem, solve(problem).proof).valid


def test_the_command_checks_the_output_of_prove(run_hammer, tmp_path):
    problem, proof = tmp_path / "it's.p", tmp_path / "proof.s"
    problem.write_text(SORTED)
    output = run_hammer("prove", problem, "--strategy", "base").stdout
    proof.write_bytes(output.replace("\n", "\r\n").encode("utf-8-sig"))
    assert run_hammer("check", problem, proof).returncode == 0

    invalid = run_hammer("check", problem, "-", input=output.replace(",refl)", ",least)"))
    assert invalid.returncode == 1
    assert "no such axiom named least" in invalid.stdout

    cut_off = run_hammer("check", problem, "-", input=output[: output.index("$false")])
    assert cut_off.returncode == 2
    assert "stdin:" in cut_off.stderr


@pytest.fixture(scope="module")
def saved_proofs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proofs")
    for name, problem in PROBLEMS.items():
        (folder / f"{name}.p").write_text(problem)
        (folder / f"{name}.s").write_text(solve(problem).proof)
    return folder


@pytest.mark.parametrize(("theirs", "contradicted"), [("Theorem", 0), ("CounterSatisfiable", 1)])
def test_collecting_proofs_notices_a_peers_other_verdict(checkout, tmp_path, theirs, contradicted):
    (tmp_path / "set").mkdir()
    (tmp_path / "set/one.p").write_text(CASES)
    (tmp_path / "set.peer.tsv").write_text(f"problem\tstatus\none.p\t{theirs}\n")
    command = [sys.executable, checkout / "benchmarks/collect_proofs.py", tmp_path / "set"]
    command += ["--out", tmp_path / "out", "--peers", tmp_path, "--time-limit=60"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert f"1 verdicts compared with a peer's, {contradicted} contradicted" in run.stdout
    assert run.returncode == contradicted


@pytest.mark.parametrize(
    ("script", "flags"),
    [
        ("proofs_in_e", []),
        ("mutate_proofs", ["--count=150"]),
        ("fuzz_checker", ["--count=500"]),
    ],
)
def test_the_scripts_that_hunt_find_nothing(checkout, saved_proofs, program, script, flags):
    if script != "fuzz_checker":
        program("eprover")
    command = [sys.executable, checkout / "benchmarks" / f"{script}.py", saved_proofs, *flags]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.parametrize("script", ["proofs_in_e", "mutate_proofs"])
def test_the_scripts_that_ask_e_leave_out_translated_proofs(checkout, tmp_path, program, script):
    program("eprover")
    higher_order = "thf(goal, conjecture, ?[F: $i > $i]: ![X: $i]: (F @ X) = X)."
    command = [sys.executable, checkout / "benchmarks" / f"{script}.py", tmp_path]
    command += ["--count=10"] * (script == "mutate_proofs")
    for number, (problem, code, said) in enumerate(
        [(higher_order, 1, "has no proof of"), (CASES, 0, "1 proofs of translated problems")]
    ):
        (tmp_path / f"{number}.p").write_text(problem)
        (tmp_path / f"{number}.s").write_text(hammer.prove(problem).proof)
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        assert run.returncode == code, run.stdout + run.stderr
        assert said in run.stdout + run.stderr
