// Deletion of equations that hold by associativity and commutativity (Avenhaus, Hillenbrand and
// Löchner, "On using ground joinable equations in equational theorem proving", 2003).
//
// Delete s = t | C if s and t are equal modulo the commutativity of some symbols, and the
// associativity of some of those.
//
// It applies only if:
//  - those laws have been active as unit clauses that rest on no AVATAR assertion;
//  - the clause is not a unit equation with sides of at most 5 symbols. Those are the laws and
//  their
//    permutations, which ordered rewriting needs.
// The sides are compared by a hash. That is evidence and not proof, so a deletion makes the search
// incomplete.
#pragma once

#include "prover/base/hash.hpp"
#include "prover/rules/rule.hpp"

namespace hammer::rules {

class AcRedundancy final : public SimplifyingRule {
 public:
  using SimplifyingRule::SimplifyingRule;

  void update(bool active, Clause* clause) override {
    if (!active || !clause->is_unit_equation() || clause->assertion_count != 0) return;
    const Term* left = clause->literals()[0].atom()->argument(0);
    const Term* right = clause->literals()[0].atom()->argument(1);
    if (left->head != right->head || left->arity != 2) return;
    Laws& laws = laws_[left->head];
    laws.commutative |= has_two_variables(left) && left->argument(0) == right->argument(1) &&
                        left->argument(1) == right->argument(0);
    laws.associative |= is_associativity(left, right) || is_associativity(right, left);
    any_commutative_ |= laws.commutative;
  }

  bool simplify(ClauseBuilder& clause, Stage /*stage*/) override {
    const auto holds = [&](Literal literal) {
      if (!literal.positive() || !literal.is_equation()) return false;
      const Term* left = literal.atom()->argument(0);
      const Term* right = literal.atom()->argument(1);
      if (left->size != right->size || left->head != right->head) return false;
      if (clause.literals.size() == 1 && left->size <= kSizeOfLaws) return false;
      return hash_modulo_laws(left) == hash_modulo_laws(right);
    };
    if (!any_commutative_ || std::ranges::none_of(clause.literals, holds)) return true;
    space_.complete = false;
    return false;
  }

 private:
  static constexpr uint32_t kSizeOfLaws = 5;

  struct Laws {
    bool commutative = false;
    bool associative = false;
  };

  static bool has_two_variables(const Term* term) {
    return term->arity == 2 && term->argument(0)->is_variable() &&
           term->argument(1)->is_variable() && term->argument(0) != term->argument(1);
  }

  // Whether the sides are f(f(X, Y), Z) and f(X, f(Y, Z)).
  static bool is_associativity(const Term* left, const Term* right) {
    const Term* first = left->argument(0);
    const Term* last = right->argument(1);
    return first->head == left->head && last->head == left->head && has_two_variables(first) &&
           has_two_variables(last) && first->argument(0) == right->argument(0) &&
           first->argument(1) == last->argument(0) && last->argument(1) == left->argument(1) &&
           first->argument(0) != last->argument(1);
  }

  uint64_t hash_modulo_laws(const Term* term) {
    if (term->arity == 0) return hash_combine(0, static_cast<uint32_t>(term->head));
    space_.work.spend(10);
    const Laws laws = laws_[term->head];
    if (laws.commutative) {
      const uint64_t sum = laws.associative ? sum_operands(term, term->head)
                                            : hash_modulo_laws(term->argument(0)) +
                                                  hash_modulo_laws(term->argument(1));
      return hash_combine(sum, term->head);
    }
    uint64_t state = term->head;
    for (const Term* argument : term->arguments()) {
      state = hash_combine(state * 3, hash_modulo_laws(argument));
    }
    return state;
  }

  uint64_t sum_operands(const Term* term, int32_t head) {
    if (term->head != head) return hash_modulo_laws(term);
    return sum_operands(term->argument(0), head) + sum_operands(term->argument(1), head);
  }

  std::vector<Laws> laws_ = std::vector<Laws>(space_.input.symbols.size());  // By symbol.
  bool any_commutative_ = false;
};

}  // namespace hammer::rules
