// Equality factoring (Bachmair and Ganzinger, 1994).
//
// From s = t | s' = t' | C, infer (t != t' | s' = t' | C)σ, where σ is the most general unifier of
// s and s'.
//
// It applies only if:
//  - tσ is not greater than sσ;
//  - s = t is eligible, and still is after σ.
#pragma once

#include "prover/rules/unifying_rule.hpp"

namespace hammer::rules {

class EqualityFactoring final : public UnifyingRule {
 public:
  using UnifyingRule::UnifyingRule;

  bool generate_from_literal(Clause& given, int32_t index) override {
    const Literal literal = given.literals()[index];
    if (!literal.positive() || !literal.is_equation()) return true;
    return for_each_factor(given, index, [&](int32_t second) {
      // The low bit says which side is s, and the high bit which is s'.
      for (uint8_t sides = 0; sides < 4; ++sides) {
        if (space_.ordering.may_be_greater(literal.atom(), sides & 1U) &&
            !unify_and_infer(
                {InferenceKind::equality_factoring, {&given}, {index, second}, sides})) {
          return false;
        }
      }
      return true;
    });
  }

 private:
  // With `which` 0 these give s and t, and with 1 they give s' and t'.
  static Term* unified_side(const Inference& how, size_t which) {
    return how.literal(0, which).atom()->argument(how.side(which));
  }
  static Term* other_side(const Inference& how, size_t which) {
    return how.literal(0, which).atom()->argument(1 - how.side(which));
  }

  bool unify(const Inference& how) override {
    return unifier_.unify(unified_side(how, 0), 0, unified_side(how, 1), 0);
  }

  bool build(const Inference& how, std::vector<Literal>& conclusion) override {
    const Term* shared = unifier_.instance(unified_side(how, 0), 0);
    Term* one = unifier_.instance(other_side(how, 0), 0);
    Term* other = unifier_.instance(other_side(how, 1), 0);
    if (!space_.fits(std::array{Literal(shared, true), Literal(one, true)}) ||
        space_.ordering.greater(one, shared)) {
      return false;
    }
    conclusion.emplace_back(space_.bank.equation(how.literal(0, 0).atom()->head, one, other),
                            false);
    return add_side_literals_if_eligible(how, 0, conclusion);
  }

  // On the assumption that t = t', the first equation becomes the second.
  void explain(const Inference& how, Replay& replay) override {
    replay.begin_step("equality_factoring", *how.parents[0], substitution_of(unifier_, 0));
    const Literal first = how.literal(0, 0);
    const size_t place = replay.place_of(first);
    const uint32_t side = replay.stated()[place] == first ? 1 - how.side(0) : how.side(0);
    const uint32_t sort = space_.input.symbols[first.atom()->head].argument_sorts[0];
    replay.rewrite_assuming(unifier_.instance(other_side(how, 1), 0), sort, place, {side});
  }
};

}  // namespace hammer::rules
