// The symbol precedence and weights of a term ordering, from the input clauses.
#pragma once

#include <vector>

#include "prover/base/options.hpp"
#include "prover/cnf/clause_set.hpp"

namespace hammer::ordering {

struct SymbolOrder {
  std::vector<uint32_t> ranks;    // All different; the greater symbol has the greater rank.
  std::vector<uint32_t> weights;  // At least 1, but the greatest symbol may be unary and weigh 0.
};

SymbolOrder order_symbols(const cnf::ClauseSet& input, const Options& options);

}  // namespace hammer::ordering
