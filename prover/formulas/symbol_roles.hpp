// The roles of cnf/symbol_roles.hpp, found in a problem's formulas.
#pragma once

#include "prover/cnf/symbol_roles.hpp"
#include "prover/formulas/problem.hpp"

namespace hammer::formulas {

// By SymbolId. Of a problem with many more than `most_nodes` nodes, it reads formulas at even
// distances. A problem that needs translation has no roles.
cnf::SymbolRoles find_roles(const Problem& problem, size_t most_nodes = SIZE_MAX);

}  // namespace hammer::formulas
