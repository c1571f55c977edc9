// Tautology deletion, and the deletion of trivial literals (Schulz, "E: a brainiac theorem prover",
// 2002).
//
// Delete a clause that has t = t, or both A and ~A. From any other clause, drop each t != t and
// each repetition of a literal.
//
// It applies only to terms and atoms that are identical, up to the symmetry of equations. Nothing
// is unified. It records no step, since the replay of every clause drops the same literals.
#pragma once

#include "prover/rules/rule.hpp"

namespace hammer::rules {

class TautologyDeletion final : public SimplifyingRule {
 public:
  using SimplifyingRule::SimplifyingRule;

  bool simplify(ClauseBuilder& clause, Stage /*stage*/) override {
    space_.work.spend(40 + (clause.literals.size() * (12 + clause.literals.size())));
    return remove_trivial_literals(clause.literals);
  }
};

}  // namespace hammer::rules
