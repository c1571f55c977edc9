// Distribution and Skolemisation in one pass, with no normal form in between.
//
// A clause is one descent through the formula, as docs/proof-format.md defines it: every part of a
// disjunction, one part of a conjunction. Backtracking over the choices gives all clauses, and the
// choices are the hints of the proof. A descent ends as soon as its clause is a tautology.
//
// An existential becomes a function of just the universal variables that it depends on. A name
// is defined only under the signs with which it reaches a clause.
#pragma once

#include "prover/clausify/formula_clauses.hpp"
#include "prover/clausify/naming.hpp"

namespace hammer::clausify {

// The keys of the fresh symbols derive from `key`.
FormulaClauses descend(const Problem& problem, const Formula& formula, const Naming& naming,
                       uint64_t key, Pulse& pulse);

}  // namespace hammer::clausify
