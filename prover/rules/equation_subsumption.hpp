// Equation subsumption (Schulz, "E: a brainiac theorem prover", 2002, where it is called equality
// subsumption).
//
// Given an active unit equation l = r, delete u[lσ] = u[rσ] | C.
//
// It applies only if:
//  - l = r has no orientation. Demodulation deals with the others;
//  - the context u is not empty. Unit simplification deals with that case;
//  - neither l nor r is a variable.
#pragma once

#include "prover/indexes/term_tree.hpp"
#include "prover/rules/rule.hpp"
#include "prover/terms/matcher.hpp"

namespace hammer::rules {

class EquationSubsumption final : public SimplifyingRule {
 public:
  using SimplifyingRule::SimplifyingRule;

  void update(bool active, Clause* clause) override {
    if (!clause->is_unit_equation()) return;
    Term* atom = clause->literals()[0].atom();
    if (space_.ordering.orientation(atom) != Order::incomparable) return;
    if (std::ranges::any_of(atom->arguments(), &Term::is_variable)) return;
    for (uint32_t side = 0; side < 2; ++side) {
      sides_.update(active, atom->argument(side), clause, side, 1);
    }
  }

  bool simplify(ClauseBuilder& clause, Stage /*stage*/) override {
    for (const Literal literal : clause.literals) {
      if (!literal.positive() || !literal.is_equation()) continue;
      const Term* atom = literal.atom();
      if (const Clause* unit = find_below(atom->argument(0), atom->argument(1))) {
        clause.rest_on(*unit);
        return false;
      }
    }
    return true;
  }

 private:
  // Goes down for as long as the terms differ in just one argument.
  const Clause* find_below(Term* left, Term* right) {
    while (left->head == right->head && left != right) {
      space_.work.spend(10);
      const auto one = left->arguments();
      const auto other = right->arguments();
      const auto [mine, theirs] = std::ranges::mismatch(one, other);
      if (!std::equal(mine + 1, one.end(), theirs + 1)) break;
      left = *mine;
      right = *theirs;
      if (const Clause* unit = find(left, right)) return unit;
    }
    return nullptr;
  }

  const Clause* find(Term* left, Term* right) {
    const Clause* found = nullptr;
    if (left->is_variable() || right->is_variable()) return found;
    sides_.find(left, 0, [&](const Clause* unit, uint32_t side) {
      const Term* atom = unit->literals()[0].atom();
      if (matcher_.match(atom->argument(1 - side), right) &&
          matcher_.extend(atom->argument(side), left)) {
        found = unit;
      }
      return found != nullptr;
    });
    return found;
  }

  Matcher matcher_{space_.bank, space_.work};
  indexes::TermTree sides_{space_.input.symbols.size(), space_.arena, space_.work};
};

}  // namespace hammer::rules
