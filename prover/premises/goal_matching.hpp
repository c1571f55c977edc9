// How far the terms and literals of each premise fit those of the goal. A lemma whose left side
// matches a term of the goal can rewrite it, and one whose conclusion matches can prove it.
#pragma once

#include "prover/premises/columns.hpp"
#include "prover/premises/fragments.hpp"

namespace hammer::premises {

// Adds columns with a row for each of the `premises`. `goals` are the other formulas.
void add_goal_matches(const Skeleton& skeleton, const Fragments& fragments,
                      std::span<const uint32_t> goals, const std::vector<bool>& negated,
                      std::span<const uint32_t> premises, std::vector<Column>& columns,
                      CancellationPoll& poll);

}  // namespace hammer::premises
