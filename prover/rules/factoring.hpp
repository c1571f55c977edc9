// Ordered factoring (Robinson, 1965; Bachmair and Ganzinger, 2001).
//
// From A | B | C, infer (B | C)σ, where σ is the most general unifier of A and B.
//
// It applies only if:
//  - A and B are positive, and are not equations, which equality factoring handles;
//  - A is eligible, and still is after σ.
#pragma once

#include "prover/rules/unifying_rule.hpp"

namespace hammer::rules {

class Factoring final : public UnifyingRule {
 public:
  using UnifyingRule::UnifyingRule;

  bool generate_from_literal(Clause& given, int32_t index) override {
    const Literal literal = given.literals()[index];
    if (!literal.positive() || literal.is_equation()) return true;
    return for_each_factor(given, index, [&](int32_t second) {
      // Two eligible literals would give the same factor twice.
      if (given.literals()[second].eligible() && second > index) return true;
      return unify_and_infer({InferenceKind::factoring, {&given}, {index, second}});
    });
  }

 private:
  bool unify(const Inference& how) override {
    return unifier_.unify(how.literal(0, 0).atom(), 0, how.literal(0, 1).atom(), 0);
  }

  bool build(const Inference& how, std::vector<Literal>& conclusion) override {
    return add_side_literals_if_eligible(how, 0, conclusion);
  }

  void explain(const Inference& how, Replay& replay) override {
    replay.begin_step("factoring", *how.parents[0], substitution_of(unifier_, 0));
  }
};

}  // namespace hammer::rules
