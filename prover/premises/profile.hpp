// A problem as premise selection sees it: the features of the goal, and for each premise a hash of
// its content, its symbols, and measures of how it relates to the goal. No name of a formula or
// a file is in it, and nothing that depends on known proofs.
#pragma once

#include "prover/base/control.hpp"
#include "prover/formulas/problem.hpp"
#include "prover/premises/structure.hpp"

namespace hammer::premises {

struct Profile {
  Profile(const formulas::Problem& problem, const Control& control, bool with_structure);

  [[nodiscard]] size_t size() const { return keys.size(); }

  // The key that the goal has as a premise of later problems. Hypotheses count as part of it.
  uint64_t goal_key = 0;
  std::vector<uint64_t> goal_features;  // Sorted, each once.
  std::vector<uint32_t> goal_symbols;

  // By premise.
  std::vector<uint32_t> formulas;
  std::vector<uint64_t> keys;
  std::vector<float> places;  // The better of those by similarity and by closeness to the goal.
  std::vector<std::vector<uint32_t>> symbols;  // The rarest first.
  std::vector<Column> measures;
  uint32_t symbol_count = 0;
  std::optional<Structure> structure;  // Selectors of the first version do without it.
};

}  // namespace hammer::premises
