// Variable elimination, also called destructive equality resolution (Schulz, "E: a brainiac theorem
// prover", 2002).
//
// Replace X != t | C by C with t substituted for X.
//
// It applies only if:
//  - X does not occur in t;
//  - t is a variable, or the option `variable_elimination` allows other terms: `terms` in an input
//    clause, and `eager` in any. The last makes the search incomplete.
#pragma once

#include "prover/rules/rule.hpp"
#include "prover/terms/unifier.hpp"

namespace hammer::rules {

class DestructiveEqualityResolution final : public SimplifyingRule {
 public:
  using SimplifyingRule::SimplifyingRule;

  bool simplify(ClauseBuilder& clause, Stage /*stage*/) override {
    for (size_t index = 0; index < clause.literals.size();) {
      const Literal literal = clause.literals[index++];
      Term* atom = literal.atom();
      // If only one side of an equation is a variable, it is the second.
      if (literal.positive() || !atom->is_equation || !atom->argument(1)->is_variable()) continue;
      const bool two_variables = atom->argument(0)->is_variable();
      if (!two_variables && !allows_any_term(clause)) continue;
      scratch_ = clause.literals;
      if (!eliminate(scratch_, index - 1)) continue;
      if (!two_variables && !is_input(clause)) space_.complete = false;
      clause.record({Step::Kind::other, id_, nullptr, atom});
      clause.literals = scratch_;
      if (!remove_trivial_literals(clause.literals)) return false;
      index = 0;
    }
    return true;
  }

  void replay_steps(std::span<const Step> steps, Replay& replay) override {
    for (const Step& step : steps) {
      replay.end_step();
      require_replayed(eliminate(replay.literals, replay.index_of(step.term)));
      replay.begin_step("equality_resolution", substitution_of(unifier_, 0));
      replay.drop_reflexive();
      replay.remove_trivial_literals();
    }
  }

 private:
  static bool is_input(const ClauseBuilder& clause) {
    const Inference& how = clause.inference;
    return how.kind == InferenceKind::simplification &&
           how.parents[0]->kind == InferenceKind::input;
  }

  [[nodiscard]] bool allows_any_term(const ClauseBuilder& clause) const {
    const VariableElimination mode = space_.options.variable_elimination;
    return mode == VariableElimination::eager ||
           (mode == VariableElimination::terms && is_input(clause));
  }

  bool eliminate(std::vector<Literal>& literals, size_t index) {
    const Term* atom = literals[index].atom();
    if (!unifier_.unify(atom->argument(0), 0, atom->argument(1), 0)) return false;
    unifier_.instantiate_without(literals, index);
    return space_.fits(literals);
  }

  Unifier unifier_{space_.bank, space_.work};
  std::vector<Literal> scratch_;
};

}  // namespace hammer::rules
