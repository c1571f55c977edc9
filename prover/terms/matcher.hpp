// One-way unification: binds the variables of a pattern, and treats the target's as constants.
#pragma once

#include <vector>

#include "prover/terms/bank.hpp"

namespace hammer::terms {

class Matcher {
 public:
  Matcher(Bank& bank, WorkCounter& work) : bank_(bank), work_(work) {}

  void clear() {
    undo(0);
    if (bindings_.size() < bank_.variable_count()) bindings_.resize(bank_.variable_count() * 2);
  }
  [[nodiscard]] size_t checkpoint() const { return trail_.size(); }
  void undo(size_t checkpoint) {
    for (; trail_.size() > checkpoint; trail_.pop_back()) bindings_[trail_.back()] = nullptr;
  }

  // Forgets the last match first.
  bool match(const Term* pattern, Term* target) {
    clear();
    return extend(pattern, target);
  }

  // A failure leaves bindings behind, for the caller to undo.
  bool extend(const Term* pattern, Term* target) {
    if (pattern->is_variable()) {
      Term*& bound = bindings_[pattern->variable()];
      if (bound != nullptr) return bound == target;
      bound = target;
      trail_.push_back(pattern->variable());
      return true;
    }
    if (pattern->is_ground()) return pattern == target;
    if (pattern->head != target->head || pattern->size > target->size) return false;
    work_.spend(12);
    for (uint32_t index = 0; index < pattern->arity; ++index) {
      if (!extend(pattern->argument(index), target->argument(index))) return false;
    }
    return true;
  }

  // Unbound variables stay as they are.
  Term* instance(Term* term) {
    if (term->is_ground()) return term;
    if (term->is_variable()) {
      Term* bound = bindings_[term->variable()];
      return bound != nullptr ? bound : term;
    }
    work_.spend(10);
    return bank_.map(term, [&](Term* argument) { return instance(argument); });
  }
  Literal instance(Literal literal) {
    return bank_.map(literal, [&](Term* argument) { return instance(argument); });
  }

 private:
  Bank& bank_;
  WorkCounter& work_;
  std::vector<Term*> bindings_;
  std::vector<uint32_t> trail_;
};

}  // namespace hammer::terms
