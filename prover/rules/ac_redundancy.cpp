#include "prover/rules/ac_redundancy.hpp"

#include <algorithm>

#include "prover/base/hash.hpp"

namespace hammer::rules {
namespace {

constexpr uint32_t kSizeOfLaws = 5;  // Of a side with three variables.

bool has_two_variables(const Term* term) {
  return term->arity == 2 && term->argument(0)->is_variable() && term->argument(1)->is_variable() &&
         term->argument(0) != term->argument(1);
}

// f(f(X, Y), Z) and f(X, f(Y, Z)).
bool associates(const Term* left, const Term* right) {
  const Term* first = left->argument(0);
  const Term* last = right->argument(1);
  return first->head == left->head && last->head == left->head && has_two_variables(first) &&
         has_two_variables(last) && first->argument(0) == right->argument(0) &&
         first->argument(1) == last->argument(0) && last->argument(1) == left->argument(1) &&
         first->argument(0) != last->argument(1);
}

}  // namespace

void AcRedundancy::notice(const Clause& equation) {
  const Term* left = equation.literals()[0].atom()->argument(0);
  const Term* right = equation.literals()[0].atom()->argument(1);
  if (equation.assertion_count != 0 || left->head != right->head || left->arity != 2) return;
  Laws& laws = laws_[left->head];
  laws.commutative |= has_two_variables(left) && left->argument(0) == right->argument(1) &&
                      left->argument(1) == right->argument(0);
  laws.associative |= associates(left, right) || associates(right, left);
  any_ |= laws.commutative;
}

bool AcRedundancy::is_redundant(std::span<const Literal> literals) {
  return any_ && std::ranges::any_of(literals, [&](Literal literal) {
           if (!literal.positive() || !literal.is_equation()) return false;
           const Term* left = literal.atom()->argument(0);
           const Term* right = literal.atom()->argument(1);
           if (left->size != right->size || left->head != right->head) return false;
           if (literals.size() == 1 && left->size <= kSizeOfLaws) return false;
           if (digest(left) != digest(right)) return false;
           space_.complete = false;  // Equal digests are evidence, not proof.
           return true;
         });
}

uint64_t AcRedundancy::digest(const Term* term) {
  if (term->arity == 0) return hash_combine(0, static_cast<uint32_t>(term->head));
  space_.work.spend(10);
  const Laws laws = laws_[term->head];
  if (laws.commutative) {
    const uint64_t sum = laws.associative ? sum_operands(term, term->head)
                                          : digest(term->argument(0)) + digest(term->argument(1));
    return hash_combine(sum, term->head);
  }
  uint64_t state = term->head;
  for (const Term* argument : term->arguments()) state = hash_combine(state * 3, digest(argument));
  return state;
}

uint64_t AcRedundancy::sum_operands(const Term* term, int32_t head) {
  if (term->head != head) return digest(term);
  return sum_operands(term->argument(0), head) + sum_operands(term->argument(1), head);
}

}  // namespace hammer::rules
