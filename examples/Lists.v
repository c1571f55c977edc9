(* For CoqHammer: run `hammer connect coq DIR`, put DIR on PATH, then `coqc Lists.v`. *)
From Hammer Require Import Hammer.
Require Import List.

Lemma mirror_doubles_length (A : Type) (xs : list A) :
  length (xs ++ rev xs) = length xs + length xs.
Proof.
  hammer.
Qed.
