// Turns a disequation of numbers into two bounds, which Fourier-Motzkin elimination can refute.
//
// From s != t | C, infer s < t | t < s | C.
//
// It applies only if:
//  - s and t are ground numeric terms;
//  - s != t is eligible.
#pragma once

#include "prover/rules/lemma.hpp"
#include "prover/rules/unifying_rule.hpp"

namespace hammer::rules {

class Trichotomy final : public UnifyingRule {
 public:
  using UnifyingRule::UnifyingRule;

  bool generate_from_literal(Clause& given, int32_t index) override {
    const Literal literal = given.literals()[index];
    if (literal.positive() || !literal.atom()->is_ground() ||
        space_.numbers.operation(literal.atom()) != arithmetic::Operation::equal) {
      return true;
    }
    return unify_and_infer({InferenceKind::equality_resolution, {&given}, {index}});
  }

 private:
  // It binds nothing, and only numbers the variables of the conclusion.
  bool unify(const Inference& how) override {
    return unifier_.unify(how.literal(0, 0).atom(), 0, how.literal(0, 0).atom(), 0);
  }

  std::vector<Literal> bounds(const Inference& how) {
    const Term* atom = how.literal(0, 0).atom();
    const int32_t less =
        space_.numbers.symbol(arithmetic::Operation::less, space_.numbers.operand_sort(atom));
    return {{space_.bank.make(less, atom->arguments()), true},
            {space_.bank.make(less, std::array{atom->argument(1), atom->argument(0)}), true}};
  }

  bool build(const Inference& how, std::vector<Literal>& conclusion) override {
    conclusion = bounds(how);
    add_side_literals(how, 0, conclusion);
    return true;
  }

  void explain(const Inference& how, Replay& replay) override {
    std::vector<Literal> lemma = bounds(how);
    lemma.push_back(how.literal(0, 0).negated());
    replay.begin_step("trichotomy", *how.parents[0], substitution_of(unifier_, 0));
    replay.resolve(state_lemma(context_.store, lemma), lemma.back(), identity);
  }
};

}  // namespace hammer::rules
