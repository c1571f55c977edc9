// Twee's goal transformation (Smallbone, "Twee: an equational theorem prover", 2021).
//
// Each ground subterm f(t1,...,tn) of the goal gets a new constant c, and the clause
// f(c1,...,cn) = c, in which the arguments go by their own names. Terms that meet the goal then
// shrink, and so are given sooner. Any model of the clauses extends to the names.
//
// No name reaches a proof: elaborate/transcript.cpp writes its term instead.
#pragma once

#include <optional>

#include "prover/base/options.hpp"
#include "prover/cnf/clause_set.hpp"

namespace hammer::saturation {

// The set with the names and their clauses appended, or nothing if no term gets a name.
// Uncurrying, which gives names too, goes first.
std::optional<cnf::ClauseSet> name_terms(const cnf::ClauseSet& input, const Options& options);

}  // namespace hammer::saturation
