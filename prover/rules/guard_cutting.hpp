// Guard cutting, a form of contextual literal cutting (Schulz, "E - a brainiac theorem prover").
//
// Replace ~A | C by C, if A can be proved on the assumption that each literal of C is false. For
// example, ~nat(X) | ~nat(s(X)) | p(X) loses its second guard. guard_prover.hpp seeks the proof.
//
// It applies only if:
//  - A is not an equation, and has an argument that is no variable;
//  - the clause is the given one, or the option `guard_cutting` says `generated`.
// The result subsumes the clause, so the search stays complete.
#pragma once

#include "prover/rules/guarded_rule.hpp"

namespace hammer::rules {

class GuardCutter final : public GuardedRule {
 public:
  using GuardedRule::GuardedRule;

  bool simplify(ClauseBuilder& clause, Stage stage) override {
    if (stage != Stage::given && space_.options.guard_cutting != GuardCutting::generated) {
      return true;
    }
    for (size_t index = clause.literals.size(); index-- > 0;) {
      if (!is_guard(clause.literals[index]) || !prover().refute({clause.literals, index})) continue;
      record_proof(clause, index);
      clause.remove(index);
    }
    return true;
  }

 private:
  static bool is_guard(Literal literal) {
    return !literal.positive() && !literal.is_equation() &&
           !std::ranges::all_of(literal.atom()->arguments(), &Term::is_variable);
  }

  [[nodiscard]] std::string_view step_name() const override { return "guard_cutting"; }
};

}  // namespace hammer::rules
