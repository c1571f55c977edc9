// Turns the clausifier's clauses into a search's own.
#pragma once

#include "prover/rules/workspace.hpp"
#include "prover/terms/clause_store.hpp"

namespace hammer::saturation {

using namespace terms;

// In the clause set's order. The seed shuffles each clause's literals.
std::vector<Clause*> load_input(rules::Workspace& space, ClauseStore& store);

}  // namespace hammer::saturation
