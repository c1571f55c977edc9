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

 private:
  // The first three weigh whole clauses, the others terms.
  enum class Kind : uint8_t { fifo, depth, staggered, counts, symbols, goal_terms, prefix };

  void weigh_symbols(const QueueSpec& spec);
  [[nodiscard]] float of(Literal literal) const;
  [[nodiscard]] float of(const Term* term) const;
  [[nodiscard]] float sum_symbols(const Term* term) const;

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
};

}  // namespace hammer::passive
