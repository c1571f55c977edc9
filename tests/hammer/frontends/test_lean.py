"""The stand-in for Zipperposition against lean-auto's rules, and our tactic in real Lean."""

import json
import os
import re
import subprocess

import pytest

# As lean-auto writes it: connectives are terms, and the negated goal is one of the facts.
PROBLEM = """
thf(sortdecl_nat, type, s_nat: $tType).
thf(typedecl_t_a0, type, t_a0: (s_nat > $o)).
thf(typedecl_t_a1, type, t_a1: s_nat).
thf(typedecl_t_a2, type, t_a2: $o).
thf(typedecl_t_natVal_3, type, t_natVal_3: s_nat).
thf(fact0, axiom, (((&) @ (t_a0 @ t_a1)) @ t_a2)).
thf(fact1, axiom, (((=) @ t_a2) @ t_a2)).
thf(fact2, axiom, (((^ [L : s_nat, R : s_nat] : L = R) @ t_a1) @ t_natVal_3)).
thf(fact3, axiom, ((~) @ (t_a0 @ t_natVal_3))).
"""


@pytest.fixture
def lean_auto(callers, connected, saved):
    return lambda text: callers.lean_auto(connected("lean"), saved(text), 60)


def test_lean_auto_reads_the_used_facts(lean_auto, place):
    reading = lean_auto(PROBLEM)
    assert reading.used == {"fact0", "fact2", "fact3"}
    assert f"Answered {place}" in reading.output


@pytest.mark.parametrize(
    "problem", ["thf(fact0, axiom, $true).", '# "SZS status Unsatisfiable" [] 1']
)
def test_lean_auto_can_parse_a_failure(lean_auto, problem):
    assert lean_auto(problem).used is None


def test_a_countermodel_is_printed_as_comments(lean_auto, place):
    types = "thf(p, type, p: $o). thf(q, type, q: $o)."
    reading = lean_auto(f"{types} thf(fact0, axiom, p | q). thf(goal, conjecture, p).")
    assert reading.used is None
    assert "% p = false\n% q = true\n" in reading.output


@pytest.mark.parametrize("line", ["# done", "thf(fact0, axiom, $true, f(a, [])).", "thf(1, a, b)."])
def test_the_stand_in_caller_refuses_what_lean_auto_would(callers, line):
    with pytest.raises(callers.Refused):
        callers.read_as_lean_auto(f"% SZS status Unsatisfiable\n{line}\n")


@pytest.fixture(scope="module")
def lean(program, connected, tmp_path_factory):
    """`lean(text)` is the list of Lean's messages, each with its severity."""
    command, folder = program("lean"), tmp_path_factory.mktemp("project")
    source = connected("lean") / "EnigmaHammer.lean"
    compiling = [command, "-R", source.parent, "-o", "EnigmaHammer.olean", source]
    subprocess.run(compiling, cwd=folder, check=True)

    def run(text):
        (folder / "Demo.lean").write_text(text, encoding="utf-8")
        output = subprocess.run(
            [command, "--json", "-DElab.async=false", "Demo.lean"],
            cwd=folder,
            env=os.environ | {"LEAN_PATH": str(folder)},
            stdout=subprocess.PIPE,
            timeout=600,
        ).stdout
        return [(each["severity"], each["data"]) for each in map(json.loads, output.splitlines())]

    return run


GOALS = """
def Double (n : Nat) := ∃ k, n = k + k
example {α : Type u} (xs : List α) : (xs ++ []).reverse.reverse = xs := by
  enigma_hammer [List.append_nil, List.reverse_reverse, List.length_append]
example : ∀ a b : Nat, a * (b + 0) = b * a := by
  enigma_hammer [Nat.mul_comm, Nat.add_zero, Nat.le_refl]
example (a : Nat) : Double (a + a) := by
  enigma_hammer [Double, Nat.le_refl]
example (a b : Nat) (h : a > b) : b ≤ a := by
  enigma_hammer [Nat.le_of_lt, Nat.mul_comm]
example (a b : Nat) : a + b = b + a := by
  enigma_hammer [Nat.add_comm a, Nat.mul_one _]
example (b : Bool) (x' y : Nat) (h : x' = y) : (if b then x' else y) = y := by
  enigma_hammer []
"""
USED = [
    "List.append_nil, List.reverse_reverse",
    "Nat.mul_comm, Nat.add_zero",
    "Double",
    "Nat.le_of_lt",
    "Nat.add_comm a",
    "",
]


@pytest.mark.slow
def test_the_suggestions_name_the_used_lemmas_and_work_without_us(lean):
    messages = lean("import EnigmaHammer" + GOALS)
    assert {severity for severity, _ in messages} == {"information"}, messages
    calls = [text.partition("[apply] ")[2] for _, text in messages]
    assert [call.partition("[")[2].removesuffix("]") for call in calls] == USED
    pasted = iter(calls)
    replayed = lean(re.sub(r"enigma_hammer .*", lambda _: next(pasted), GOALS))
    assert "error" not in dict(replayed), replayed


@pytest.mark.slow
def test_at_least_15_of_the_20_lemmas_are_closed(lean, checkout):
    messages = lean((checkout / "examples/Lemmas.lean").read_text(encoding="utf-8"))
    assert sum(text.startswith("Try this") for _, text in messages) >= 15, messages


@pytest.mark.slow
def test_a_failure_says_why(lean):
    messages = lean("""import EnigmaHammer
example (a b : Nat) (h : a ≤ b) (k : ∀ n (i : Fin n), i.val < n) : b ≤ a := by
  enigma_hammer [List.append_nil]
example : True := by enigma_hammer [Nat.zero]
set_option enigmaHammer.program "/nowhere" in
example : True := by enigma_hammer
""")
    assert [severity for severity, _ in messages] == ["error"] * 3
    (_, false_goal), (_, no_proof), (_, no_program) = messages
    assert false_goal.startswith("The goal does not follow")
    assert "A countermodel:" in false_goal and "'LE.le' |" in false_goal
    assert "stdin:" not in false_goal
    assert "`k` was left out: it ranges over `Fin n`" in false_goal
    assert "`List.append_nil` was left out: it fits no type" in false_goal
    assert "`Nat.zero` is neither a proof nor a definition" in no_proof
    assert "Run `hammer connect lean` again" in no_program
