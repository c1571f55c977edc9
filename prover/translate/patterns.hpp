// Instantiates premises with lambdas, by matching their subterms against those of the goal as
// higher-order patterns (Miller, 1991).
//
// First-order unification cannot see that `all(^[X]: P @ X & Q @ X)` fits `all(^[X]: X < 1 & even @
// X)`, as the two lambdas become unrelated symbols. The instance has the goal's own lambda.
#pragma once

#include "prover/base/options.hpp"
#include "prover/translate/facts.hpp"

namespace hammer::translate {

// Returns new instances of the given facts. Each round matches against the previous round's too.
std::vector<FactId> pattern_instances(Calculus& calculus, Facts& facts,
                                      std::span<const FactId> given, const Options& options);

// The term with a fresh free variable for each loose index.
TermId with_free_variables(Calculus& calculus, TermId term);

}  // namespace hammer::translate
