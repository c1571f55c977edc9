// How near each formula is to the goal, judged by shared symbols alone.
#pragma once

#include "prover/premises/symbol_statistics.hpp"

namespace hammer::premises {

// SInE (Hoder and Voronkov, Sine Qua Non for large theory reasoning): a formula is taken to define
// its rarest symbols, and is triggered when one of them is reached. With `definitions`, a symbol
// also triggers its definitions, however common it is.
//
// Returns the round in which each formula is triggered: 0 for the goal and the hypotheses, kNone
// for never. Without a goal or a hypothesis, all are in round 1.
std::vector<uint32_t> sine_rounds(const Problem& problem, const SymbolStatistics& statistics,
                                  double tolerance, uint32_t generality, CancellationPoll& poll,
                                  bool definitions = false);

// All premises, nearest first. As in MePo (Meng and Paulson), the next is the one whose symbols,
// weighted by rarity, are most nearly all reached. It then reaches its others, a little less.
std::vector<uint32_t> rank_by_closeness(const Problem& problem, const SymbolStatistics& statistics,
                                        CancellationPoll& poll);

}  // namespace hammer::premises
