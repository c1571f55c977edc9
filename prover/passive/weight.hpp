// The weight functions of weight_table.hpp. A lighter clause is given sooner.
#pragma once

#include "prover/passive/goal_profile.hpp"

namespace hammer::passive {

class Weight {
 public:
  Weight(const QueueSpec& spec, rules::Workspace& space, const GoalProfile& goal);

  [[nodiscard]] float of(const Clause& clause) const;
  // Whether it reads which literals are eligible.
  [[nodiscard]] bool needs_selection() const { return maximal_literal_ != 1; }
  // Whether it relies on the oldest of equals coming first.
  [[nodiscard]] bool goes_by_age() const { return kind_ <= Kind::staggered; }

  // The parts of `of`, for a weight that is a sum over literals: each atom's weight is multiplied
  // by the two factors, and `from_sum` makes the clause's weight of their sum.
  [[nodiscard]] bool sums_literals() const { return kind_ >= Kind::counts; }
  [[nodiscard]] float of_atom(Term* atom) const;
  [[nodiscard]] float eligibility_factor(bool is) const { return is ? maximal_literal_ : 1; }
  [[nodiscard]] float sign_factor(bool positive) const { return positive ? positive_ : 1; }
  [[nodiscard]] float from_sum(const Clause& clause, float sum) const;
  // Whether `of_atom` asks for the orientation of an equation.
  [[nodiscard]] bool needs_orientation() const { return maximal_term_ != 1 || unorientable_ != 1; }

 private:
  // The first four weigh whole clauses, the others terms.
  enum class Kind : uint8_t {
    fifo,
    age,
    staggered,
    depth,
    counts,
    symbols,
    goal_terms,
    prefix,
    shared
  };

  void weigh_symbols(const QueueSpec& spec);
  [[nodiscard]] float of(const Term* term) const;
  [[nodiscard]] float sum_symbols(const Term* term) const;
  [[nodiscard]] float sum_unmarked(const Term* term) const;
  [[nodiscard]] float diversity(const Clause& clause) const;

  rules::Workspace& space_;
  const GoalProfile& goal_;
  Kind kind_ = Kind::symbols;
  std::vector<float> symbols_;
  float symbol_;
  float variable_;
  float maximal_term_;
  float maximal_literal_;
  float positive_;
  float band_;
  float share_;
  float hit_;
  float miss_;
  int related_;
  float unorientable_;
  float level_;
  float repeat_;
  float heavier_side_;
  float depth_;
  float new_symbol_;
  float new_variable_;
  mutable std::vector<uint64_t> last_seen_;  // By symbol: the number of the last count that met it.
  mutable uint64_t counts_ = 0;
};

}  // namespace hammer::passive
