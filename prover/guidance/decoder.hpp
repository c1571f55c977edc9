// Reads terms as they were before an encoding into first-order logic.
//
// In p(ap(ap(less, X), Y)) the symbols on top say nothing, so features read it as less(X, Y). The
// symbols that a search invents to name or uncurry terms are read as what they stand for.
#pragma once

#include <vector>

#include "prover/cnf/symbol_roles.hpp"
#include "prover/guidance/interface.hpp"

namespace hammer::guidance {

// Features number symbols from 1, and give every variable 0.
inline uint32_t symbol_of(const Term& term) { return std::max(term.head, -1) + 1; }

class Decoder {
 public:
  explicit Decoder(const SearchView& search);

  // By symbol_of.
  [[nodiscard]] cnf::SymbolRole role(uint32_t symbol) const { return symbols_[symbol].role; }
  // The argument whose type a guard states.
  [[nodiscard]] uint32_t guarded(uint32_t symbol) const { return roles_.guarded[symbol - 1]; }

  // What a truth predicate says is true, or else the atom itself.
  [[nodiscard]] const Term* without_truth(const Term* atom) const {
    const bool wraps = role(symbol_of(*atom)) == cnf::SymbolRole::truth;
    return wraps && !atom->argument(0)->is_variable() ? atom->argument(0) : atom;
  }
  [[nodiscard]] const Term* without_name(const Term* term) const {
    const Term* named = symbols_[symbol_of(*term)].named;
    return named != nullptr ? named : term;
  }

  struct Spine {
    uint32_t symbol;
    uint32_t arity;
  };
  // The function that a term applies. If that is a variable, it is the first of the arguments,
  // under the apply symbol.
  [[nodiscard]] Spine spine(const Term* term) const {
    uint32_t applied = 0;
    for (; applies(*term); ++applied) {
      const Term* function = without_name(term->argument(0));
      if (function->is_variable()) break;
      term = function;
    }
    return {symbols_[symbol_of(*term)].stands_for, term->arity + applied};
  }

  // Calls `visit(position, argument)` for each argument of the spine.
  template <class Visit>
  void visit_arguments(const Term* term, uint32_t arity, Visit visit) const {
    for (; applies(*term) && !term->argument(0)->is_variable();
         term = without_name(term->argument(0))) {
      visit(--arity, term->argument(1));
    }
    for (uint32_t position = 0; position < arity; ++position) {
      visit(position, term->argument(position));
    }
  }

 private:
  struct Symbol {
    const Term* named = nullptr;  // For an invented constant.
    uint32_t stands_for = 0;      // Another symbol, if this one is uncurried.
    cnf::SymbolRole role = cnf::SymbolRole::plain;
  };

  [[nodiscard]] bool applies(const Term& term) const {
    return role(symbol_of(term)) == cnf::SymbolRole::apply;
  }
  void read_definition(const Clause& clause, const cnf::TermNames& invented);
  void find_truth_of_uncurried(const cnf::ClauseSet& input);

  cnf::SymbolRoles roles_;
  std::vector<Symbol> symbols_;  // By symbol_of.
};

}  // namespace hammer::guidance
