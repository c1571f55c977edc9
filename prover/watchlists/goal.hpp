// What a goal looks like, for finding the proofs of similar goals.
//
// The features come from the formulas and not from their clauses, so all strategies agree on them.
#pragma once

#include <cstdint>
#include <vector>

#include "prover/formulas/problem.hpp"

namespace hammer::watchlists {

// Sorted hashes, each once: every symbol, every symbol with a symbol below it, every term and atom
// with its variables merged, and every whole goal. A problem with no goal counts as all goal.
std::vector<uint64_t> goal_features(const formulas::Problem& problem);

}  // namespace hammer::watchlists
