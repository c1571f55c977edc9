"""The parts of benchmarks/capture_coq.py and capture_why3.py that need neither Coq nor Why3."""

import collections
from pathlib import Path

import pytest

MANY = "".join(f"Lemma l{n} : True.\nProof. trivial. Qed.\n" for n in range(1000))


@pytest.fixture(scope="module")
def coq(benchmark_module):
    return benchmark_module("capture_coq")


def test_comments_nest_and_do_not_start_in_strings(coq):
    source = 'a(* b (* c *) "*)" Lemma d : e. *)f "(*" g'
    assert coq.without_comments(source) == 'a f "(*" g'


def test_a_goal_is_posed_where_its_statement_ends(coq):
    statement = "  Theorem add_0' n :\n Nat.add n 0 = n."
    (goal,) = coq.goals_of("M", f"Definition d := 0.\n{statement}\nProof. auto. Qed.\n", 5)
    assert goal.lemma == "add_0'"
    assert goal.position == len(f"Definition d := 0.\n{statement}")


@pytest.mark.parametrize(
    ("proof", "tactic"),
    [
        ("\nProof.\n induction n as [|n IH]; simpl. auto.", "induction n as [|n IH]"),
        (" intros a b.\n destruct (N.eq_dec a b). auto.", "intros a b; destruct (N.eq_dec a b)"),
        (" Proof. unfold f; elim l. Qed.", "unfold f; elim l"),
        (" Proof. intros. rewrite H. induction n. Qed.", None),
        (" Proof. case_eq b. Qed.", None),
    ],
)
def test_a_proof_opens_with_its_steps_up_to_a_case_split(coq, proof, tactic):
    assert coq.opening(proof) == tactic


def test_a_smaller_sample_is_part_of_a_larger_and_in_the_order_of_the_source(coq):
    few, more = (coq.goals_of("M", MANY, most) for most in (10, 30))
    assert len(few) == 10
    assert few == [goal for goal in more if goal in few]
    assert [goal.position for goal in more] == sorted(goal.position for goal in more)


def test_half_follow_intros_and_a_tenth_have_1024_premises(coq):
    goals = coq.goals_of("M", MANY, 1000)
    variants = collections.Counter(goal.variant for goal in goals)
    assert len(variants) == 12
    assert 450 < sum("intros; hammer" in goal.commands for goal in goals) < 550
    assert 70 < sum("Predictions 1024." in goal.commands for goal in goals) < 130


@pytest.mark.parametrize(
    ("premise", "lemma", "circular"),
    [
        ("Coq.Bool.Bool.andb_comm", "andb_comm", True),
        (r"Coq.NArith.BinNat.N.div_mod\'", "div_mod'", True),
        (r"Coq.NArith.BinNat.N.div_mod\'", "div_mod", False),
        ("Coq.Bool.Bool.andb_comm", "comm", False),
        ("$_typeof_Coq.Init.Nat.add", "add", False),
    ],
)
def test_a_lemma_is_found_among_its_own_premises(coq, premise, lemma, circular):
    problem = f"fof('a', axiom, p).\nfof('{premise}', axiom, q).\n"
    assert coq.has_premise(problem, lemma) == circular


def test_functor_parameters_are_read_from_module_headers_only(coq):
    header = "Module Type P (Import A : S')\n (B C:T with Module E := A) <: Q.R A."
    assert coq.functor_parameters(f"{header}\nLemma l (n : nat) : n = n.\n") == {"A", "B", "C"}


def test_folders_take_turns_and_the_test_set_has_none(coq):
    tested = [f"{folder}.A" for folder in ("Arith", "Lists", "Sets", "Sorting", "ZArith")]
    order = coq.in_turns(["Reals.A", "Reals.B", "Bool.A", "Bool.B", "Bool.C", *tested])
    assert [module[:-2] for module in order] == ["Bool", "Reals", "Bool", "Reals", "Bool"]


def test_no_part_of_a_name_holds_the_separator(coq, benchmark_module):
    assert coq.name_part("Numbers.NatInt.NZAdd") == "Numbers_NatInt_NZAdd"
    assert coq.name_part("_a__b_'") == "a_b_prime"
    why3 = benchmark_module("capture_why3")
    task = Path("binary_sort-Top-_part__qtvc2.p")
    assert why3.problem_name(task) == "binary_sort__Top_part_qtvc2.p"
    assert why3.examples_in([task]) == {"binary_sort"}
