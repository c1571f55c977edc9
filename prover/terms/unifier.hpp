// Unification of terms from two clauses. Each clause's variables live on their own side, so
// nothing is renamed apart; an instance gets its variables numbered by first use.
#pragma once

#include <vector>

#include "prover/terms/bank.hpp"

namespace hammer::terms {

class Unifier {
 public:
  Unifier(Bank& bank, WorkCounter& work) : bank_(bank), work_(work) {}

  // Forgets the last unifier first.
  bool unify(Term* one, uint32_t one_side, Term* other, uint32_t other_side);
  // Adds to the present unifier. If it fails, the bindings that it made on the way remain.
  bool extend(Term* one, uint32_t one_side, Term* other, uint32_t other_side) {
    return solve(one, one_side, other, other_side);
  }

  // Starts a new conclusion, whose variables count from 0.
  void restart_numbering() {
    ++numbering_;
    next_variable_ = 0;
  }
  [[gnu::always_inline]] Term* instance(Term* term, uint32_t side) {
    if (term->is_ground()) return term;
    if (!term->is_variable()) return application_instance(term, side);
    Slot& bound = slot(term, side);
    return bound.numbering == numbering_ ? bound.instance : first_instance(bound);
  }
  Literal instance(Literal literal, uint32_t side);
  // Drops one literal, and instantiates the others on side 0.
  void instantiate_without(std::vector<Literal>& literals, size_t index) {
    literals.erase(literals.begin() + static_cast<ptrdiff_t>(index));
    for (Literal& literal : literals) literal = instance(literal, 0);
  }

 private:
  struct Slot {
    Term* term = nullptr;
    Term* instance = nullptr;  // Valid while `numbering` is current.
    uint64_t numbering = 0;
    uint64_t visit = 0;
    uint32_t side = 0;
  };

  Slot& slot(const Term* variable, uint32_t side) {
    return slots_[(size_t{variable->variable()} * 2) + side];
  }
  void follow(Term*& term, uint32_t& side);
  bool solve(Term* one, uint32_t one_side, Term* other, uint32_t other_side);
  bool bind(const Term* variable, uint32_t variable_side, Term* term, uint32_t side);
  bool occurs(const Slot& variable, const Term* term, uint32_t side);
  Term* application_instance(Term* term, uint32_t side);
  Term* first_instance(Slot& variable);

  Bank& bank_;
  WorkCounter& work_;
  std::vector<Slot> slots_;
  std::vector<Slot*> trail_;
  uint64_t numbering_ = 1;
  uint64_t visit_ = 0;
  uint32_t next_variable_ = 0;
};

}  // namespace hammer::terms
