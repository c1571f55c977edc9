// Symmetry breaking by the least number heuristic (Zhang and Zhang, "SEM: a System for Enumerating
// Models").
//
// Terms are put in a row: the constants, the other ground terms, and then the cells of the tables,
// those with small arguments first. Elements that the row has not mentioned so far can be swapped,
// so the next term may take only the first of them.
#pragma once

#include "prover/finite/flattening.hpp"

namespace hammer::finite {

void break_symmetries(const SortedClauses& problem, std::span<const uint32_t> sizes,
                      Flattening& flattening);

}  // namespace hammer::finite
