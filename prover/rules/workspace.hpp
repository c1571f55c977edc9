// What every rule of one search works with.
#pragma once

#include "prover/arithmetic/signature.hpp"
#include "prover/ordering/ordering.hpp"
#include "prover/ordering/precedence.hpp"
#include "prover/terms/bank.hpp"

namespace hammer::rules {

using namespace terms;

// The two times at which a clause is simplified: as it enters the passive set, and as it leaves.
enum class Stage : uint8_t { generated, given };

struct Workspace {
  Workspace(const cnf::ClauseSet& clauses, const Options& chosen)
      : Workspace(clauses, chosen, ordering::order_symbols(clauses, chosen)) {}

  // Returns false if an atom is too large to work with. The caller drops the clause, so the search
  // becomes incomplete.
  bool fits(std::span<const Literal> literals) {
    for (const Literal literal : literals) {
      if (literal.atom()->size >= kHugeSize) [[unlikely]] {
        complete = false;
        return false;
      }
    }
    return true;
  }

  arithmetic::Signature numbers;
  const cnf::ClauseSet& input;
  const Options options;  // If the input has no numbers, `arithmetic` is off.
  WorkCounter work;
  Arena arena;
  Bank bank;
  ordering::Ordering ordering;
  // Whether running out of clauses would still show that the problem is satisfiable.
  bool complete;

 private:
  Workspace(const cnf::ClauseSet& clauses, const Options& chosen, ordering::SymbolOrder order)
      : numbers(clauses, chosen.arithmetic != Arithmetic::off),
        input(numbers.clauses()),
        options(in_effect(chosen)),
        bank(input, numbers.extend(order).weights, arena, work),
        ordering(options, numbers.extend(std::move(order)).ranks, bank, work),
        complete(input.complete && !numbers.has_numbers() && has_all_inferences(chosen)) {}

  static bool has_all_inferences(const Options& chosen) {
    return chosen.polarities == Polarities::plain && chosen.resolution == ResolutionPremises::all &&
           chosen.superposition == SuperpositionSources::all;
  }

  [[nodiscard]] Options in_effect(Options chosen) const {
    if (!numbers.has_numbers()) chosen.arithmetic = Arithmetic::off;
    return chosen;
  }
};

}  // namespace hammer::rules
