// Equality resolution (Bachmair and Ganzinger, 1994).
//
// From s != t | C, infer Cσ, where σ is the most general unifier of s and t.
//
// It applies only if s != t is eligible, and still is after σ.
#pragma once

#include "prover/rules/unifying_rule.hpp"

namespace hammer::rules {

class EqualityResolution final : public UnifyingRule {
 public:
  using UnifyingRule::UnifyingRule;

  bool generate_from_literal(Clause& given, int32_t index) override {
    const Literal literal = given.literals()[index];
    if (literal.positive() || !literal.is_equation()) return true;
    return unify_and_infer({InferenceKind::equality_resolution, {&given}, {index}});
  }

 private:
  bool unify(const Inference& how) override {
    const Term* atom = how.literal(0, 0).atom();
    return unifier_.unify(atom->argument(0), 0, atom->argument(1), 0);
  }

  bool build(const Inference& how, std::vector<Literal>& conclusion) override {
    return add_side_literals_if_eligible(how, 0, conclusion);
  }

  void explain(const Inference& how, Replay& replay) override {
    replay.begin_step("equality_resolution", *how.parents[0], substitution_of(unifier_, 0));
    replay.drop_reflexive();
  }
};

}  // namespace hammer::rules
