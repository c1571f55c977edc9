// Uncurrying: ap(ap(f, X), Y) becomes f2(X, Y), so that the ordering, the weights and the indexes
// see a real head, and not the apply symbol that all terms share.
//
// The new symbols are names, as in term_naming.hpp: ap(f, X) = f1(X) and ap(f1(X), Y) = f2(X, Y)
// define them. The search gets a definition only if f or f1 also occurs without that argument. So a
// variable can stand for no other partial application, and the search is incomplete.
#pragma once

#include <optional>

#include "prover/base/options.hpp"
#include "prover/cnf/clause_set.hpp"

namespace hammer::saturation {

// The set with its clauses rewritten and the definitions appended, or nothing if nothing changes.
// Under `predicates`, a function that occurs only below the truth predicate becomes a predicate.
std::optional<cnf::ClauseSet> uncurry(const cnf::ClauseSet& set, Uncurrying which);

}  // namespace hammer::saturation
