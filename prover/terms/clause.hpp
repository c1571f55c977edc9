// A clause and the record of how it came about, in one block of memory.
//
// The record is just enough to replay the inference, which happens only for the final proof.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "prover/terms/term.hpp"

namespace hammer::terms {

// Which of a search's rules made an inference or a step, and so can replay it.
enum class RuleId : uint8_t {};

// The broad kind of an inference. Trained models read these numbers as a feature, so they must not
// change. A new rule takes the kind that is nearest to it.
enum class InferenceKind : uint8_t {
  input,
  component,  // A part of a split clause, assumed while AVATAR's assignment says so.
  simplification,
  resolution,
  factoring,
  superposition,
  equality_resolution,
  equality_factoring,
  unit_resulting_resolution,
};

enum class ClauseState : uint8_t {
  passive,
  active,
  locked,     // Set aside until AVATAR's assignment changes.
  redundant,  // Gone for good; may still be an ancestor.
  retired,    // Left the search for another reason than redundancy: its children still count.
};

struct Clause;

// One simplification of a clause. Only its rule needs to know what `by` and `term` mean. The kind
// is for the features that count steps.
struct Step {
  enum class Kind : uint8_t {
    focus,                   // The rewrite steps that follow are in the literal of this atom.
    rewrite,                 // `by` rewrites the first occurrence of `term`, from left to right.
    rewrite_reversed,        // The same, from right to left.
    subsumption_resolution,  // `by` removes the literal of this atom.
    unit_resolution,         // The same, but by unification, so `by` counts as a parent.
    other,
  };
  Kind kind;
  RuleId rule;
  Clause* by;  // It may be null.
  Term* term;  // It is never null.
};

// What is known of a clause's ancestry, for weights and features.
struct Lineage {
  uint16_t depth = 0;         // Generating inferences on the longest path from the input.
  uint16_t steps = 0;         // Generating inferences in its derivation as a tree, capped.
  uint16_t leaves = 1;        // Input clauses in that tree, capped.
  uint16_t goal_leaves = 0;   // Those of them that are goal clauses.
  uint64_t formulas = 0;      // Bit (formula index mod 64) for each input formula in it.
  uint8_t sine_level = 0;     // The least among the parents.
  uint8_t far_level = 0;      // The greatest.
  uint8_t theory_leaves = 0;  // Theory axioms in its derivation as a tree, capped.
  bool goal = false;          // Descends from a goal clause.
  bool support = false;       // Descends from an input clause with no positive literal.
  bool was_processed = false;
  bool matches_hint = false;
  uint32_t watch_time = 0;  // Hints matched so far when it was scored.
  float relevance = 0;      // From the watchlists.
  float margin = 0;         // From the model: positive if it expects the clause in the proof.
};

struct Clause {
  uint32_t id;  // Counts up, so it is the clause's age.
  uint32_t size;
  uint32_t assertion_count;
  uint32_t step_count;
  // Read it through input_index, proposition or premise_literals, as the kind says.
  std::array<int32_t, 2> detail;
  RuleId rule;  // Only for the conclusion of a generating inference.
  InferenceKind kind;
  InferenceKind origin;  // The kind before any simplification.
  ClauseState state;
  uint8_t sides;  // Bit n: the inference used the second side of literal detail[n].
  bool selected;  // Its eligible literals were chosen, so they need not be maximal.
  bool pinned;    // Something refers to it, so it is never freed.
  bool adopted;   // It stands for a duplicate too, so it outlives its parents.
  std::array<Clause*, 2> parents;  // A component's first is a clause that was split.
  Term* target;                    // The subterm that superposition replaced.
  Lineage lineage;

  // For an input clause, its index in the clause set.
  [[nodiscard]] int32_t input_index() const { return detail[0]; }
  // Whether an input clause is another pair of the distinct list whose sample has that index.
  [[nodiscard]] bool is_listed_pair() const { return detail[1] == 1; }
  // Whether it is no part of the clause set, but holds in arithmetic.
  [[nodiscard]] bool is_lemma() const { return kind == InferenceKind::input && detail[1] == 2; }
  // Whether it was simplified from its parent while that waited in the passive set.
  [[nodiscard]] bool is_refreshed() const {
    return kind == InferenceKind::simplification && detail[0] == 1;
  }
  // For a component, the signed proposition that stands for it.
  [[nodiscard]] int32_t proposition() const { return detail[0]; }
  // For the conclusion of an inference, the indexes of the literals that it worked on.
  [[nodiscard]] std::array<int32_t, 2> premise_literals() const { return detail; }

  [[nodiscard]] std::span<Literal> literals() {
    return {reinterpret_cast<Literal*>(this + 1), size};
  }
  [[nodiscard]] std::span<const Literal> literals() const {
    return {reinterpret_cast<const Literal*>(this + 1), size};
  }
  [[nodiscard]] std::span<const Step> steps() const {
    return {reinterpret_cast<const Step*>(literals().data() + size), step_count};
  }
  // The signed split propositions that it rests on, in order.
  [[nodiscard]] std::span<const int32_t> assertions() const {
    return {reinterpret_cast<const int32_t*>(steps().data() + step_count), assertion_count};
  }
  [[nodiscard]] bool is_unit_equation() const {
    return size == 1 && literals()[0].positive() && literals()[0].is_equation();
  }
  // The number of nodes in all its atoms.
  [[nodiscard]] uint32_t node_count() const {
    uint32_t count = 0;
    for (const Literal literal : literals()) count += literal.atom()->size;
    return count;
  }
};

}  // namespace hammer::terms
