// A problem as premise selection sees it: the features of the goal, and for each premise a hash of
// its content, its symbols, and measures of how it relates to the goal. No name of a formula or
// a file is in it, and nothing that depends on known proofs.
#pragma once

#include "prover/base/control.hpp"
#include "prover/formulas/problem.hpp"

namespace hammer::premises {

using Column = std::vector<float>;  // A number for each premise.

struct Profile {
  Profile(const formulas::Problem& problem, const Control& control);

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
};

// The place of each value in descending order, from 0. Equal values share the first of their
// places.
std::vector<float> places_of(const std::vector<float>& values);
void take_better_places(Column& places, const Column& others);

}  // namespace hammer::premises
