(* For CoqHammer: run `hammer connect coq DIR`, put DIR on PATH, then `coqc Lists.v`. *)
From Hammer Require Import Hammer.
Require Import List.

Lemma map_keeps_reversed_length (A B : Type) (f : A -> B) (xs : list A) :
  length (rev (map f xs)) = length xs.
Proof.
  hammer.
Qed.
