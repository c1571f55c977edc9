// Deletion of ground joinable equations (Martin and Nipkow, 1990; Duarte and Korovin, "Ground
// joinability and connectedness in the superposition calculus", 2022).
//
// Delete the given clause s = t if, for each order of its variables, the active equations rewrite s
// and t to one term. They need no orientation of their own, once the variables have an order.
//
// It applies only if:
//  - the clause is a positive unit equation with at least two variables;
//  - the equations that rewrite rest on no AVATAR assertion.
// It tries as many orders as the option `joinability` says, and none in which two variables are
// equal. That is evidence and not proof, so a deletion makes the search incomplete.
#pragma once

#include "prover/base/hash.hpp"
#include "prover/ordering/variable_order.hpp"
#include "prover/rules/demodulation.hpp"

namespace hammer::rules {

class GroundJoinability final : public SimplifyingRule {
 public:
  using SimplifyingRule::SimplifyingRule;

  bool simplify(ClauseBuilder& clause, Stage stage) override {
    if (stage != Stage::given || clause.literals.size() != 1) return true;
    const Term* atom = clause.literals[0].atom();
    if (!atom->is_equation || !clause.literals[0].positive()) return true;
    if (!equations_.has_unoriented() || !joins_in_each_order(atom)) return true;
    space_.complete = false;
    return false;
  }

 private:
  // A normal form can be exponentially far away.
  static constexpr int kVisitsPerOrder = 20'000;

  bool joins_in_each_order(const Term* equation) {
    uint32_t mask = equation->variable_mask;
    if (std::popcount(mask) < 2 || (mask >> ordering::VariableOrder::kMostVariables) != 0) {
      return false;
    }
    const int64_t most = space_.options.joinability;
    int64_t orders = 1;
    for (variables_.clear(); mask != 0; mask &= mask - 1) {
      variables_.push_back(std::countr_zero(mask));
      orders = std::min(orders * std::ssize(variables_), most + 1);
    }
    for (int64_t number = 0; number < std::min(orders, most); ++number) {
      if (orders > most) {
        shuffle(std::span(variables_), number);
      } else {
        std::ranges::prev_permutation(variables_);
      }
      order_.assume(variables_);
      visits_left_ = kVisitsPerOrder;
      const Term* left = normal_form(equation->argument(0));
      if (left != normal_form(equation->argument(1))) return false;
    }
    return true;
  }

  Term* normal_form(Term* term) {
    while (!term->is_variable() && visits_left_ > 0) {
      --visits_left_;
      space_.work.spend(15);
      term = space_.bank.map(term, [&](Term* argument) { return normal_form(argument); });
      Term* result = reduce_root(term);
      if (result == nullptr) break;
      term = result;
    }
    return term;
  }

  Term* reduce_root(Term* term) {
    Term* result = nullptr;
    equations_.find_equation(term, [&](const Clause* unit, uint32_t side) {
      const Term* equation = unit->literals()[0].atom();
      if (unit->assertion_count != 0 || !matcher_.match(equation->argument(side), term)) {
        return false;
      }
      Term* candidate = matcher_.instance(equation->argument(1 - side));
      if (candidate->size > Demodulation::kLargestResult) return false;
      if (equation->orientation != Order::incomparable || order_.greater(term, candidate)) {
        result = candidate;
      }
      return result != nullptr;
    });
    return result;
  }

  Demodulation& equations_ = demodulation_in(context_);
  Matcher matcher_{space_.bank, space_.work};
  ordering::VariableOrder order_{space_.ordering, space_.work};
  std::vector<uint32_t> variables_;
  int visits_left_ = 0;
};

}  // namespace hammer::rules
