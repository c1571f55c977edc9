/-
Twenty ordinary lemmas on lists, natural numbers and relations. Each list of lemmas has members that
the proof does not need. They were written before the tactic, and are not changed to suit it.
-/
import EnigmaHammer

/-! ## Lists -/

theorem length_reverse_append {α : Type} (xs ys : List α) :
    (xs ++ ys).reverse.length = ys.length + xs.length := by
  enigma_hammer [List.length_reverse, List.length_append, Nat.add_comm, List.append_nil,
    Nat.mul_comm, List.reverse_reverse]

theorem reverse_reverse_append {α : Type} (xs ys : List α) :
    (xs.reverse ++ ys).reverse = ys.reverse ++ xs := by
  enigma_hammer [List.append_assoc, List.reverse_append, List.length_reverse, List.reverse_reverse,
    List.nil_append]

theorem mem_middle {α : Type} (x : α) (xs ys : List α) : x ∈ xs ++ x :: ys := by
  enigma_hammer [List.mem_append, List.mem_reverse, List.mem_cons, List.append_nil,
    List.length_cons]

theorem reverse_injective {α : Type} (xs ys : List α) (h : xs.reverse = ys.reverse) : xs = ys := by
  enigma_hammer [List.reverse_append, List.reverse_reverse, List.length_reverse, List.reverse_nil]

theorem length_map_reverse {α β : Type} (f : α → β) (xs : List α) :
    (xs.reverse.map f).length = xs.length := by
  enigma_hammer [List.length_map, List.map_append, List.length_reverse, List.length_append,
    List.map_nil]

theorem mem_of_mem_filter_reverse {α : Type} (p : α → Bool) (x : α) (xs : List α)
    (h : x ∈ (xs.filter p).reverse) : x ∈ xs := by
  enigma_hammer [List.mem_append, List.mem_filter, List.mem_reverse, List.filter_append,
    List.length_reverse]

theorem subset_append_swap {α : Type} (xs ys zs : List α) (h : xs ⊆ ys ++ zs) : xs ⊆ zs ++ ys := by
  enigma_hammer [List.subset_def, List.mem_append, List.mem_cons, List.append_assoc,
    List.mem_reverse]

theorem take_drop_length {α : Type} (n : Nat) (xs : List α) :
    (xs.take n).length + (xs.drop n).length = xs.length := by
  enigma_hammer [List.take_append_drop, List.length_append, List.length_reverse, Nat.add_comm,
    List.take_nil]

/-! ## Natural numbers -/

theorem add_rotate (a b c : Nat) : a + b + c = c + a + b := by
  enigma_hammer [Nat.add_comm, Nat.mul_comm, Nat.add_assoc, Nat.add_zero, Nat.le_refl]

theorem mul_add_swap (a b c : Nat) : (a + b) * c = c * b + c * a := by
  enigma_hammer [Nat.mul_add, Nat.mul_comm, Nat.add_comm, Nat.mul_one, Nat.zero_add, Nat.mul_zero]

theorem le_add_of_le (a b c : Nat) (h : a ≤ b) : a ≤ c + b := by
  enigma_hammer [Nat.le_trans, Nat.le_add_left, Nat.lt_irrefl, Nat.mul_comm, Nat.le_antisymm]

theorem dvd_mul_add (a b c d : Nat) (hb : a ∣ b) (hd : a ∣ d) : a ∣ b * c + d := by
  enigma_hammer [Nat.dvd_add, Nat.dvd_trans, Nat.dvd_mul_right, Nat.add_comm, Nat.dvd_zero,
    Nat.le_refl]

theorem gcd_dvd_mul (a b c : Nat) : Nat.gcd a b ∣ c * b := by
  enigma_hammer [Nat.gcd_dvd_left, Nat.gcd_dvd_right, Nat.dvd_trans, Nat.dvd_mul_left,
    Nat.gcd_self, Nat.add_comm]

theorem min_le_max_right (a b c : Nat) : min a b ≤ max c b := by
  enigma_hammer [Nat.min_le_right, Nat.le_max_right, Nat.le_trans, Nat.min_le_left, Nat.max_self,
    Nat.lt_irrefl]

/-! ## Relations -/

section
variable {α : Type}

def Reflexive (r : α → α → Prop) : Prop := ∀ x, r x x
def Symmetric (r : α → α → Prop) : Prop := ∀ x y, r x y → r y x
def Transitive (r : α → α → Prop) : Prop := ∀ x y z, r x y → r y z → r x z
def Irreflexive (r : α → α → Prop) : Prop := ∀ x, ¬ r x x
def Euclidean (r : α → α → Prop) : Prop := ∀ x y z, r x y → r x z → r y z
def Serial (r : α → α → Prop) : Prop := ∀ x, ∃ y, r x y

theorem asymmetric_of_strict (r : α → α → Prop) (ht : Transitive r) (hi : Irreflexive r)
    (x y : α) (h : r x y) : ¬ r y x := by
  enigma_hammer [Transitive, Irreflexive, Symmetric, Serial]

theorem reflexive_of_serial (r : α → α → Prop) (hs : Symmetric r) (ht : Transitive r)
    (hd : Serial r) : Reflexive r := by
  enigma_hammer [Reflexive, Symmetric, Transitive, Serial, Euclidean, Irreflexive]

theorem transitive_of_euclidean (r : α → α → Prop) (hr : Reflexive r) (he : Euclidean r) :
    Transitive r := by
  enigma_hammer [Reflexive, Euclidean, Transitive, Irreflexive, Serial]

theorem transGen_three (r : α → α → Prop) (a b c d : α) (hab : r a b)
    (hbc : Relation.TransGen r b c) (hcd : r c d) : Relation.TransGen r a d := by
  enigma_hammer [Relation.TransGen.single, Relation.TransGen.tail, Relation.TransGen.trans,
    Nat.le_trans, Reflexive]

theorem perm_reverse_append (xs ys : List α) : (xs ++ ys).reverse.Perm (ys ++ xs) := by
  enigma_hammer [List.reverse_perm, List.perm_append_comm, List.Perm.trans, List.Perm.length_eq,
    List.append_nil]

theorem injective_of_comp {β γ : Type} (f : α → β) (g : β → γ)
    (h : Function.Injective (g ∘ f)) : Function.Injective f := by
  enigma_hammer [Function.Injective, Function.comp_apply, Function.Surjective, Nat.add_comm]

end
