// Removes clauses that no refutation needs. Any model of the rest can be mended to satisfy them:
//  - A predicate that occurs with one sign can be made true, or false, everywhere.
//  - A defined predicate that the other formulas use with one sign needs half of its definition.
//  - A defined function that no other formula has can be set to its body.
// Each removal may allow more.
#pragma once

#include <memory>

#include "prover/clausify/formula_clauses.hpp"
#include "prover/premises/symbol_statistics.hpp"

namespace hammer::clausify {

// A selected formula, or the negation of all conjectures.
struct Part {
  uint32_t formula;  // For the conjectures, the first of them.
  std::shared_ptr<const FormulaClauses> clauses;
  std::vector<bool> kept;    // By clause.
  uint32_t first_fresh = 0;  // How many fresh symbols the parts before it have.
};

void remove_unused(const Problem& problem, const premises::SymbolStatistics& statistics,
                   std::vector<Part>& parts, CancellationPoll& poll);

}  // namespace hammer::clausify
