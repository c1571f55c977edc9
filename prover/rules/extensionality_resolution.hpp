// Extensionality resolution (Gupta, Kovács, Kragl and Voronkov, 2014).
//
// From a goal s != t | C and an axiom u = X | D, infer (C | D)σ, where σ is the most general
// unifier of the two equations. The axiom is one such as X = Y | ~subset(X, Y) | ~subset(Y, X),
// whose equation the ordering would never make eligible.
//
// It applies only if:
//  - the goal descends from the conjecture, and neither s nor t is a variable;
//  - the goal is a unit clause or, under `extensionality = ground`, s != t is ground and eligible;
//  - the axiom is not a unit clause, and no generating inference went into it;
//  - u is a term without X, or u is a variable that shares a literal of D with X. That literal must
//    not be an equation.
#pragma once

#include "prover/rules/resolution.hpp"

namespace hammer::rules {

class ExtensionalityResolution final : public BinaryResolution {
 public:
  using BinaryResolution::BinaryResolution;

  void update(bool active, Clause* clause) override {
    for (uint32_t index = 0; index < clause->size; ++index) {
      const Literal literal = clause->literals()[index];
      if (!takes_part(*clause, literal)) continue;
      equations_[literal.positive()].update(active, literal.atom(), {clause, index, 0, 0});
    }
  }

  bool generate_from_clause(Clause& given) override {
    for (uint32_t index = 0; index < given.size; ++index) {
      if (!takes_part(given, given.literals()[index])) continue;
      const Occurrence own{&given, index, 0, 0};
      if (!resolve_with_all(own, false) || !resolve_with_all(own, true)) return false;
    }
    return true;
  }

 private:
  [[nodiscard]] bool takes_part(const Clause& clause, Literal literal) const {
    if (!literal.is_equation()) return false;
    return literal.positive() ? is_axiom(clause, literal) : is_goal(clause, literal);
  }

  // If only one side of an equation is a variable, it is the second.
  [[nodiscard]] bool is_goal(const Clause& clause, Literal literal) const {
    if (!clause.lineage.goal || literal.atom()->argument(1)->is_variable()) return false;
    if (space_.options.extensionality == ExtensionalityGoals::units) return clause.size == 1;
    return literal.eligible() && (clause.size == 1 || literal.atom()->is_ground());
  }

  static bool is_axiom(const Clause& clause, Literal literal) {
    const Term* left = literal.atom()->argument(0);
    const Term* right = literal.atom()->argument(1);
    if (clause.lineage.depth > 0 || !right->is_variable() || clause.size == 1) return false;
    if (!left->is_variable()) return (left->variable_mask & right->variable_mask) == 0;
    // Most clauses with X = Y say that something is unique, and would meet every goal in vain.
    const uint32_t both = literal.atom()->variable_mask;
    return std::ranges::any_of(clause.literals(), [&](Literal other) {
      return !other.is_equation() && (other.atom()->variable_mask & both) == both;
    });
  }

  bool resolve_with_all(Occurrence own, bool mirrored) {
    const Literal literal = own.clause->literals()[own.literal];
    const Term* query = mirrored ? space_.bank.mirrored(literal.atom()) : literal.atom();
    return equations_[!literal.positive()].unifiable(query, [&](Term*, Occurrences found) {
      return std::ranges::all_of(found, [&](const Occurrence& other) {
        return literal.positive() ? resolve(other, own, mirrored) : resolve(own, other, mirrored);
      });
    });
  }

  bool resolve(Occurrence goal, Occurrence axiom, bool mirrored) {
    return unify_and_infer(
        {InferenceKind::resolution,
         {goal.clause, axiom.clause},
         {static_cast<int32_t>(goal.literal), static_cast<int32_t>(axiom.literal)},
         static_cast<uint8_t>(mirrored ? 2 : 0)});
  }

  BySign<indexes::FingerprintIndex> equations_{space_, space_.work};
};

}  // namespace hammer::rules
