// Recognises a soft type system, such as Mizar's, in which types are ordinary predicates.
#pragma once

#include "prover/formulas/problem.hpp"

namespace hammer::formulas {

// Whether an axiom says only that a type is inhabited, as in ![A]: ?[X]: element(X, A). A problem
// that needs translation has real types instead. The answer is a guess, fit only for heuristics.
bool has_soft_types(const Problem& problem);

}  // namespace hammer::formulas
