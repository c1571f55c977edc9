#include "prover/clausify/goal_guessing.hpp"

namespace hammer::clausify {
namespace {

// A goal is about particular things, of which the axioms say little.
std::vector<uint32_t> holders_of_rarest_constants(const formulas::Signature& signature,
                                                  const premises::SymbolStatistics& statistics) {
  std::vector<uint32_t> found;
  size_t fewest = SIZE_MAX;
  for (SymbolId id{0}; id < statistics.holders.size(); ++id) {
    const std::vector<uint32_t>& holders = statistics.holders[id];
    const formulas::Symbol& symbol = signature.symbols[id];
    if (symbol.arity != 0 || symbol.sort == formulas::kBoolean) continue;
    if (holders.empty() || holders.size() > fewest) continue;
    if (holders.size() < fewest) found.clear();
    fewest = holders.size();
    found.insert(found.end(), holders.begin(), holders.end());
  }
  return found;
}

}  // namespace

formulas::Problem with_guessed_goal(const formulas::Problem& problem,
                                    const premises::SymbolStatistics& statistics, GoalGuess guess) {
  std::vector<uint32_t> goals;
  if (guess == GoalGuess::rare) goals = holders_of_rarest_constants(problem.signature, statistics);
  if (goals.empty()) goals.push_back(static_cast<uint32_t>(problem.formulas.size() - 1));
  formulas::Problem copy = problem;
  for (const uint32_t index : goals) copy.formulas[index].role = formulas::Role::negated_conjecture;
  return copy;
}

formulas::Problem with_extended_goal(const formulas::Problem& problem,
                                     const premises::SymbolStatistics& statistics,
                                     GoalExtent extent) {
  constexpr size_t kMostHolders = 8;
  formulas::Problem copy = problem;
  const auto extend_to = [&](uint32_t index) {
    formulas::AnnotatedFormula& formula = copy.formulas[index];
    if (!formula.to_be_proved()) formula.role = formulas::Role::negated_conjecture;
  };
  for (uint32_t index = 0; index < problem.formulas.size(); ++index) {
    if (premises::is_premise(problem.formulas[index])) continue;
    extend_to(index);
    if (extent != GoalExtent::guessed) continue;
    for (const SymbolId id : statistics.formulas[index].symbols) {
      const std::vector<uint32_t>& holders = statistics.holders[id];
      if (problem.signature.symbols[id].arity == 0 && holders.size() <= kMostHolders) {
        std::ranges::for_each(holders, extend_to);
      }
    }
  }
  return copy;
}

}  // namespace hammer::clausify
