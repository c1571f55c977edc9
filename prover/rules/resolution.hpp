// Ordered resolution with selection (Robinson, 1965; Bachmair and Ganzinger, 2001).
//
// From A | C and ~B | D, infer (C | D)σ, where σ is the most general unifier of A and B.
//
// It applies only if:
//  - A and B are not equations, which superposition handles;
//  - both literals are eligible, and still are after σ;
//  - under the option `resolution = units`, C or D is empty.
#pragma once

#include "prover/rules/unifying_rule.hpp"

namespace hammer::rules {

// The inference itself, whichever way its premises were found.
class BinaryResolution : public UnifyingRule {
 public:
  using UnifyingRule::UnifyingRule;

 protected:
  // If side 1 is set, the second premise's literal is an equation that is read from right to left.
  bool unify(const Inference& how) final {
    Term* partner = how.literal(1, 1).atom();
    return unifier_.unify(how.literal(0, 0).atom(), 0,
                          how.side(1) == 0 ? partner : space_.bank.mirrored(partner), 1);
  }

  bool build(const Inference& how, std::vector<Literal>& conclusion) final {
    add_side_literals(how, 0, conclusion);
    add_side_literals(how, 1, conclusion);
    const auto of_first = std::span(conclusion).first(how.parents[0]->size - 1);
    return space_.fits(conclusion) && stays_eligible(how, 0, of_first) &&
           stays_eligible(how, 1, conclusion);
  }

  void explain(const Inference& how, Replay& replay) final {
    replay.begin_step("resolution", *how.parents[0], substitution_of(unifier_, 0));
    replay.resolve(*how.parents[1], how.literal(1, 1), substitution_of(unifier_, 1));
  }
};

class Resolution final : public BinaryResolution {
 public:
  using BinaryResolution::BinaryResolution;

  void update(bool active, Clause* clause) override {
    for (uint32_t index = 0; index < clause->size; ++index) {
      const Literal literal = clause->literals()[index];
      if (!literal.eligible() || literal.is_equation()) continue;
      eligible_[literal.positive()].update(active, literal.atom(), {clause, index, 0, 0});
    }
  }

  bool generate_from_literal(Clause& given, int32_t index) override {
    const Literal literal = given.literals()[index];
    if (literal.is_equation()) return true;
    const bool needs_unit =
        space_.options.resolution == ResolutionPremises::units && given.size > 1;
    const auto resolve = [&](const Occurrence& other) {
      if (needs_unit && other.clause->size > 1) {
        space_.work.spend(3);
        return true;
      }
      return infer({InferenceKind::resolution,
                    {&given, other.clause},
                    {index, static_cast<int32_t>(other.literal)}});
    };
    return eligible_[!literal.positive()].unifiable(
        literal.atom(), [&](Term* atom, Occurrences found) {
          return !unifier_.unify(literal.atom(), 0, atom, 1) || std::ranges::all_of(found, resolve);
        });
  }

  void count_inferences(Literal literal, size_t limit, size_t& count) override {
    if (literal.is_equation()) return;
    count_unifiable(eligible_[!literal.positive()], literal.atom(), limit, count);
  }

  [[nodiscard]] size_t bytes() const override { return eligible_.bytes(); }

 private:
  BySign<indexes::FingerprintIndex> eligible_{space_, space_.work};
};

}  // namespace hammer::rules
