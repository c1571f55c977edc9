// Resolution under unification with abstraction.
//
// From A | C and ~B | D, infer (C | D | E)σ, where σ and the disequations E come from unifying A
// and B with abstraction. So p(3) and ~p(X + 1) | q(X) give q(X) | X + 1 != 3.
//
// It applies only if:
//  - the predicate is uninterpreted, and is not equality;
//  - both literals are eligible.
#pragma once

#include "prover/rules/abstracting_rule.hpp"

namespace hammer::rules {

class ResolutionWithAbstraction final : public AbstractingRule {
 public:
  using AbstractingRule::AbstractingRule;

  void update(bool active, Clause* clause) override {
    for (uint32_t index = 0; index < clause->size; ++index) {
      const Literal literal = clause->literals()[index];
      if (!literal.eligible() || !takes_part(literal)) continue;
      atoms_[literal.positive() ? 1 : 0].update(active, literal.atom(), {clause, index, 0, 0});
    }
  }

  bool generate_from_literal(Clause& given, int32_t index) override {
    const Literal literal = given.literals()[index];
    if (!takes_part(literal)) return true;
    const auto partners = atoms_[literal.positive() ? 0 : 1].like(literal.atom());
    return std::ranges::all_of(partners, [&](const HeadIndex::Entry& other) {
      return unify_and_infer({InferenceKind::resolution,
                              {&given, other.place.clause},
                              {index, static_cast<int32_t>(other.place.literal)}});
    });
  }

  [[nodiscard]] size_t bytes() const override { return atoms_[0].bytes() + atoms_[1].bytes(); }

 private:
  bool takes_part(Literal literal) {
    return !literal.is_equation() && has_numeric_part(literal.atom());
  }

  Term* atom_of(const Inference& how, uint32_t premise) {
    return unifier_.instance(how.literal(premise, premise).atom(), premise);
  }

  bool unify(const Inference& how) override {
    return unify_loosely(how.literal(0, 0).atom(), 0, how.literal(1, 1).atom(), 1);
  }

  bool build(const Inference& how, std::vector<Literal>& conclusion) override {
    add_side_literals(how, 0, conclusion);
    add_side_literals(how, 1, conclusion);
    Term* first = atom_of(how, 0);
    return add_constraints(first, atom_of(how, 1), conclusion) && space_.fits(conclusion);
  }

  void explain(const Inference& how, Replay& replay) override {
    replay.begin_step("resolution_with_abstraction", *how.parents[0], substitution_of(unifier_, 0));
    explain_constraints(atom_of(how, 0), atom_of(how, 1), replay.place_of(how.literal(0, 0)), {},
                        replay);
    replay.resolve(*how.parents[1], how.literal(1, 1), substitution_of(unifier_, 1));
  }

  std::array<HeadIndex, 2> atoms_{HeadIndex(space_.work), HeadIndex(space_.work)};  // By sign.
};

}  // namespace hammer::rules
