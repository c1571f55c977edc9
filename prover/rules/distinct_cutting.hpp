// Cutting an equation between distinct constants (Schulz and Bonacina, 2005).
//
// Replace a = b | C by C.
//
// It applies only if a and b are different constants of one distinct list.
#pragma once

#include "prover/rules/distinct_lists.hpp"
#include "prover/rules/subsumption.hpp"

namespace hammer::rules {

class DistinctCutting final : public SubsumingRule {
 public:
  using SubsumingRule::SubsumingRule;

  bool simplify(ClauseBuilder& clause, Stage /*stage*/) override {
    if (lists_.empty()) return true;
    for (size_t index = clause.literals.size(); index-- > 0;) {
      space_.work.spend(20);
      const Literal literal = clause.literals[index];
      const uint32_t list = literal.positive() ? lists_.separating(literal.atom()) : kNone;
      if (list != kNone) resolve_away(clause, index, lists_.disequation(literal.atom(), list));
    }
    return true;
  }

 private:
  DistinctLists lists_{context_};
};

}  // namespace hammer::rules
