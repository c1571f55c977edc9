// What selection needs to know of each formula, from one pass over the problem: its symbols, a hash
// of its content, and what it defines.
#pragma once

#include "prover/base/control.hpp"
#include "prover/formulas/polarity.hpp"
#include "prover/formulas/walk.hpp"

namespace hammer::premises {

using formulas::Kind;
using formulas::Problem;

struct FormulaFacts {
  std::vector<SymbolId> symbols;  // Each once, in the order of occurrence.
  uint64_t key = 0;               // Independent of the names of the formula and its variables.
  // In `![Xs]: (Guard => (p(Xs) <=> F))` or `![Xs]: (Guard => f(Xs) = t)`, the symbol that occurs
  // nowhere else in the formula. Both sides of an equation may qualify.
  SymbolId defined[2] = {SymbolId{kNone}, SymbolId{kNone}};
};

struct SymbolStatistics {
  SymbolStatistics(const Problem& problem, CancellationPoll& poll);

  std::vector<FormulaFacts> formulas;
  std::vector<uint64_t> symbol_keys;
  std::vector<std::vector<uint32_t>> holders;  // By symbol: the formulas that have it.
};

inline bool is_goal(const formulas::AnnotatedFormula& formula) {
  return formula.to_be_proved() || formula.role == formulas::Role::negated_conjecture;
}

// Selection starts from the goal and the hypotheses, and never drops them.
inline bool is_premise(const formulas::AnnotatedFormula& formula) {
  return !is_goal(formula) && formula.role != formulas::Role::hypothesis;
}

// Libraries have dozens of premises that are just $true. They must not fill a selection.
inline bool is_vacuous(const Problem& problem, uint32_t index) {
  return problem.nodes[problem.formulas[index].root].kind == Kind::truth;
}

}  // namespace hammer::premises
