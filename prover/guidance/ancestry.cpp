#include "prover/guidance/ancestry.hpp"

#include <numeric>

namespace hammer::guidance {

// A formula of the input that is not the goal, and does more than state types.
struct Ancestry::Premise {
  std::vector<uint32_t> clauses;
  uint32_t formula = 0;
  uint32_t rarity = 0;         // Summed over its symbols.
  uint32_t shared_rarity = 0;  // The same for those that the goal has.
  bool local = false;          // It has a constant of the goal that few formulas have.

  // The square of the cosine, but for a factor that all premises share.
  [[nodiscard]] uint64_t likeness() const {
    return 1000 * uint64_t{shared_rarity} * shared_rarity / (rarity + 1);
  }
};

std::vector<Ancestry::Premise> Ancestry::premises_of(const SearchView& search,
                                                     const InputStatistics& statistics) {
  constexpr uint32_t kLeastLocalRarity = 20;  // In under a fifth of the formulas.
  std::vector<Premise> premises;
  for (const InputFormula& formula : statistics.input_formulas) {
    if (formula.typing || search.input->clauses[formula.clauses.front()].goal) continue;
    Premise& premise = premises.emplace_back(Premise{formula.clauses, formula.index});
    for (const uint32_t symbol : formula.symbols) {
      const SymbolFacts& facts = statistics.symbols[symbol];
      if (facts.skolem || facts.definition) continue;
      premise.rarity += facts.rarity;
      if (!facts.in_goal) continue;
      premise.shared_rarity += facts.rarity;
      premise.local |= formula.ground && facts.arity == 0 && facts.rarity >= kLeastLocalRarity;
    }
  }
  return premises;
}

Ancestry::Ancestry(const SearchView& search, const InputStatistics& statistics)
    : inputs_(search.input_clauses.size()) {
  const std::vector<Premise> premises = premises_of(search, statistics);
  const auto count = static_cast<uint32_t>(premises.size());
  std::vector<uint32_t> likest(count);
  std::iota(likest.begin(), likest.end(), 0);
  const auto likeness = [&](uint32_t place) { return premises[place].likeness(); };
  std::ranges::stable_sort(likest, std::greater(), likeness);
  uint64_t places = 0;
  uint64_t weights = 0;
  for (uint32_t rank = 0, better = 0; rank < count; ++rank) {
    const uint32_t place = likest[rank];
    const Premise& premise = premises[place];
    if (likeness(place) < likeness(likest[better])) better = rank;
    const uint32_t percent = 100 * uint64_t{place} / count;
    places += likeness(place) * percent;
    weights += likeness(place);
    Trace trace;
    trace.extremes[late] = 1 + percent;
    trace.extremes[early] = 100 - percent;
    trace.extremes[after] = scaled_log(2 + premise.formula - premises.front().formula);
    trace.extremes[before] = scaled_log(2 + premises.back().formula - premise.formula);
    trace.extremes[unlike] = 101 - (100 * uint64_t{premise.shared_rarity} / (premise.rarity + 1));
    trace.extremes[outranked] = scaled_log(2 + better);
    trace.totals[local_facts] = premise.local ? 1 : 0;
    trace.totals[strangeness] = trace.extremes[outranked] / 4;
    for (const uint32_t clause : premise.clauses) inputs_[clause] = trace;
  }
  likest_place_ = weights == 0 ? 0 : 1 + (places / weights);
  for (const InputFormula& formula : statistics.input_formulas) {
    for (const uint32_t clause : formula.clauses) {
      inputs_[clause].totals[hypotheses] = search.input->clauses[clause].hypothesis ? 1 : 0;
      inputs_[clause].totals[typings] = formula.typing ? 1 : 0;
    }
  }
}

void Ancestry::Trace::add(const Trace& other) {
  for (size_t index = 0; index < kExtremes; ++index) {
    extremes[index] = std::max(extremes[index], other.extremes[index]);
  }
  for (size_t index = 0; index < kTotals; ++index) {
    totals[index] = std::min(totals[index] + other.totals[index], UINT16_MAX);
  }
}

Ancestry::Trace Ancestry::trace(const Clause& clause) {
  Trace result;
  if (clause.kind == InferenceKind::input && !clause.is_lemma()) {
    result = inputs_[clause.input_index()];
  }
  for (const Clause* parent : clause.parents) {
    if (parent != nullptr) result.add(remembered(*parent));
  }
  for (const Step& step : clause.steps()) {
    if (step.kind == Step::Kind::unit_resolution) result.add(remembered(*step.by));
  }
  return result;
}

Ancestry::Trace Ancestry::remembered(const Clause& ancestor) {
  if (ancestor.kind == InferenceKind::input) return trace(ancestor);
  if (const auto found = ancestors_.find(ancestor.id); found != ancestors_.end()) {
    return found->second;
  }
  const Trace result = trace(ancestor);
  ancestors_.emplace(ancestor.id, result);
  return result;
}

void Ancestry::measure(const Clause& clause, Measures& out) {
  const Trace own = trace(clause);
  std::ranges::copy(own.extremes, &out[measure::latest_place]);
  std::ranges::copy(own.totals, &out[measure::hypothesis_leaves]);
  out[measure::mean_strangeness] = 4 * own.totals[strangeness] / clause.lineage.leaves;
  const auto [first, second] = clause.parents;
  if (first == nullptr || second == nullptr) return;
  // The shallower parent is what this inference brings into the derivation.
  const Trace added = remembered(first->lineage.depth < second->lineage.depth ? *first : *second);
  out[measure::added_unlikeness] = added.extremes[unlike];
  out[measure::added_rank] = added.extremes[outranked];
  out[measure::added_typings] = added.totals[typings];
}

void Ancestry::summarise(Measures& out) const {
  out[measure::likest_place] = likest_place_;
  for (const Trace& input : inputs_) {
    out[measure::hypothesis_clauses] += input.totals[hypotheses];
    out[measure::local_clauses] += input.totals[local_facts];
    out[measure::typing_clauses] += input.totals[typings];
  }
}

}  // namespace hammer::guidance
