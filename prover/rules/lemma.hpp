// A lemma is a clause that holds in every model of arithmetic, and so has no premises. The search
// only states it. hammer/proofs/ground proves it, if it is in the final proof.
#pragma once

#include "prover/rules/rule.hpp"

namespace hammer::rules {

inline Clause& state_lemma(ClauseStore& store, std::vector<Literal> literals) {
  Clause* clause = store.store({Inference::lemma(), std::move(literals), {}, {}});
  clause->pinned = true;
  return *clause;
}

}  // namespace hammer::rules
