// Equality resolution under unification with abstraction.
//
// From s != t | C, infer (C | E)σ, where σ and the disequations E come from unifying s and t with
// abstraction. So f(a + 1) != f(3) gives a + 1 != 3.
//
// It applies only if:
//  - s and t start with the same uninterpreted symbol;
//  - s != t is eligible.
#pragma once

#include "prover/rules/abstracting_rule.hpp"

namespace hammer::rules {

class EqualityResolutionWithAbstraction final : public AbstractingRule {
 public:
  using AbstractingRule::AbstractingRule;

  bool generate_from_literal(Clause& given, int32_t index) override {
    const Literal literal = given.literals()[index];
    if (literal.positive() || !literal.is_equation()) return true;
    Term* left = literal.atom()->argument(0);
    if (left->head != literal.atom()->argument(1)->head || !has_numeric_part(left)) return true;
    return unify_and_infer({InferenceKind::equality_resolution, {&given}, {index}});
  }

 private:
  bool unify(const Inference& how) override {
    const Term* atom = how.literal(0, 0).atom();
    return unify_loosely(atom->argument(0), 0, atom->argument(1), 0);
  }

  bool build(const Inference& how, std::vector<Literal>& conclusion) override {
    add_side_literals(how, 0, conclusion);
    const Term* atom = unifier_.instance(how.literal(0, 0).atom(), 0);
    return add_constraints(atom->argument(0), atom->argument(1), conclusion) &&
           space_.fits(conclusion);
  }

  void explain(const Inference& how, Replay& replay) override {
    replay.begin_step("equality_resolution_with_abstraction", *how.parents[0],
                      substitution_of(unifier_, 0));
    const size_t place = replay.place_of(how.literal(0, 0));
    const Term* atom = unifier_.instance(replay.stated()[place].atom(), 0);
    explain_constraints(atom->argument(0), atom->argument(1), place, {0}, replay);
    replay.drop_reflexive();
  }
};

}  // namespace hammer::rules
