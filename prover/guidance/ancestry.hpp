// What the premises behind a clause are like: where they stand in the input, how like the goal
// they are, and whether they are hypotheses. Front-ends often send their best premises first.
#pragma once

#include <unordered_map>

#include "prover/guidance/measures.hpp"

namespace hammer::guidance {

class Ancestry {
 public:
  Ancestry(const SearchView& search, const InputStatistics& statistics);

  // Fills in the block `ancestry`.
  void measure(const Clause& clause, Measures& out);
  // Fills in what the block `style` says about premises.
  void summarise(Measures& out) const;

 private:
  // The goal and clauses that only state types count in none of the extremes.
  enum Extreme : uint8_t { late, early, after, before, unlike, outranked, kExtremes };
  enum Total : uint8_t { hypotheses, local_facts, typings, strangeness, kTotals };
  struct Trace {
    std::array<uint8_t, kExtremes> extremes{};  // The greatest among its premises.
    std::array<uint16_t, kTotals> totals{};     // Over the leaves of its derivation.

    void add(const Trace& other);
  };
  struct Premise;

  static std::vector<Premise> premises_of(const SearchView& search,
                                          const InputStatistics& statistics);
  Trace trace(const Clause& clause);
  Trace remembered(const Clause& ancestor);

  std::vector<Trace> inputs_;
  std::unordered_map<uint32_t, Trace> ancestors_;  // By id.
  uint32_t likest_place_ = 0;
};

}  // namespace hammer::guidance
