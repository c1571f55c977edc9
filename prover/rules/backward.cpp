#include "prover/rules/backward.hpp"

namespace hammer {
namespace {

uint32_t folded_mask(const Clause& clause) {
  const uint64_t mask = symbol_mask(clause.literals());
  return static_cast<uint32_t>(mask | (mask >> 32U));
}

}  // namespace

void Backward::update(bool present, Clause* clause) {
  const uint32_t symbols = folded_mask(*clause);
  for (uint32_t index = 0; index < clause->size; ++index) {
    const Literal literal = clause->literals()[index];
    atoms_[literal.positive() ? 1 : 0].update(present, literal.atom(), {clause, index, 0, symbols});
    for (Term* argument : literal.atom()->arguments()) {
      for_each_application(argument,
                           [&](Term* term) { subterms_.update(present, term, {clause, 0, 0, 0}); });
    }
  }
}

const std::vector<Clause*>& Backward::victims(const Clause& given) {
  victims_.clear();
  if (is_unit_equation(given)) find_rewritable(given.literals()[0].atom());
  if (given.size == 1 || space_.options.backward_simplification != BackwardRules::none) {
    find_subsumed(given);
  }
  std::ranges::sort(victims_, {}, &Clause::id);
  victims_.erase(std::ranges::unique(victims_).begin(), victims_.end());
  return victims_;
}

void Backward::find_rewritable(Term* equation) {
  for (uint32_t side = 0; side < 2; ++side) {
    if (!rewriter_.is_rule(equation, side)) continue;
    subterms_.instances(equation->argument(side), [&](Term* term, Occurrences occurrences) {
      if (rewriter_.apply(equation, side, term) == nullptr) return true;
      for (const Occurrence& occurrence : occurrences) victims_.push_back(occurrence.clause);
      return true;
    });
  }
}

void Backward::find_subsumed(const Clause& given) {
  const bool cuts = given.size == 1 || (space_.options.subsumption_resolution &&
                                        space_.options.backward_simplification ==
                                            BackwardRules::subsumption_resolution);
  subsumption_.set_pattern(given.literals());
  const Literal key = subsumption_.strictest();
  const uint32_t symbols = folded_mask(given);
  const auto search = [&](const Term* pattern, bool positive) {
    atoms(positive).instances(pattern, [&](Term* atom, Occurrences occurrences) {
      space_.meter.spend(10 + (2 * occurrences.size()));
      bool matched = false;
      for (const Occurrence& occurrence : occurrences) {
        if ((symbols & ~occurrence.symbols) != 0) continue;
        if (!matched && !subsumption_.matcher().match(pattern, atom)) break;
        matched = true;
        if (subsumption_.matches(occurrence.clause->literals(),
                                 {.allow_cut = cuts, .steps = 200})) {
          victims_.push_back(occurrence.clause);
        }
      }
      return true;
    });
  };
  for (const bool positive : {false, true}) {
    if (positive != key.positive() && !cuts) continue;
    search(key.atom(), positive);
    if (key.is_equation()) search(space_.bank.mirrored(key.atom()), positive);
  }
}

}  // namespace hammer
