// Superposition under unification with abstraction.
//
// From l = r | C and L[s] | D, infer (L[r] | C | D | E)σ, where σ and the disequations E come from
// unifying l and s with abstraction. So f(X + 1) = g(X) and p(f(3)) give p(g(X)) | X + 1 != 3.
//
// It applies only if:
//  - l and s start with the same uninterpreted symbol;
//  - neither l nor the side that holds s is the smaller side of its equation;
//  - l = r and L are eligible.
#pragma once

#include "prover/rules/abstracting_rule.hpp"
#include "prover/rules/superposition_places.hpp"

namespace hammer::rules {

// The first premise holds the equation, and the second the target s.
class SuperpositionWithAbstraction final : public AbstractingRule {
 public:
  using AbstractingRule::AbstractingRule;

  void update(bool active, Clause* clause) override {
    for (uint32_t index = 0; index < clause->size; ++index) {
      const Literal literal = clause->literals()[index];
      if (!literal.eligible()) continue;
      for (Term* term : targets_of(literal)) targets_.update(active, term, {clause, index, 0, 0});
      for (uint32_t side = 0; side < 2; ++side) {
        if (!is_source(literal, side)) continue;
        sources_.update(active, literal.atom()->argument(side), {clause, index, side, 0});
      }
    }
  }

  bool generate_from_literal(Clause& given, int32_t index) override {
    const Literal literal = given.literals()[index];
    const auto own = static_cast<uint32_t>(index);
    for (uint32_t side = 0; side < 2; ++side) {
      if (!is_source(literal, side)) continue;
      for (const auto& [target, into] : targets_.like(literal.atom()->argument(side))) {
        if (!superpose({&given, own, side, 0}, into, target)) return false;
      }
    }
    for (Term* target : targets_of(literal)) {
      for (const auto& [source, from] : sources_.like(target)) {
        if (from.clause != &given && !superpose(from, {&given, own, 0, 0}, target)) return false;
      }
    }
    return true;
  }

  [[nodiscard]] size_t bytes() const override { return sources_.bytes() + targets_.bytes(); }

 private:
  bool is_source(Literal literal, uint32_t side) {
    return is_source_side(space_, literal, side) &&
           has_numeric_part(literal.atom()->argument(side));
  }

  std::vector<Term*> targets_of(Literal literal) {
    std::vector<Term*> found;
    find_targets(space_, literal, found);
    std::erase_if(found, [&](Term* term) { return !has_numeric_part(term); });
    return found;
  }

  bool superpose(Occurrence from, Occurrence into, Term* target) {
    return unify_and_infer(
        {InferenceKind::superposition,
         {from.clause, into.clause},
         {static_cast<int32_t>(from.literal), static_cast<int32_t>(into.literal)},
         static_cast<uint8_t>(from.side),
         target});
  }

  Term* side_of(const Inference& how, uint32_t side) {
    return unifier_.instance(how.literal(0, 0).atom()->argument(side), 0);
  }

  bool unify(const Inference& how) override {
    return unify_loosely(how.literal(0, 0).atom()->argument(how.side(0)), 0, how.target, 1);
  }

  bool build(const Inference& how, std::vector<Literal>& conclusion) override {
    const Literal into = unifier_.instance(how.literal(1, 1), 1);
    Term* target = unifier_.instance(how.target, 1);
    if (!add_constraints(target, side_of(how, how.side(0)), conclusion)) return false;
    if (!space_.fits(std::array{into})) return false;
    conclusion.push_back(space_.bank.replace(into, target, side_of(how, 1 - how.side(0))));
    add_side_literals(how, 1, conclusion);
    add_side_literals(how, 0, conclusion);
    return space_.fits(conclusion);
  }

  void explain(const Inference& how, Replay& replay) override {
    replay.begin_step("superposition_with_abstraction", *how.parents[1],
                      substitution_of(unifier_, 1));
    const size_t place = replay.place_of(how.literal(1, 1));
    Term* target = unifier_.instance(how.target, 1);
    const Term* atom = unifier_.instance(replay.stated()[place].atom(), 1);
    for (Replay::Path& path : paths_to(atom, target)) {
      explain_constraints(target, side_of(how, how.side(0)), place, path, replay);
      replay.rewrite(*how.parents[0], how.literal(0, 0), how.side(0), substitution_of(unifier_, 0),
                     place, std::move(path));
    }
  }

  HeadIndex sources_{space_.work};
  HeadIndex targets_{space_.work};
};

}  // namespace hammer::rules
