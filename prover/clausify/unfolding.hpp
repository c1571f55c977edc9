// Replaces each symbol that a unit clause f(X1,...,Xn) = t defines by its body, and drops that
// clause. Any model of the rest can be mended by setting f to its body.
//
// A round takes definitions whose bodies have none of their heads, so one pass replaces them all.
// A few rounds follow chains of definitions.
#pragma once

#include "prover/clausify/formula.hpp"
#include "prover/cnf/clause_set.hpp"

namespace hammer::clausify {

// One round, for proofs. Both sets have the same symbols. Without definitions, each clause is an
// instance of its origin.
struct Unfolding {
  cnf::ClauseSet before;
  // Each definition's clause in `before`, and the side of its head.
  std::vector<std::pair<uint32_t, uint32_t>> definitions;
  std::vector<uint32_t> origins;  // By clause: its index in `before`.
};

cnf::ClauseSet unfold_definitions(cnf::ClauseSet set, CancellationPoll& poll);

}  // namespace hammer::clausify
