#include "prover/rules/backward.hpp"

namespace hammer::rules {
namespace {

uint32_t folded_mask(const Clause& clause) {
  const uint64_t mask = indexes::symbol_mask(clause.literals());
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

const std::vector<Clause*>& Backward::simplified(const Clause& given) {
  simplified_.clear();
  if (is_unit_equation(given)) find_rewritable(given.literals()[0].atom());
  if (given.size == 1 || space_.options.backward_simplification != BackwardRules::none) {
    find_subsumed(given);
  }
  std::ranges::sort(simplified_, {}, &Clause::id);
  simplified_.erase(std::ranges::unique(simplified_).begin(), simplified_.end());
  return simplified_;
}

void Backward::find_rewritable(Term* equation) {
  for (uint32_t side = 0; side < 2; ++side) {
    if (!demodulation_.is_rule(equation, side)) continue;
    subterms_.instances(equation->argument(side),
                        [&](Term* term, indexes::Occurrences occurrences) {
                          if (demodulation_.apply(equation, side, term) == nullptr) return true;
                          for (const indexes::Occurrence& occurrence : occurrences)
                            simplified_.push_back(occurrence.clause);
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
    atoms(positive).instances(pattern, [&](Term* atom, indexes::Occurrences occurrences) {
      space_.work.spend(10 + (2 * occurrences.size()));
      bool matched = false;
      for (const indexes::Occurrence& occurrence : occurrences) {
        if ((symbols & ~occurrence.symbols) != 0) continue;
        if (!matched && !subsumption_.matcher().match(pattern, atom)) break;
        matched = true;
        if (subsumption_.matches(occurrence.clause->literals(),
                                 {.allow_cut = cuts, .steps = 200})) {
          simplified_.push_back(occurrence.clause);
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

}  // namespace hammer::rules
