// What weight functions know of the goal: its symbols, their neighbours, and its terms.
#pragma once

#include <vector>

#include "prover/rules/workspace.hpp"
#include "prover/terms/clause.hpp"

namespace hammer::passive {

using namespace terms;

class GoalProfile {
 public:
  GoalProfile(rules::Workspace& space, std::span<Clause* const> input);

  // 1 for the goal's symbols, L + 1 for those in a clause with level L, 0 if never reached.
  [[nodiscard]] uint32_t level(size_t symbol) const { return levels_[symbol]; }
  [[nodiscard]] uint32_t last_level() const { return last_level_; }
  // At 2 for a symbol and 1 for a variable.
  [[nodiscard]] uint32_t largest_input() const { return largest_input_; }

  // The longest beginning, in preorder, that the term shares with one related to the goal.
  [[nodiscard]] uint32_t prefix(const Term* term, int related) const;

 private:
  void find_levels(std::span<Clause* const> input);

  WorkCounter& work_;
  std::vector<uint32_t> levels_;
  uint32_t last_level_ = 1;
  uint32_t largest_input_ = 1;
  std::vector<std::vector<const Term*>> subterms_;  // Of the goal, by head.
  std::vector<const Term*> sides_;
};

inline uint32_t standard_weight(const Term* term) { return (2 * term->size) - term->occurrences; }
uint32_t standard_weight(const Clause& clause);

}  // namespace hammer::passive
