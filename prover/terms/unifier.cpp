#include "prover/terms/unifier.hpp"

#include <algorithm>

namespace hammer::terms {

bool Unifier::unify(Term* one, uint32_t one_side, Term* other, uint32_t other_side) {
  for (Slot* bound : trail_) bound->term = nullptr;
  trail_.clear();
  if (slots_.size() < bank_.variable_count() * 2) slots_.resize(bank_.variable_count() * 4);
  restart_numbering();
  work_.spend(20);
  return solve(one, one_side, other, other_side);
}

void Unifier::follow(Term*& term, uint32_t& side) {
  while (term->is_variable()) {
    const Slot& bound = slot(term, side);
    if (bound.term == nullptr) return;
    term = bound.term;
    side = bound.side;
  }
}

bool Unifier::solve(Term* one, uint32_t one_side, Term* other, uint32_t other_side) {
  work_.spend(10);
  follow(one, one_side);
  follow(other, other_side);
  if (one == other && (one_side == other_side || one->is_ground())) return true;
  if (one->is_variable()) return bind(one, one_side, other, other_side);
  if (other->is_variable()) return bind(other, other_side, one, one_side);
  if (one->head != other->head || (one->is_ground() && other->is_ground())) return false;
  for (uint32_t index = 0; index < one->arity; ++index) {
    if (!solve(one->argument(index), one_side, other->argument(index), other_side)) return false;
  }
  return true;
}

bool Unifier::bind(const Term* variable, uint32_t variable_side, Term* term, uint32_t side) {
  Slot& bound = slot(variable, variable_side);
  ++visit_;
  if (!term->is_variable() && occurs(bound, term, side)) return false;
  bound.term = term;
  bound.side = side;
  trail_.push_back(&bound);
  return true;
}

bool Unifier::occurs(const Slot& variable, const Term* term, uint32_t side) {
  if (term->is_ground()) return false;
  work_.spend(4);
  if (!term->is_variable()) {
    return std::ranges::any_of(
        term->arguments(), [&](const Term* argument) { return occurs(variable, argument, side); });
  }
  Slot& inner = slot(term, side);
  if (&inner == &variable) return true;
  // Each binding is entered once, or a chain of them would take exponential time.
  if (inner.term == nullptr || inner.visit == visit_) return false;
  inner.visit = visit_;
  return occurs(variable, inner.term, inner.side);
}

[[gnu::flatten]] Literal Unifier::instance(Literal literal, uint32_t side) {
  if (literal.atom()->is_ground()) return {literal.atom(), literal.positive()};
  return bank_.map(literal, [&](Term* argument) { return instance(argument, side); });
}

[[gnu::noinline, gnu::flatten]] Term* Unifier::application_instance(Term* term, uint32_t side) {
  work_.spend(15);
  return bank_.map(term, [&](Term* argument) { return instance(argument, side); });
}

[[gnu::noinline]] Term* Unifier::first_instance(Slot& variable) {
  variable.instance = variable.term == nullptr ? bank_.variable(next_variable_++)
                                               : instance(variable.term, variable.side);
  variable.numbering = numbering_;
  return variable.instance;
}

}  // namespace hammer::terms
