// What every rule of one search works with.
#pragma once

#include "prover/ordering/ordering.hpp"
#include "prover/ordering/precedence.hpp"
#include "prover/terms/bank.hpp"

namespace hammer {

struct Workspace {
  Workspace(const ClauseSet& clauses, const Options& chosen)
      : Workspace(clauses, chosen, order_symbols(clauses, chosen)) {}

  const ClauseSet& input;
  const Options options;
  Meter meter;
  Pool pool;
  Bank bank;
  Ordering ordering;
  // Whether running out of clauses would still show that there is a model.
  bool complete;

 private:
  Workspace(const ClauseSet& clauses, Options chosen, SymbolOrder order)
      : input(clauses),
        options(std::move(chosen)),
        bank(input, order.weights, pool, meter),
        ordering(options, std::move(order.ranks), bank, meter),
        complete(input.complete) {}
};

}  // namespace hammer
