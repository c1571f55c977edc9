// The clauses that a refutation rests on.
#pragma once

#include "prover/saturation/saturation.hpp"

namespace hammer::elaborate {

using namespace terms;

// The empty clause, or the clauses behind an unsatisfiable part of the propositional ones.
std::vector<Clause*> refutation_roots(const saturation::Saturation& search,
                                      std::span<const size_t> core);

// The roots among them, oldest first, so that parents come before their children.
std::vector<Clause*> ancestors(std::span<Clause* const> roots);

}  // namespace hammer::elaborate
