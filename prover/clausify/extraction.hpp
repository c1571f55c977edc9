// Distribution and Skolemisation in one pass, with no normal form in between.
//
// Each clause is extracted by one walk down the formula, as docs/reference/proof-format.md defines
// it: every part of a disjunction, one part of a conjunction. Backtracking over the choices gives
// all clauses, and the choices are the hints of the proof. A walk ends as soon as its clause is a
// tautology.
//
// An existential becomes a function of just the universal variables that it depends on. A name
// is defined only under the signs with which it reaches a clause.
#pragma once

#include "prover/clausify/formula_clauses.hpp"
#include "prover/clausify/naming.hpp"

namespace hammer::clausify {

// The keys of the fresh symbols derive from `key`.
FormulaClauses extract_clauses(const Problem& problem, const Formula& formula,
                               const NamingPlan& naming, uint64_t key, CancellationPoll& poll);

}  // namespace hammer::clausify
