#include "prover/premises/sine.hpp"

#include <cmath>
#include <queue>

namespace hammer::premises {
namespace {

constexpr double kDecay = 0.6;      // What a premise passes on to its new symbols, of its score.
constexpr double kSmoothing = 0.2;  // Favours a premise that shares more over one that has less.

std::vector<uint32_t> seeds_of(const Problem& problem) {
  std::vector<uint32_t> seeds;
  for (uint32_t index = 0; index < problem.formulas.size(); ++index) {
    if (!is_premise(problem.formulas[index])) seeds.push_back(index);
  }
  return seeds;
}

// By formula: how many formulas have its rarest symbol.
std::vector<size_t> rarest_counts(const SymbolStatistics& statistics) {
  std::vector<size_t> counts;
  for (const FormulaFacts& facts : statistics.formulas) {
    size_t least = SIZE_MAX;
    for (const SymbolId symbol : facts.symbols) {
      least = std::min(least, statistics.holders[symbol].size());
    }
    counts.push_back(least);
  }
  return counts;
}

bool defines(const FormulaFacts& facts, SymbolId symbol) {
  return facts.defined[0] == symbol || facts.defined[1] == symbol;
}

class Closeness {
 public:
  Closeness(const SymbolStatistics& statistics, CancellationPoll& poll)
      : statistics_(statistics),
        poll_(poll),
        reached_(statistics.holders.size()),
        taken_(statistics.formulas.size()),
        shared_(statistics.formulas.size()) {
    for (const FormulaFacts& facts : statistics.formulas) {
      totals_.push_back(kSmoothing);
      for (const SymbolId symbol : facts.symbols) totals_.back() += weight(symbol);
    }
  }

  std::vector<uint32_t> rank(const std::vector<uint32_t>& seeds) {
    for (const uint32_t seed : seeds) taken_[seed] = true;
    for (const uint32_t seed : seeds) reach_from(seed, 1);
    // A formula without symbols speaks of the size of the domain, which may matter to any goal.
    for (uint32_t index = 0; index < taken_.size(); ++index) {
      queue_.emplace(statistics_.formulas[index].symbols.empty() ? 1 : 0, index);
    }
    std::vector<uint32_t> ranking;
    while (!queue_.empty()) {
      poll_.step();
      const auto [score, index] = queue_.top();
      queue_.pop();
      if (taken_[index]) continue;
      taken_[index] = true;
      ranking.push_back(index);
      reach_from(index, kDecay * score);
    }
    return ranking;
  }

 private:
  [[nodiscard]] double weight(SymbolId symbol) const {
    return 1 / std::sqrt(static_cast<double>(statistics_.holders[symbol].size()));
  }

  void reach_from(uint32_t index, double strength) {
    for (const SymbolId symbol : statistics_.formulas[index].symbols) {
      if (reached_[symbol]) continue;
      reached_[symbol] = true;
      const double gain = strength * weight(symbol);
      for (const uint32_t holder : statistics_.holders[symbol]) {
        poll_.step();
        if (taken_[holder]) continue;
        shared_[holder] += gain;
        queue_.emplace(shared_[holder] / totals_[holder], holder);
      }
    }
  }

  const SymbolStatistics& statistics_;
  CancellationPoll& poll_;
  std::vector<bool> reached_;
  std::vector<bool> taken_;
  std::vector<double> shared_;
  std::vector<double> totals_;
  // Scores only grow, so a formula's newest entry comes out first. Later formulas win ties.
  std::priority_queue<std::pair<double, uint32_t>> queue_;
};

}  // namespace

std::vector<uint32_t> sine_rounds(const Problem& problem, const SymbolStatistics& statistics,
                                  double tolerance, uint32_t generality, CancellationPoll& poll,
                                  bool definitions) {
  std::vector<uint32_t> queue = seeds_of(problem);
  std::vector<uint32_t> rounds(problem.formulas.size(), queue.empty() ? 1 : kNone);
  for (uint32_t index = 0; index < rounds.size(); ++index) {
    if (statistics.formulas[index].symbols.empty()) rounds[index] = 1;
  }
  for (const uint32_t seed : queue) rounds[seed] = 0;
  const std::vector<size_t> rarest = rarest_counts(statistics);
  std::vector<bool> reached(statistics.holders.size());
  for (size_t next = 0; next < queue.size(); ++next) {
    const uint32_t source = queue[next];
    for (const SymbolId symbol : statistics.formulas[source].symbols) {
      if (reached[symbol]) continue;
      reached[symbol] = true;
      const size_t count = statistics.holders[symbol].size();
      poll.step(count);
      for (const uint32_t holder : statistics.holders[symbol]) {
        const double bound = std::max(tolerance, 1.0) * static_cast<double>(rarest[holder]);
        if (rounds[holder] != kNone) continue;
        const bool rare = count <= generality || static_cast<double>(count) <= bound;
        if (!rare && !(definitions && defines(statistics.formulas[holder], symbol))) continue;
        rounds[holder] = rounds[source] + 1;
        queue.push_back(holder);
      }
    }
  }
  return rounds;
}

std::vector<uint32_t> rank_by_closeness(const Problem& problem, const SymbolStatistics& statistics,
                                        CancellationPoll& poll) {
  return Closeness(statistics, poll).rank(seeds_of(problem));
}

}  // namespace hammer::premises
